// keymaze for browsers and Node.js. Each call returns when its search ends, so a page runs it in a worker.
import { connect, errorOf, type Fault, type KeymazeError } from "./bridge.js";
import type * as Types from "./types.js";

export { KeymazeError } from "./bridge.js";
export type * from "./types.js";

export interface MazeFacts {
  /** The level's name, or "". */
  readonly name: string;
  /** Where it begins in its text, or 0. */
  readonly line: number;
  readonly width: number;
  readonly height: number;
  readonly goal: Types.Goal;
  /** What the steps of a solution count. */
  readonly count: Types.Count;
  /** How many it has. */
  readonly crates: number;
  /** The dialect that it was read in, if any. */
  readonly format: string | null;
  /** What was read and what was ignored. */
  readonly reading: string;
  /** From its size line, where its judge has one. */
  readonly deadline: number | null;
  /** How its judge words the answer if there is no route. */
  readonly unsolvedAnswer: string;
}

export interface Maze extends MazeFacts {
  solve(options?: Types.Limits & { method?: Types.Method }): Types.Solution;
  /** The least steps that are left after a legal route, and a way on. */
  solveAfter(route: string, limits?: Types.Limits): Types.Solution;
  /** With `steps: false` it gives the verdicts alone, which is often far quicker. */
  check(options?: Types.Limits & { steps?: boolean; allTraps?: boolean }): Types.Report;
  /** The fewest edits after which it can be finished, and no player can get stuck. */
  repair(options?: Types.RepairOptions): Types.Repairs;
  measure(options?: Types.Limits & { only?: Types.Measure[] }): Types.Measures;
  replay(route: string): Types.Replay;
  /** The least steps to the goal from every cell. It needs one walker, and at most 12 things that can change. */
  distanceField(): Types.DistanceField;
  /** As SVG. */
  draw(options?: Types.Limits & { show?: Types.View; method?: Types.Method }): string;
  /** Null past 2^22 cells. */
  board(): Types.Board | null;
  waves(method?: Types.Method): Types.Waves[];
  /** Frees its memory now, and not when it is collected. */
  dispose(): void;
}

/** Each function throws `KeymazeError` for bad input. */
export interface Keymaze {
  /** Every maze in a text, or in a Tiled or LDtk file that refers to no other. */
  parse(text: string, options?: Types.ReadOptions): Maze[];
  /** Every maze in one of some files. */
  load(file: string, files: Types.Files, options?: Types.ReadOptions): Maze[];
  /**
   * The mazes of several files, with an error in the place of each bad one, so that it hides no other. A folder,
   * such as ".", stands for the levels in it, as for the command.
   */
  loadEach(
    names: string[],
    files: Types.Files,
    options?: Types.ReadOptions,
  ): { file: string; mazes: (Maze | KeymazeError)[] }[];
  generate(options: Types.GenerateOptions): string;
  formats(): string[];
  builtInLegend(format: string): string;
  /** A legend to start from, for some maps among the files. */
  starterLegend(maps: string[], files: Types.Files, options?: Pick<Types.ReadOptions, "project">): string;
  /** Each symbol of a legend, with its meaning. */
  symbols(legend: string): { symbol: string; look: Types.Look }[];
}

type KeptMaze = MazeFacts & { handle: number };

/** Starts the library. By default keymaze.wasm is looked for beside this module. */
export async function start(options: { wasmUrl?: string } = {}): Promise<Keymaze> {
  const bridge = await connect(options.wasmUrl);
  const free = (handle: number) => void bridge.call("free", { handle });
  const collected = new FinalizationRegistry(free);

  function mazeOf({ handle, ...facts }: KeptMaze): Maze {
    const ask = <Value>(call: string, request?: object) => bridge.call<Value>(call, { ...request, handle });
    // Every method holds this, so the maze lives for as long as any of them does.
    collected.register(ask, handle);
    return {
      ...facts,
      solve: (options) => ask("solve", options),
      solveAfter: (route, limits) => ask("solveAfter", { ...limits, route }),
      check: (options) => ask("check", options),
      repair: (options) => ask("repair", options),
      measure: (options) => ask("measure", options),
      replay: (route) => ask("replay", { route }),
      distanceField: () => ask("distanceField"),
      draw: (options) => ask("draw", options),
      board: () => ask("board"),
      waves: (method) => ask("waves", { method }),
      dispose: () => free(handle),
    };
  }

  const load: Keymaze["load"] = (file, files, options) =>
    bridge.withFiles(files, () => bridge.call<KeptMaze[]>("read", { ...options, file })).map(mazeOf);
  return {
    load,
    loadEach: (names, files, options) =>
      bridge
        .withFiles(files, () =>
          bridge.call<{ file: string; mazes: (KeptMaze | Fault)[] }[]>("readEach", { ...options, names }),
        )
        .map(({ file, mazes }) => ({
          file,
          mazes: mazes.map((one) => ("error" in one ? errorOf(one) : mazeOf(one))),
        })),
    parse: (text, options) => load("<text>", { "<text>": text }, options),
    generate: (options) => bridge.call("generate", options),
    formats: () => bridge.call("formats"),
    builtInLegend: (format) => bridge.call("legend", { format }),
    starterLegend: (maps, files, options) =>
      bridge.withFiles(files, () => bridge.call("starterLegend", { ...options, files: maps })),
    symbols: (legend) => bridge.call("symbols", { legend }),
  };
}
