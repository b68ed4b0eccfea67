export type Goal =
  "exit" | "keys" | "keys-then-exit" | "all-keys" | "all-keys-then-exit" | "crates" | "crates-then-exit";
export type Count = "moves" | "pushes";
export type Method = "auto" | "legs" | "marking" | "two-wave";
export type View = "route" | "distance" | "reach" | "softlock" | "maze" | "repair";
export type Role =
  "wall" | "floor" | "start" | "exit" | "key" | "door" | "switch" | "gate" | "portal" | "landing";

/** Contents by path, with `/` between folders. Maps find their tilesets and other maps among them. */
export type Files = Record<string, string | Uint8Array>;

/** As the command's options. */
export interface ReadOptions {
  format?: string;
  /** The text of a legend. */
  legend?: string;
  goal?: Goal;
  spendKeys?: boolean;
  count?: Count;
  /** The path of a Tiled project among the files. By default it is the nearest in a map's folder or above. */
  project?: string;
  level?: string;
}

export interface GenerateOptions extends Pick<ReadOptions, "format" | "legend">, Limits {
  rows: number;
  columns: number;
  family?: string;
  keys?: number;
  seed?: number;
  solvable?: boolean;
  /** Each maze passes its check, with its least steps in this range. */
  steps?: [number, number];
}

/** The bounds are on the least steps of the maze. `check` gives none until it has its verdicts. */
export interface Progress {
  seconds: number;
  lowerBound: number;
  bestSteps: number | null;
  /** Set as soon as `check` knows, which may be long before it has found the cause. */
  finishable: boolean | null;
}

export interface Limits {
  /** In seconds. */
  timeLimit?: number;
  /** In megabytes; 1,024 at most, and by default. */
  memoryLimit?: number;
  /** Called about ten times a second. It must not throw, or call keymaze. */
  onProgress?: (progress: Progress) => void;
}

export interface Solution {
  status: "solved" | "unsolvable" | "limit";
  /** Proved least. */
  steps: number | null;
  /** Of `steps` or `bestSteps` steps. */
  route: string | null;
  lowerBound: number | null;
  bestSteps: number | null;
  /** As the maze's judge words it. */
  answer: string;
  /** Whether the steps meet the deadline, if the maze has one. */
  inTime: boolean | null;
  /** In a maze with crates, if there is a route: how many of its moves push. */
  pushes?: number;
  /** The route, with all the other moves in lower case. */
  lurd?: string;
}

/** A cell as its editor names it. */
export interface Place {
  x: number;
  y: number;
  level?: string;
}

export interface Finding {
  type: string;
  severity: "info" | "warning" | "error";
  message: string;
  cells: Place[];
  /** The same cells, as places in `Board.cells`. */
  indices: number[];
  /** With `allTraps`, for a soft-lock: the route into that trap. */
  route?: string;
}

/** As `check --json`. */
export interface Report {
  finishable: boolean | null;
  steps: number | null;
  /** A route after which the level cannot be finished. It ends at `cell`; `door` is an older name for that. */
  softlock: { route: string; door: Place; cell: Place } | null;
  findings: Finding[];
  decided: boolean;
}

export type EditSort = "move" | "add" | "remove" | "open" | "wall";

export interface RepairOptions extends Limits {
  /** By default all. */
  edits?: EditSort[];
  /** By default 3, and no bound for "open" alone. */
  most?: number;
  steps?: [number, number];
}

export interface Repair {
  edits: { edit: EditSort; cell: Place; to?: Place; kind?: string }[];
  steps: number | null;
  advice: string;
  /** The mended level, if it is text and its symbols can express it. */
  rows?: string[];
  /** The cells that are edited, as places in `Board.cells`. */
  indices: number[];
}

export interface Repairs {
  status: "sound" | "repaired" | "none" | "limit";
  /** Whether it is proved that no fewer edits will do. */
  least: boolean;
  /** On a limit: no repair has fewer edits. */
  lowerBound: number | null;
  summary: string;
  repairs: Repair[];
}

export type Measure =
  "steps" | "open_steps" | "rounds" | "reachable" | "regions" | "longest" | "walls_to_open" | "softlock";

/** As `measure --json`. A value is null if it does not apply, or is among the `unproved`. */
export type Measures = Partial<Record<Exclude<Measure, "softlock">, number | null>> & {
  softlock?: boolean | null;
  unproved?: Measure[];
};

/** What a cell is, in a legend's words. `needs` is -1 for all. A switch's or a gate's kind is its `link`. */
export interface Look {
  role: Role;
  kind: string;
  spent: boolean;
  link: string;
  needs: number;
  worth: number;
  solid: boolean;
  open: boolean;
  /** The kind of the gate that lies on an exit or a portal. `open` is then the gate's. */
  gate: string | null;
  forced: boolean;
  cost: number;
  enter: string;
  leave: string;
  slippery: boolean;
  crumbles: boolean;
  script: Script | null;
  /** Whether it is a switch that is held down, or a start that lies on one. */
  plate: boolean;
  /** The further kinds of gate that a plate works, on an editor's map. */
  wires: string[];
  /** The crate that is drawn on the cell. The other fields are about what lies beneath it. */
  crate: { kind: string; slides: boolean } | null;
  /** The kind of crate that is wanted on the cell; "" if any will do. */
  target: string | null;
}

/** A cell's conditions and effects, as its legend has them. */
export interface Script {
  if?: string;
  do?: string;
  /** "true", "false" or a condition. */
  deadly?: string;
  slippery?: string;
  /** A move such as "R", or one for each entry, such as "R = D, U = L". */
  sends?: string;
  becomes?: string;
  name?: string;
  atRest?: true;
  momentum?: true;
  crates?: "stop" | "pass" | "sink" | "fill";
  restores?: true;
}

/** What a legend's own rules say for a whole maze. */
export interface OwnRules {
  /** The value that each begins with. */
  variables: Record<string, number>;
  /** What a cell may become, by name. */
  named: Record<string, Look>;
  wait: boolean;
  moves: 4 | 8;
}

export interface Board {
  width: number;
  height: number;
  looks: Look[];
  /** In reading order, as places in `looks`. */
  cells: number[];
  /** Each cell of a door, and a number that it shares with the door's other cells. */
  doors: [number, number][];
  /** Where each level of an editor's file begins. */
  levels: { name: string; x: number; y: number }[];
  rules: OwnRules;
}

/** One cell of a move, between places in `Board.cells`. In a press or a wait the walker stays. */
export interface Step {
  from: number;
  to: number;
  walker: number;
  event: "none" | "key" | "door" | "switch";
  motion: "walk" | "slide" | "jump" | "press" | "wait";
  /** Of the route, up to the end of this step's move. */
  cost: number;
}

export interface Replay {
  /** Up to the first that is not legal. */
  steps: Step[];
  /** The place of a step, and the `link` of gates that it changes. */
  flips: [number, string][];
  cost: number;
  /** The letters and jumps of the route that were played. */
  moves: number;
  finished: boolean;
  fault: string | null;
  /** Those that the last walker to move may choose next, as `[number]`. */
  jumps: { number: number; to: number }[];
  /** The same for every walker. */
  allJumps: { walker: number; number: number; to: number }[];
  /** In hand at the end, for each kind of the maze. */
  keys: { kind: string; count: number }[];
  /** The maze's own, at the end. */
  variables: Record<string, number>;
  /** Each time that a cell becomes another: how many steps have been made, the cell, and its new rule's name. */
  becomings: [number, number, string][];
  /** Each time that a move changes a variable: how many steps have been made, the variable and its value. */
  assignments: [number, string, number][];
  /** The moves that pushed a crate. */
  pushes: number;
  /** How many steps have been made, a crate's place in reading order, and its new cell, or null if it is gone. */
  crateMoves: [number, number, number | null][];
  /** Each time that the held plates of a kind change in number: the steps made, the kind and the number. */
  holds: [number, string, number][];
}

/** The least steps that are left, from every cell and in every state of the level. */
export interface DistanceField {
  /** All that can change, such as "key red" or "switch blue". */
  facts: string[];
  /**
   * `layers[layer][y * width + x]` is the least steps, or -1 where the walker cannot be or cannot finish. Bit `i`
   * of `layer` says whether `facts[i]` is true. There are at least two layers, and at most 2^24 numbers in all.
   */
  layers: number[][];
}

/** The steps to each cell, or -1. */
export interface Waves {
  title: string;
  steps: number[];
}
