// The library, off the page's thread.
import {
  type Keymaze,
  KeymazeError,
  type Limits,
  type Maze,
  type Method,
  start,
  type View,
} from "../src/index.js";
import { type Fault, type Grid, type Level, type Outcome } from "./level.js";
import { resolved, withMendedReferences } from "./references.js";
import { builtInFormat, filesOfSort, legendInUse, type Work } from "./work.js";

const started = start().catch(() => null);
let files: Work["files"] = {};
let levels: Level[] = [];
let mazes: (Maze | undefined)[] = [];

const limits: Limits = { onProgress: (progress) => postMessage({ progress }) };

/** What the list of levels affords to each. The open level has no such limit. */
const secondsALevel = 1;

function faultOf(error: unknown, isInLegend = false): Fault {
  if (!(error instanceof KeymazeError)) throw error;
  const { message, file, line, column } = error;
  const absent = /cannot read the [a-z ]+ '(.*)': No such file/.exec(message)?.[1];
  return { message, file: isInLegend ? null : file, line, column, missing: absent && resolved(file, absent) };
}

function mazeAt(index: number): Maze {
  const maze = mazes[index];
  if (!maze) throw new Error("the level cannot be read");
  return maze;
}

function outcomeOf(maze: Maze): Outcome {
  const report = maze.check({ ...limits, steps: false, timeLimit: secondsALevel });
  return {
    report,
    solution: report.finishable ? maze.solve({ ...limits, timeLimit: secondsALevel }) : undefined,
  };
}

const calls = (keymaze: Keymaze) => ({
  /** Reads every level of a work. The later calls name a level by its place in the result. */
  read(work: Work): { levels: Level[]; fault?: Fault } {
    for (const old of mazes) old?.dispose();
    [files, levels, mazes] = [withMendedReferences(work.files), [], []];
    const legend = legendInUse(work);
    try {
      if (legend) keymaze.symbols(legend);
    } catch (error) {
      return { levels, fault: faultOf(error, true) };
    }
    const names = [
      ...(filesOfSort(files, "map").length > 0 ? ["."] : []),
      ...filesOfSort(files, "text").sort(),
    ];
    try {
      for (const { file, mazes: entries } of keymaze.loadEach(names, files, {
        legend,
        format: builtInFormat(work),
      })) {
        if (entries.length === 0) entries.push(new KeymazeError(`${file}: the file has no maze`));
        for (const [level, entry] of entries.entries()) {
          const isBad = entry instanceof KeymazeError;
          mazes.push(isBad ? undefined : entry);
          // JSON leaves out the maze's methods, which cannot be sent.
          levels.push({
            file,
            level,
            ...(isBad ? { fault: faultOf(entry) } : { facts: JSON.parse(JSON.stringify(entry)) }),
          });
        }
      }
    } catch (error) {
      return { levels, fault: faultOf(error) };
    }
    return { levels };
  },
  grid(index: number): Grid | null {
    const board = mazeAt(index).board();
    return board && { ...board, cells: Uint32Array.from(board.cells) };
  },
  verdicts: (index: number) => mazeAt(index).check({ ...limits, steps: false }),
  solve: (index: number) => mazeAt(index).solve(limits),
  /** Those of as many of these levels as a tenth of a second allows, and of one at the least. */
  outcomes(indices: number[]): Outcome[] {
    const [found, began] = [[] as Outcome[], performance.now()];
    while (found.length < indices.length && performance.now() - began < 100)
      found.push(outcomeOf(mazeAt(indices[found.length])));
    return found;
  },
  repair: (index: number) => mazeAt(index).repair({ ...limits, timeLimit: 3 * secondsALevel }),
  measure: (index: number) => mazeAt(index).measure({ ...limits, timeLimit: secondsALevel }),
  solveAfter: (index: number, route: string) => mazeAt(index).solveAfter(route, limits),
  replay: (index: number, route: string) => mazeAt(index).replay(route),
  waves: (index: number, method: Method) => mazeAt(index).waves(method),
  draw: (index: number, show: View, method: Method) => mazeAt(index).draw({ show, method, timeLimit: 10 }),
  starterLegend: () => keymaze.starterLegend(filesOfSort(files, "map"), files),
  formats: keymaze.formats,
  builtInLegend: keymaze.builtInLegend,
  symbols: keymaze.symbols,
  generate: keymaze.generate,
});

export type Calls = ReturnType<typeof calls>;

onmessage = async ({ data: [name, values] }: MessageEvent<[keyof Calls, unknown[]]>) => {
  const keymaze = await started;
  if (!keymaze) return postMessage({ cannotStart: true });
  try {
    postMessage({ value: Reflect.apply(calls(keymaze)[name], null, values) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};
