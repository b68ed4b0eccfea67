// What is drawn over a board at one moment.
import type { Look, Replay, Step } from "../src/types.js";
import type { Grid } from "./level.js";

export interface Scene {
  trail?: Step[];
  isTrap?: boolean;
  /** The cell of each walker. */
  walkers?: number[];
  /** The walker whom the keys move. */
  chosenWalker?: number;
  /** Keys that are taken, doors that are open, and switches and gates that are flipped. */
  changed?: Set<number>;
  crumbled?: Set<number>;
  /** The cells that have become others. */
  become?: Map<number, Look>;
  /** Where each crate is, by the cell that it was drawn in. If this is unset, none has moved. */
  crates?: Map<number, number | null>;
  /** Where the crates end, for a picture of a whole route. */
  crateEnds?: number[];
  wave?: { steps: number[]; upTo: number; most: number };
  labels?: Map<number, string>;
}

/** The cells of each board that can change in play, so that a move need not look at all the others. */
const things = new WeakMap<Grid, number[]>();

function thingsOf(board: Grid): number[] {
  if (things.has(board)) return things.get(board)!;
  const isWanted = board.looks.map(
    ({ role, gate, crate }) => ["start", "gate", "switch"].includes(role) || gate !== null || crate !== null,
  );
  const found: number[] = [];
  board.cells.forEach((look, index) => isWanted[look] && found.push(index));
  return things.set(board, found).get(board)!;
}

export const startsOf = (board: Grid) =>
  thingsOf(board).filter((index) => board.looks[board.cells[index]].role === "start");

function cratesAfter(board: Grid, replay: Replay, count: number) {
  const drawn = thingsOf(board).filter((index) => board.looks[board.cells[index]].crate);
  const crates = new Map<number, number | null>(drawn.map((index) => [index, index]));
  for (const [made, crate, to] of replay.crateMoves) if (made <= count) crates.set(drawn[crate], to);
  return crates;
}

/** Gives a test of whether enough plates are held to flip a gate. */
function platesAfter(board: Grid, replay: Replay, count: number) {
  const held = new Map<string, number>();
  for (const [made, kind, number] of replay.holds) if (made <= count) held.set(kind, number);
  const plates =
    held.size > 0
      ? thingsOf(board)
          .map((index) => board.looks[board.cells[index]])
          .filter(({ plate }) => plate)
      : [];
  return (kind: string, needs: number) =>
    (held.get(kind) ?? 0) >=
    Math.max(
      1,
      needs > 0 ? needs : plates.filter(({ link, wires }) => link === kind || wires.includes(kind)).length,
    );
}

/** Shows the first steps of a replay, by the events that the library reported. */
export function sceneAfter(board: Grid, replay: Replay, count: number): Scene {
  const trail = replay.steps.slice(0, count);
  const doorAt = new Map(board.doors);
  const walkers: number[] = [];
  const [changed, crumbled, opened] = [new Set<number>(), new Set<number>(), new Set<number | undefined>()];
  const flipped = new Set<string>();
  for (const [step, link] of replay.flips) if (step < count && !flipped.delete(link)) flipped.add(link);
  const become = new Map<number, Look>();
  for (const [made, cell, name] of replay.becomings)
    if (made <= count) become.set(cell, board.rules.named[name]);
  for (const step of trail) {
    if (step.event === "key") changed.add(step.to);
    if (step.event === "door") opened.add(doorAt.get(step.to));
    const hasLeft = step.motion !== "press" && step.motion !== "wait";
    if (hasLeft && board.looks[board.cells[step.from]].crumbles && !become.has(step.from))
      crumbled.add(step.from);
  }
  for (const [index, door] of board.doors) if (opened.has(door)) changed.add(index);
  const isHeld = platesAfter(board, replay, count);
  for (const index of thingsOf(board)) {
    const { role, link, gate, needs } = board.looks[board.cells[index]];
    if (role === "start") walkers.push(index);
    else if (role !== "gate" && role !== "switch" && gate === null) continue;
    else if (flipped.has(gate ?? link) || isHeld(gate ?? link, role === "gate" ? needs : 1))
      changed.add(index);
  }
  for (const step of trail) if (step.motion !== "press") walkers[step.walker] = step.to;
  return { trail, walkers, changed, crumbled, become, crates: cratesAfter(board, replay, count) };
}

/** Such as "coat 1, fuel 4", after the first steps of a replay. */
export function variablesAfter(board: Grid, replay: Replay, count: number): string {
  const values = new Map(Object.entries(board.rules.variables));
  for (const [made, name, value] of replay.assignments) if (made <= count) values.set(name, value);
  return Array.from(values, (entry) => entry.join(" ")).join(", ");
}

/** The whole route over the level as it begins, with its keys numbered in order. */
export function wholeRoute(replay: Replay): Scene {
  const keys = replay.steps.filter((step) => step.event === "key");
  const ends = new Map(replay.crateMoves.map(([, crate, to]) => [crate, to]));
  return {
    trail: replay.steps,
    crateEnds: [...ends.values()].filter((cell) => cell !== null),
    labels: new Map(keys.map((step, number) => [step.to, String(number + 1)])),
  };
}
