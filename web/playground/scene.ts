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
  wave?: { steps: number[]; upTo: number; most: number };
  labels?: Map<number, string>;
}

/** The cells of each board that can change in play, so that a move need not look at all the others. */
const things = new WeakMap<Grid, number[]>();

function thingsOf(board: Grid): number[] {
  if (things.has(board)) return things.get(board)!;
  const isWanted = board.looks.map(
    ({ role, gate }) => ["start", "gate", "switch"].includes(role) || gate !== null,
  );
  const found: number[] = [];
  board.cells.forEach((look, index) => isWanted[look] && found.push(index));
  return things.set(board, found).get(board)!;
}

export const startsOf = (board: Grid) =>
  thingsOf(board).filter((index) => board.looks[board.cells[index]].role === "start");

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
  for (const index of thingsOf(board)) {
    const { role, link, gate } = board.looks[board.cells[index]];
    if (role === "start") walkers.push(index);
    else if (flipped.has(gate ?? link)) changed.add(index);
  }
  for (const step of trail) if (step.motion !== "press") walkers[step.walker] = step.to;
  return { trail, walkers, changed, crumbled, become };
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
  return { trail: replay.steps, labels: new Map(keys.map((step, number) => [step.to, String(number + 1)])) };
}
