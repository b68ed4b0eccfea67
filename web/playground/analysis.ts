// Reads, checks and solves a work. All that is found goes into one `Analysis`, which belongs to one state of the
// work and one open level, so nothing that the page shows from it can be about another.
import type { Progress, Replay } from "../src/types.js";
import { messageOf } from "./dom.js";
import { type Fault, type Grid, type Level, openIndex, type Outcome } from "./level.js";
import { Runner, Stopped } from "./runner.js";
import type { Brush } from "./sheet.js";
import { builtInFormat, legendInUse, mazeText, readsAlike, type Work } from "./work.js";

export interface Analysis {
  readonly work: Work;
  phase: "reading" | "checking" | "solving" | "done" | "stopped";
  /** Of the open level, or of the whole work. */
  fault?: Fault;
  /** Set if the library itself failed, as when it cannot be loaded. */
  failure?: string;
  levels: Level[];
  /** The place of the open level among those. */
  index: number;
  /** By level. */
  outcomes: (Outcome | undefined)[];
  /** Of the phase at hand. */
  progress?: Progress;
  /** Null if the level is too large to show. */
  grid?: Grid | null;
  route?: Replay;
  trap?: Replay;
  /** A built-in legend that reads the open file as the page does, if the user's own is not in use. */
  builtInLegend?: string;
  brushes?: Brush[];
}

const dialects = ["door", "escape", "letters", "keytask"];

/** A dialect reads any of the usual layouts, but its built-in legend holds a file to the contest's own. */
const withoutLayout = (legend: string) => legend.replaceAll(/\n\[(layout|limits)\]\n(.+\n)*/g, "");

export class Analyst {
  /** The open level has a worker to itself, so that no other level can keep it waiting. */
  private readonly forOpenLevel = new Runner();
  private readonly forOtherLevels = new Runner();
  private current: Analysis | null = null;

  /** `onNews` is called whenever the analysis at hand has more to show. */
  constructor(private readonly onNews: (analysis: Analysis) => void) {}

  start(work: Work): Analysis {
    const before = this.current;
    const keepsOutcomes = before !== null && readsAlike(before.work, work);
    const analysis: Analysis = {
      work,
      phase: "reading",
      levels: [],
      index: 0,
      outcomes: keepsOutcomes
        ? before.outcomes.map((one) =>
            one?.report && (one.solution || !one.report.finishable) ? one : undefined,
          )
        : [],
    };
    this.current = analysis;
    this.forOtherLevels.cancel();
    this.forOpenLevel.run(async () => {
      try {
        await this.analyse(analysis);
      } catch (error) {
        if (error instanceof Stopped) throw error;
        analysis.failure = messageOf(error);
      }
      this.tell(analysis, { phase: "done", progress: undefined });
    });
    return analysis;
  }

  stop() {
    this.forOpenLevel.stop();
    if (this.current) this.tell(this.current, { phase: "stopped" });
  }

  private tell(analysis: Analysis, news: Partial<Analysis> = {}) {
    if (analysis === this.current) this.onNews(Object.assign(analysis, news));
  }

  private async analyse(analysis: Analysis) {
    const runner = this.forOpenLevel;
    const { levels, fault } = await runner.read(analysis.work);
    const index = openIndex(levels, analysis.work);
    const open = levels.at(index);
    const found = {
      levels,
      index,
      fault: fault ?? open?.fault,
      ...(fault ? {} : await this.findBrushes(analysis.work, levels, index)),
    };
    if (levels.length > 1) this.forOtherLevels.run(() => this.survey(analysis, levels, index));
    if (!open?.facts) return void Object.assign(analysis, found);

    const outcome: Outcome = (analysis.outcomes[index] = {});
    this.tell(analysis, { ...found, grid: await runner.ask("grid", index), phase: "checking" });
    const hear = (progress: Progress) => {
      outcome.finishable ??= progress.finishable;
      this.tell(analysis, { progress });
    };
    const report = await runner.hearing(hear).ask("verdicts", index);
    const trap = report.softlock ? await runner.ask("replay", index, report.softlock.route) : undefined;
    Object.assign(outcome, { report, finishable: report.finishable });
    if (!report.finishable) return;

    this.tell(analysis, { trap, phase: "solving", progress: undefined });
    const solution = await runner.hearing(hear).ask("solve", index);
    analysis.route = solution.route ? await runner.ask("replay", index, solution.route) : undefined;
    outcome.solution = solution;
  }

  private async findBrushes(work: Work, levels: Level[], index: number) {
    const runner = this.forOpenLevel;
    const file = levels.at(index)?.file;
    if (file === undefined || mazeText({ ...work, file }) === null) return {};
    const own = legendInUse(work);
    const brushes = own ? await runner.ask("symbols", own) : [];
    // A legend that has no symbols leaves them to the dialect.
    const facts = levels.find((one) => one.file === file && one.facts)?.facts;
    const format = builtInFormat(work) ?? facts?.format ?? (facts?.crates ? "sokoban" : null);
    if (brushes.length > 0 || !format) return brushes.length > 0 ? { brushes } : {};
    const legend = await runner.ask("builtInLegend", format);
    return {
      builtInLegend: dialects.includes(format) ? withoutLayout(legend) : legend,
      brushes: await runner.ask("symbols", legend),
    };
  }

  private async survey(analysis: Analysis, levels: Level[], open: number) {
    const runner = this.forOtherLevels;
    const left = [...levels.keys()].filter(
      (index) => index !== open && levels[index].facts && !analysis.outcomes[index],
    );
    if (left.length > 0) await runner.read(analysis.work);
    while (left.length > 0) {
      for (const outcome of await runner.ask("outcomes", left)) analysis.outcomes[left.shift()!] = outcome;
      if (analysis.phase !== "reading") this.tell(analysis);
    }
  }
}
