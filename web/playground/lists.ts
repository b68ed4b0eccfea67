// The list of a work's levels, and the list of the open level's findings.
import type { Finding } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { element, make, press } from "./dom.js";
import { type Level, titleOf } from "./level.js";
import { judgesLine, marks, verdictOf, verdictOnFault } from "./verdict.js";

const mostFindings = 200;

export class LevelList {
  private readonly list = element("levels");
  private levels: Level[] = [];

  constructor(private readonly onChoice: (level: Level) => void) {}

  /** The rows stay in place and only their words change, so that the focus and the scrolling do too. */
  show({ work, levels, index: open, outcomes, fault }: Analysis) {
    // While the legend is broken no level is known, and the last list stays, dimmed.
    this.list.classList.toggle("outdated", levels.length === 0);
    if (levels.length === 0 && fault) return;
    this.levels = levels;
    this.list.hidden = levels.length < 2;
    const rows = this.list.children;
    while (rows.length > levels.length) this.list.lastElementChild!.remove();
    for (let index = rows.length; index < levels.length; ++index) {
      const onclick = () => this.onChoice(this.levels[index]);
      this.list.append(
        make("li", {}, make("button", { onclick }, make("i", {}), make("b", {}), make("span", {}))),
      );
    }
    [...rows].forEach(({ firstElementChild: button }, index) => {
      const { facts, fault } = levels[index];
      const outcome = outcomes[index] ?? {};
      const { tone, title, detail } = facts ? verdictOf(facts, outcome) : verdictOnFault(fault!);
      const steps = outcome.solution?.steps;
      const line = facts && judgesLine(work, facts, outcome);
      const summary = [
        steps != null && line !== String(steps) && `${steps} steps`,
        line && `“${line}”`,
        tone !== "good" && title,
      ];
      [marks[tone], titleOf(levels, index), summary.filter(Boolean).join(" · ")].forEach((text, part) => {
        if (button!.children[part].textContent !== text) button!.children[part].textContent = text;
      });
      Object.assign(button!, { className: tone, title: `${title}. ${detail}` });
      press(button!, index === open);
    });
  }
}

export class FindingList {
  private shown: Finding[] | undefined;

  constructor(private readonly onChoice: (finding: Finding | null) => void) {}

  show(findings: Finding[] | undefined) {
    if (findings === this.shown) return;
    this.shown = findings;
    const buttons = (findings ?? []).slice(0, mostFindings).map((finding) => {
      const button = make(
        "button",
        { className: finding.severity },
        make("b", {}, `${finding.severity}: ${finding.type}`),
        finding.message,
      );
      press(button, false);
      button.onclick = () => {
        const isChosen = button.getAttribute("aria-pressed") === "false";
        for (const other of buttons) press(other, other === button && isChosen);
        this.onChoice(isChosen ? finding : null);
      };
      return button;
    });
    const more = (findings?.length ?? 0) - buttons.length;
    element("findings").replaceChildren(
      ...[...buttons, ...(more > 0 ? [`and ${more} more`] : [])].map((item) => make("li", {}, item)),
    );
  }
}
