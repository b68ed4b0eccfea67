// The repairs that a failed level is offered, and the table of its measures.
import type { Measure, Measures, Repair, Repairs } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { element, make } from "./dom.js";
import { Runner } from "./runner.js";

const titles: Record<Measure, string> = {
  steps: "steps",
  open_steps: "with locks open",
  rounds: "rounds of keys",
  reachable: "cells in reach",
  regions: "regions",
  longest: "longest walk",
  walls_to_open: "walls to open",
  softlock: "soft-lock",
};

/** While the user types or paints, each edit would start a search that the next one makes useless. */
const pauseBeforeSearch = 250;

export interface RepairListener {
  /** Null when the pointer has left. */
  preview(repair: Repair | null): void;
  apply(repair: Repair): void;
}

export class Advice {
  /** It has a worker of its own, so that no verdict waits for it. */
  private readonly runner = new Runner();
  private analysis: Analysis | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly listener: RepairListener) {}

  /** With no analysis, all is taken away, since a repair of an earlier text must never be applied. */
  show(analysis: Analysis | null) {
    if (analysis === this.analysis) return;
    this.analysis = analysis;
    clearTimeout(this.timer);
    this.runner.cancel();
    element("repairs").replaceChildren();
    element("measures").replaceChildren();
    const report = analysis?.outcomes[analysis.index]?.report;
    if (!analysis || !report) return;
    const search = async () => {
      await this.runner.read(analysis.work);
      if (report.finishable === false || report.softlock) {
        const repairs = await this.runner.ask("repair", analysis.index);
        if (repairs.status !== "sound") this.showRepairs(repairs);
      }
      this.showMeasures(await this.runner.ask("measure", analysis.index));
    };
    this.timer = setTimeout(() => this.runner.run(search), pauseBeforeSearch);
  }

  private showRepairs({ summary, repairs }: Repairs) {
    const buttons = repairs.map((repair) => {
      const [enter, leave] = [() => this.listener.preview(repair), () => this.listener.preview(null)];
      const button = make(
        "button",
        { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave },
        repair.advice,
      );
      button.title = repair.rows ? "Click to make these edits" : "Make these edits in the level's own editor";
      button.onclick = () => this.listener.apply(repair);
      return button;
    });
    element("repairs").replaceChildren(
      ...[`Repair: ${summary}.`, ...buttons].map((item) => make("li", {}, item)),
    );
  }

  private showMeasures(values: Measures) {
    const rows = (Object.keys(titles) as Measure[]).map((name) => {
      const value = values[name];
      const text = values.unproved?.includes(name)
        ? "?"
        : typeof value === "boolean"
          ? value
            ? "yes"
            : "no"
          : (value?.toLocaleString("en") ?? "–");
      return make("tr", {}, make("th", {}, titles[name]), make("td", {}, text));
    });
    element("measures").replaceChildren(make("tbody", {}, ...rows));
  }
}
