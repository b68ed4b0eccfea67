// What the page knows of one level of a work.
import type { MazeFacts } from "../src/index.js";
import type { Board, Report, Solution } from "../src/types.js";
import type { Work } from "./work.js";

/** Why something cannot be read. */
export interface Fault {
  message: string;
  /** Null for the legend. Lines and columns count from 1, and are 0 if unknown. */
  file: string | null;
  line: number;
  column: number;
  /** The path of a file that is referred to, and that the work lacks. */
  missing?: string;
}

/** It has either facts or a fault. */
export interface Level {
  file: string;
  /** Its place in its file, from 0. */
  level: number;
  facts?: MazeFacts;
  fault?: Fault;
}

export interface Outcome {
  /** Known before the report is, if the search for a cause or a trap is long. */
  finishable?: boolean | null;
  report?: Report;
  solution?: Solution;
}

/** A board whose cells are quick to send between threads. */
export type Grid = Omit<Board, "cells"> & { cells: Uint32Array };

/** The place among the levels of the one that a work has open, or of the nearest that there is. */
export function openIndex(levels: Level[], work: Work): number {
  return Math.max(
    0,
    levels.findLastIndex(({ file, level }) => file === work.file && level <= work.level),
  );
}

export function titleOf(levels: Level[], index: number): string {
  const { file, level, facts } = levels[index];
  const hasOthers = level > 0 || levels[index + 1]?.file === file;
  return facts?.name && hasOthers
    ? `${file}, ${facts.name}`
    : hasOthers
      ? `${file}, maze ${level + 1}`
      : file;
}
