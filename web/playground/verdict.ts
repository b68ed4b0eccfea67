// The verdict of the open level, and the words for that of any level.
import type { MazeFacts } from "../src/index.js";
import type { Goal, Solution } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { counted, element, pushes } from "./dom.js";
import { type Fault, type Outcome, titleOf } from "./level.js";
import { baseName, builtInFormat, type Work } from "./work.js";

export const marks = { good: "✓", error: "✕", warning: "!", info: "…" };

export interface Verdict {
  tone: keyof typeof marks;
  title: string;
  detail: string;
}

const goals: Record<Goal, string> = {
  exit: "reach an exit",
  keys: "collect a key of every kind",
  "keys-then-exit": "collect a key of every kind, and then reach an exit",
  "all-keys": "collect every key",
  "all-keys-then-exit": "collect every key, and then reach an exit",
  crates: "put a crate on each target or, with no target, sink every crate",
  "crates-then-exit": "put the crates in place, and then reach an exit",
};

function bounds({ lowerBound, bestSteps }: Pick<Solution, "lowerBound" | "bestSteps">) {
  const known = [
    lowerBound ? `at least ${counted(lowerBound, "step")}` : "",
    bestSteps ? `at most ${bestSteps.toLocaleString("en")}` : "",
  ];
  return known.some(Boolean) ? ` It takes ${known.filter(Boolean).join(", and ")}.` : "";
}

/** What the level's judge expects, if it has one, and that is known. */
export function judgesLine(
  work: Work,
  facts: MazeFacts,
  { finishable, report, solution }: Outcome,
): string | null {
  const isLost = (report?.finishable ?? finishable) === false;
  const line = isLost ? facts.unsolvedAnswer : solution?.status === "solved" ? solution.answer : null;
  const isPlain = line === String(solution?.steps ?? -1) && !builtInFormat(work) && !facts.format;
  return isPlain ? null : line;
}

export function verdictOnFault({ message, missing }: Fault): Verdict {
  return missing
    ? {
        tone: "warning",
        title: `Waiting for ${baseName(missing)}`,
        detail: `Drop it on the page, or add it under Files. ${message}`,
      }
    : { tone: "error", title: "Cannot be read", detail: message };
}

export function verdictOf(facts: MazeFacts, outcome: Outcome): Verdict {
  const { report, solution } = outcome;
  const finishable = report?.finishable ?? outcome.finishable;
  if (finishable === false)
    return { tone: "error", title: "Cannot be finished", detail: "No route meets the goal." };
  if (!finishable)
    return report
      ? { tone: "warning", title: "Undecided", detail: "A limit was reached." }
      : { tone: "info", title: "Checking…", detail: "" };
  const detail =
    solution?.steps != null
      ? `It can be finished in ${facts.count === "pushes" ? pushes(solution.steps) : counted(solution.steps, "step")}.`
      : `It can be finished.${solution ? ` A limit was reached.${bounds(solution)}` : ""}`;
  if (!report) return { tone: "info", title: "Looking for a trap…", detail };
  if (solution?.inTime === false)
    return {
      tone: "error",
      title: "The deadline is missed",
      detail: `${detail} The deadline is ${facts.deadline}.`,
    };
  if (report.findings.some(({ type, severity }) => type === "soft-lock" && severity === "info"))
    return { tone: "good", title: "Can be solved, though a move may have to be taken back", detail };
  if (report.softlock) return { tone: "error", title: "A player can get stuck", detail };
  if (!report.decided) return { tone: "warning", title: "The check is incomplete", detail };
  if (facts.deadline !== null && solution?.inTime !== true)
    return { tone: "info", title: "The deadline is still open", detail };
  if (report.findings.some(({ type }) => type === "doubtful"))
    return { tone: "warning", title: "Sound as read, but see the doubts", detail };
  return { tone: "good", title: "No player can get stuck", detail };
}

function verdictOfOpenLevel({
  work,
  phase,
  fault,
  failure,
  levels,
  index,
  outcomes,
  progress,
}: Analysis): Verdict {
  if (failure) return { tone: "error", title: "The solver failed", detail: failure };
  if (fault) return verdictOnFault(fault);
  const [facts, outcome] = [levels.at(index)?.facts, outcomes[index]];
  if (phase === "done" && !facts)
    return { tone: "info", title: "No level yet", detail: "Drop a maze or a map on the page." };
  if (!facts || !outcome) return { tone: "info", title: "Reading…", detail: "" };

  const verdict = verdictOf(facts, outcome);
  const line = judgesLine(work, facts, outcome);
  const sought =
    outcome.finishable === false ? "the cause" : phase === "solving" ? "the least steps" : "a verdict";
  if (line !== null) verdict.detail += ` The judge expects “${line}”.`;
  if (phase === "stopped") verdict.detail += ` The search for ${sought} was stopped.`;
  else if (progress)
    verdict.detail += ` Searching for ${sought}, ${Math.round(progress.seconds)} s.${bounds(progress)}`;
  return phase === "stopped" && verdict.tone === "info"
    ? { ...verdict, tone: "warning", title: "Undecided" }
    : verdict;
}

/** What the button beside the verdict does. */
export function actionOf({ phase, fault, failure, progress }: Analysis) {
  if (phase === "stopped" || failure) return "Go on";
  if (fault) return fault.missing ? "Add" : fault.line > 0 ? "Show" : null;
  return progress && phase !== "done" ? "Stop" : null;
}

export function showVerdict(analysis: Analysis) {
  const { tone, title, detail } = verdictOfOpenLevel(analysis);
  const { levels, index, grid, work } = analysis;
  const [action, facts] = [actionOf(analysis), levels.at(index)?.facts];
  element("verdict").className = tone;
  element("verdict-mark").textContent = marks[tone];
  element("verdict-level").textContent = levels.length > 0 ? titleOf(levels, index) : work.file;
  element("verdict-title").textContent = title;
  element("verdict-detail").textContent = detail.trim();
  Object.assign(element("act"), { hidden: !action, textContent: action });
  element("reading").textContent = facts
    ? `${facts.reading}. The goal is to ${goals[facts.goal]}.${grid === null ? " The maze is too large to show." : ""}`
    : "";
}
