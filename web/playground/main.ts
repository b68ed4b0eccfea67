// Ties the parts together. The session holds the work, the analyst holds what is known of it, and the page is drawn
// from those two and the mode. No part keeps a piece of either.
import type { Finding, Repair } from "../src/types.js";
import { Advice } from "./advice.js";
import { type Analysis, Analyst } from "./analysis.js";
import { bindCreation } from "./creation.js";
import { element, messageOf, notify, onClick, press } from "./dom.js";
import type { Draft } from "./draft.js";
import { examples } from "./gallery.js";
import { FindingList, LevelList } from "./lists.js";
import { bindMenu, followLink } from "./menu.js";
import { Painting } from "./paint.js";
import { Game, Play } from "./play.js";
import { Session } from "./session.js";
import { Sources } from "./sources.js";
import { bindTheme } from "./theme.js";
import { actionOf, showVerdict } from "./verdict.js";
import { BoardView } from "./view.js";
import { Watch } from "./watch.js";
import { mazeText, withFile } from "./work.js";
import { bindWorks } from "./works.js";

const advice = {
  watch: "Drag to pan, scroll to zoom. On the board: Space animates, ← and → step.",
  paint: "Drag to paint, right-drag to pan; Shift adds a second start. On the board: arrows and Space.",
  play: "Arrows or WASD move, Z takes back, R restarts, C changes walker. Click a number to jump.",
};
type Mode = keyof typeof advice;

const session = new Session();
const analyst = new Analyst(showNews);
const view = new BoardView();
const watch = new Watch(view);
const play = new Play(view);
const painting = new Painting(session, view);
const sources = new Sources(session);
const levelList = new LevelList(({ file, level }) => session.look({ file, level }));
const findingList = new FindingList(showFinding);
const repairs = new Advice({ preview: previewRepair, apply: applyRepair });
const games = new WeakMap<Draft, Map<string, Game>>();

let mode: Mode = "watch";
let analysis: Analysis;
/** The level on the page, and the last analysis that had its say on the board. */
let shown: { draft: Draft; place: string; boardOf?: Analysis } | undefined;

function currentGame(): Game {
  const { draft, place } = shown!;
  const own = games.get(draft) ?? new Map<string, Game>();
  games.set(draft, own.set(place, own.get(place) ?? new Game()));
  return own.get(place)!;
}

/** The work has changed, or another is open. */
function refresh() {
  const { draft, work } = session;
  const place = JSON.stringify([work.file, work.level]);
  notify("");
  analysis = analyst.start(work);
  sources.showWork();
  view.mark([]);
  view.preview(null);
  repairs.show(null);
  if (draft !== shown?.draft || place !== shown.place) {
    // Nothing of the last level may stay, not even dimmed.
    painting.forget(draft === shown?.draft && mazeText(work) !== null);
    if (draft !== shown?.draft) levelList.show(analysis);
    shown = { draft, place };
    view.setBoard(null);
    watch.choose("route");
    findingList.show(undefined);
    showVerdict(analysis);
  }
  element("results").ariaBusy = element("verdict").ariaBusy = "true";
  document.body.classList.add("outdated");
  showTitle();
  showMode();
}

function showNews() {
  const { work, levels, index, outcomes, phase, progress } = analysis;
  const open = levels.at(index);
  // The work names a file that is no level of its own, such as a map of a world.
  if (open && open.file !== work.file) return session.look({ file: open.file, level: 0 });
  if (phase !== "reading" && shown!.boardOf !== analysis) showBoard();
  // While the search is short, the last verdict stays, dimmed, so that typing does not make it flicker.
  const isOver = phase === "done" || phase === "stopped";
  if (isOver || progress || element("verdict").className === "info") {
    showVerdict(analysis);
    levelList.show(analysis);
    findingList.show(outcomes[index]?.report?.findings);
    document.body.classList.remove("outdated");
  }
  element("results").ariaBusy = element("verdict").ariaBusy = String(!isOver);
  if (phase === "done") repairs.show(analysis);
  showMode();
}

/** A level that cannot be read is drawn from its text if it can be, and else the last good board stays. */
function showBoard() {
  shown!.boardOf = analysis;
  sources.showAnalysis(analysis);
  painting.showAnalysis(analysis);
  const { grid, fault } = analysis;
  view.canvas.classList.toggle("dimmed", grid === undefined);
  if (painting.isInStroke) return;
  const board = fault
    ? fault.file === null
      ? undefined
      : painting.sheet()?.grid(painting.palette.brushes)
    : (grid ?? null);
  if (board !== undefined) view.setBoard(board);
}

function showMode() {
  const isText = mazeText(session.work) !== null;
  if (mode === "paint" && !isText) mode = "watch";
  for (const name of Object.keys(advice)) {
    press(element(`mode-${name}`), name === mode);
    element(`tools-${name}`).hidden = name !== mode;
  }
  element<HTMLButtonElement>("mode-paint").disabled = !isText;
  const cannotPaint =
    mode === "paint" && analysis.phase === "done" && !painting.isInStroke && !painting.sheet();
  element("advice").textContent = cannotPaint
    ? "Painting needs rows of one length, with one symbol a cell. Edit the text instead."
    : advice[mode];
  view.strokeListener = mode === "paint" ? painting : null;
  view.onTap = mode === "play" ? (cell) => play.jumpTo(cell) : null;
  view.canvas.classList.toggle("painting", mode === "paint");
  play.show(currentGame(), mode === "play" && analysis.grid !== undefined ? analysis : null);
  watch.show(mode === "play" ? null : analysis);
  if (mode === "play" && analysis.fault) view.show({});
  showHistory();
}

function showHistory() {
  const { moves, takenBack } = currentGame();
  const [past, future] = mode === "play" ? [moves, takenBack] : [session.draft.past, session.draft.future];
  element<HTMLButtonElement>("undo").disabled = past.length === 0;
  element<HTMLButtonElement>("redo").disabled = future.length === 0;
}

function showTitle() {
  const { work, draft } = session;
  element("work-title").textContent = work.name;
  document.title = `${work.name} – keymaze`;
  document.body.dataset.saved = String(!draft.hasUnsavedEdits);
}

function showFinding(finding: Finding | null) {
  if (finding && mode !== "play") watch.choose(finding.type === "soft-lock" ? "trap" : "route");
  view.mark(finding?.indices ?? []);
}

function previewRepair(repair: Repair | null) {
  const board = repair && painting.repaired(repair)?.grid(painting.palette.brushes);
  if (mode !== "play") view.preview(board || null);
  view.mark(repair?.indices ?? []);
}

/** It is one edit of the text, so one undo takes it back. */
function applyRepair(repair: Repair) {
  const sheet = painting.repaired(repair);
  view.preview(null);
  if (sheet) session.edit(withFile(session.work, session.work.file, sheet.text));
  else notify("This level cannot be painted here. Make the edits in its text, or in its own editor.");
}

function setMode(wanted: Mode) {
  mode = wanted;
  showMode();
  view.canvas.focus({ preventScroll: true });
}

const travel = (way: "undo" | "redo") => (mode === "play" ? play : session).travel(way);

function bindControls() {
  for (const name of Object.keys(advice) as Mode[]) onClick(`mode-${name}`, () => setMode(name));
  for (const way of ["undo", "redo"] as const) onClick(way, () => travel(way));
  onClick("dismiss", () => notify(""));
  onClick("act", () => {
    const action = actionOf(analysis);
    if (action === "Stop") analyst.stop();
    else if (action === "Add") element("add-files").click();
    else if (action === "Show") sources.goTo(analysis.fault!);
    else refresh();
  });
  // An editor has an undo of its own.
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.closest("input, dialog, .cm-editor");
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  // A list would keep the arrow keys from the game.
  addEventListener("change", ({ target }) => {
    if (mode === "play" && target instanceof HTMLSelectElement && target.id === "format")
      view.canvas.focus({ preventScroll: true });
  });
}

bindTheme(() => {
  view.setBoard(view.board);
  painting.palette.draw();
});
session.onChange = refresh;
session.onSaved = showTitle;
play.onChange = showHistory;

const linkFault = await followLink(session).catch(messageOf);
if (!shown) await session.resume(examples[0].work);
if (linkFault) notify(linkFault);
bindControls();
bindWorks(session);
bindCreation((work) => session.create(work).then(() => setMode("paint")));
bindMenu(session, {
  analysis: () => analysis,
  legend: () => sources.legendText,
  picture: () => watch.picture,
  onFormats: (names) => sources.setFormats(names),
});
