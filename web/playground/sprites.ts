// How each sort of cell looks, and what it is called. Shapes and letters say all that colours do.
import type { Look, Script } from "../src/types.js";

export type Pen = CanvasRenderingContext2D;
export type Theme = Record<
  "panel" | "ink" | "faint" | "floor" | "wall" | "ice" | "mud" | "lava" | "route" | "error" | "accent",
  string
>;

export function readTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const names = ["panel", "ink", "faint", "floor", "wall", "ice", "mud", "lava", "route", "error", "accent"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)])) as Theme;
}

const namedColours = Object.entries({
  red: "#dc3c32",
  green: "#149e6c",
  blue: "#2f7fe0",
  yellow: "#c9a400",
  gold: "#c79100",
  purple: "#9557d0",
  iron: "#7d8794",
});
const otherColours = ["#d98200", "#2a9fd6", "#c75c9e", "#149e6c", "#d55e00", "#7a68d8", "#8f9426", "#b0526e"];

function colourOf(name: string) {
  const hash = Array.from(name).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  return namedColours.find(([word]) => name.includes(word))?.[1] ?? otherColours[hash % otherColours.length];
}

/** Names that the library made up for wiring begin with a control character. */
export const shownName = (name: string) => (name < " " || name === "key" ? "" : name);
const initial = (name: string) => Array.from(shownName(name))[0]?.toUpperCase() ?? "";
const isOneWay = (look: Look) => look.enter.length < 4 || look.leave.length < 4;
const mayKill = (script: Script | null) => (script?.deadly ?? "false") !== "false";
const alwaysKills = (script: Script | null) => script?.deadly === "true" && !script.atRest;
/** A condition and an effect are shown by a letter. */
export const hasLabel = ({ script }: Look) => script?.if !== undefined || script?.do !== undefined;

const takesCrates = (script: Script | null) => script?.crates === "fill" || script?.crates === "sink";
const crateColour = (kind: string) => (kind ? colourOf(kind) : "#c98a3d");

export const groundColour = (look: Look, theme: Theme) =>
  takesCrates(look.script)
    ? look.script?.crates === "fill"
      ? "#4f93d1"
      : "#34587d"
    : look.role === "wall" || look.solid
      ? theme.wall
      : alwaysKills(look.script)
        ? theme.lava
        : look.slippery || look.script?.slippery
          ? theme.ice
          : look.cost > 1
            ? theme.mud
            : theme.floor;

export const thingColour = (look: Look, theme: Theme) =>
  look.role === "floor"
    ? crateColour(look.crate?.kind ?? look.target ?? "")
    : look.role === "start"
      ? theme.ink
      : look.role === "exit" && !look.kind
        ? "#1b8a49"
        : colourOf(look.kind || look.link);

/** A symbol that the legend lacks is drawn as floor of this kind. */
const isUnknown = (look: Look) => look.role === "floor" && look.kind === "?";
export const isThing = (look: Look) =>
  (look.role !== "wall" && look.role !== "floor") || look.crate !== null || look.target !== null;
export const isPlain = (look: Look) =>
  (look.role === "wall" && !takesCrates(look.script)) ||
  !(
    isThing(look) ||
    isUnknown(look) ||
    isOneWay(look) ||
    look.slippery ||
    look.crumbles ||
    look.cost > 1 ||
    look.script
  );

/** A script's name if it has one, and otherwise all that it does. */
function wordsFor(script: Script): (string | undefined | false)[] {
  if (script.name) return [script.name];
  return [
    script.if && `needs ${script.if}`,
    mayKill(script) && (script.deadly === "true" ? "deadly" : `deadly while ${script.deadly}`),
    script.do && `does ${script.do}`,
    script.slippery && `ice while ${script.slippery}`,
    script.sends && `sends ${script.sends}`,
    script.becomes && `becomes ${script.becomes}`,
    script.crates &&
      { stop: "stops crates", pass: "lets crates pass", sink: "sinks crates", fill: "a crate fills it" }[
        script.crates
      ],
    script.restores && "puts the crates back",
  ];
}

/** The angle of each way in which a belt sends a walker, clockwise from the right. */
function beltAngles(sends: string): number[] {
  const words: Record<string, string> = {
    up: "U",
    north: "U",
    down: "D",
    south: "D",
    left: "L",
    west: "L",
    right: "R",
    east: "R",
  };
  return (sends.includes("=") ? sends.split(",") : [sends]).map((entry) => {
    const way = entry
      .replace(/.*=/, "")
      .toLowerCase()
      .replaceAll(/[a-z]+/g, (word) => words[word] ?? word.toUpperCase());
    const goes = (letter: string) => Number(way.includes(letter));
    return Math.atan2(goes("D") - goes("U"), goes("R") - goes("L"));
  });
}

export function nameOf(look: Look): string {
  if (look.crate || look.target !== null) {
    const own = look.crate
      ? `${look.crate.kind} ${look.crate.slides ? "sliding " : ""}crate`
      : `${look.target} target`;
    const beneath = nameOf(look.crate ? { ...look, crate: null } : { ...look, target: null });
    return beneath === "floor"
      ? own.trim()
      : look.role === "start"
        ? `${beneath} on ${own.trim()}`
        : `${own.trim()} on ${beneath}`;
  }
  const ways: Record<string, string> = { U: "up", D: "down", L: "left", R: "right" };
  const ground = [
    look.slippery && "ice",
    look.crumbles && "crumbling",
    look.cost > 1 && `cost ${look.cost}`,
    isOneWay(look) &&
      (look.enter.length === 1 ? `ledge ${ways[look.enter]}` : look.leave === "" ? "pit" : "one-way"),
    ...(look.script ? wordsFor(look.script) : []),
  ].filter(Boolean);
  if (look.role === "wall") return takesCrates(look.script) ? ground.join(", ") : "wall";
  if (isUnknown(look)) return "unknown symbol";
  if (look.role === "floor") return ground.join(", ") || "floor";
  const sort = look.plate
    ? look.role === "start"
      ? "start on a plate"
      : "plate"
    : look.solid
      ? "wall switch"
      : look.role === "gate"
        ? look.open
          ? "open gate"
          : "gate"
        : look.role;
  const more = [
    look.spent && look.role === "key" && "used up",
    look.needs !== 1 && `needs ${look.needs < 0 ? "all" : look.needs}`,
    !look.forced && "by choice",
    look.gate !== null && "with a gate",
  ];
  return [
    `${shownName(look.kind || (look.role === "door" ? "" : look.link))} ${sort}`.trim(),
    ...more.filter(Boolean),
    ...ground,
  ].join(", ");
}

const paths = new Map<string, Path2D>();

/** In a cell of 100 by 100 around the origin. With no crate it draws an outline, for where one ends. */
export function drawCrate(pen: Pen, crate: Look["crate"], theme: Theme) {
  Object.assign(pen, {
    fillStyle: crateColour(crate?.kind ?? ""),
    strokeStyle: crate ? theme.wall : crateColour(""),
    lineWidth: 6,
    lineJoin: "round",
  });
  if (crate) pen.fillRect(-33, -33, 66, 66);
  pen.strokeRect(-33, -33, 66, 66);
  if (!crate) return;
  Object.assign(pen, {
    fillStyle: "#fff",
    font: "700 40px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 4,
  });
  if (crate.kind) pen.fillText(initial(crate.kind), 0, 2);
  else pen.stroke(new Path2D("M-33 -33L33 33M33 -33L-33 33"));
}

/** Draws a cell of 100 by 100 around the origin, over its ground colour. `isChanged`: taken, opened, flipped. */
export function drawLook(pen: Pen, look: Look, theme: Theme, isChanged = false) {
  const shape = (outline: string, colour: string, width = 0) => {
    const path = paths.get(outline) ?? new Path2D(outline);
    paths.set(outline, path);
    Object.assign(pen, {
      fillStyle: colour,
      strokeStyle: colour,
      lineWidth: width,
      lineCap: "round",
      lineJoin: "round",
    });
    if (width > 0) pen.stroke(path);
    else pen.fill(path);
  };
  const ring = (x: number, y: number, radius: number) =>
    `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  const text = (words: string, x: number, y: number, size: number, colour: string) => {
    Object.assign(pen, {
      font: `700 ${size}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: colour,
    });
    pen.fillText(words, x, y + size * 0.06, 84);
  };
  if (takesCrates(look.script))
    shape("M-32 -14q8 -12 16 0t16 0t16 0t16 0M-32 16q8 -12 16 0t16 0t16 0t16 0", "#d6e9fa", 5);
  if (look.role === "wall") return;

  if (isUnknown(look)) text("?", 0, 0, 80, theme.error);
  if (look.slippery) shape("M-30 2L-4 -24M-8 26L28 -10", "#5aa9d6", 5);
  if (look.crumbles)
    shape("M-34 -30L-10 -8L-20 12L-6 36M-10 -8L16 -14L34 -32M16 -14L22 14L36 22", theme.faint, 4);
  if (look.cost > 1 && !isThing(look)) text(String(look.cost), 0, 0, 42, theme.faint);
  if (look.leave === "") shape(ring(0, 0, 34), theme.wall);
  for (const [turn, way] of ["R", "D", "L", "U"].entries()) {
    pen.save();
    pen.rotate((turn * Math.PI) / 2);
    if (look.enter === way) shape("M-24 -22L-2 0L-24 22M4 -22L26 0L4 22", theme.faint, 9);
    else if (look.enter.length > 1 && !look.enter.includes(way)) shape("M-46 -44V44", theme.wall, 8);
    if (look.leave !== "" && !look.leave.includes(way)) shape("M46 -44V44", theme.wall, 8);
    pen.restore();
  }

  const script = look.script ?? {};
  const ruleColour = colourOf(script.name ?? script.if ?? script.do ?? "");
  if (script.slippery) shape("M-30 2L-20 -8M-12 -16L-4 -24M-8 26L4 14M14 4L28 -10", "#5aa9d6", 5);
  if (script.restores) shape("M24 -8A26 26 0 1 0 22 16M8 -10L25 -6L31 -24", crateColour(""), 6);
  if (script.crates === "stop") shape("M-28 -28H28V28H-28ZM-28 28L28 -28", crateColour(""), 3);
  if (alwaysKills(script) && !takesCrates(script)) shape("M-20 -20L20 20M20 -20L-20 20", theme.wall, 9);
  else if (mayKill(script) && !takesCrates(script))
    shape("M-42 32L-28 -14L-14 32L0 -14L14 32L28 -14L42 32Z", theme.error);
  for (const angle of script.sends ? beltAngles(script.sends) : []) {
    pen.save();
    pen.rotate(angle);
    shape(
      script.sends?.includes("=")
        ? "M0 0H36M20 -16L36 0L20 16"
        : "M-34 -20L-16 0L-34 20M-8 -20L10 0L-8 20M18 -20L36 0L18 20",
      theme.accent,
      6,
    );
    pen.restore();
  }
  if (script.becomes) shape("M18 44L44 18V44Z", theme.faint);
  if (script.if) {
    pen.setLineDash([10, 18]);
    shape("M-43 -43H43V43H-43Z", ruleColour, 9);
    pen.setLineDash([]);
  }
  if (script.do)
    shape(isThing(look) ? "M-32 -50L-14 -32L-32 -14L-50 -32Z" : "M0 -38L38 0L0 38L-38 0Z", ruleColour);
  if (hasLabel(look) && !isThing(look))
    text(initial(script.name ?? "") || (script.if ? "?" : "!"), 0, 0, 40, script.do ? "#fff" : ruleColour);

  const colour = thingColour(look, theme);
  const letter = initial(look.kind || look.link);
  const count =
    look.needs < 0
      ? "∗"
      : Math.max(look.needs, look.worth) > 1
        ? String(Math.max(look.needs, look.worth))
        : "";
  const slab = "M-32 -42H32Q42 -42 42 -32V32Q42 42 32 42H-32Q-42 42 -42 32V-32Q-42 -42 -32 -42Z";
  if (isChanged && ["key", "door"].includes(look.role)) pen.globalAlpha = 0.22;
  if (look.target !== null) {
    shape("M-44 -22V-44H-22M22 -44H44V-22M44 22V44H22M-22 44H-44V22", crateColour(look.target), 8);
    if (look.role === "floor") text(initial(look.target) || "•", 0, 0, 40, crateColour(look.target));
  }
  if (look.plate) shape("M-41 -41H41V41H-41Z", colourOf(look.link), isChanged ? 6 : 14);
  switch (look.role) {
    case "start":
      shape(ring(0, 0, 33), colour, 7);
      shape(ring(0, 0, 13), colour);
      break;
    case "exit":
      shape(slab, colour);
      shape("M-15 28V-27", "#fff", 7);
      shape("M-15 -29L27 -13L-15 4Z", "#fff");
      text(look.kind ? letter || "K" : "", 20, 22, 34, "#fff");
      break;
    case "key":
      shape(ring(-19, 0, 25), colour);
      shape(look.spent ? "M0 0H40V18" : "M0 0H40V18M24 0V14", colour, 10);
      if (letter) text(letter, -19, 0, 35, "#fff");
      else shape(ring(-19, 0, 9), theme.floor);
      text(count, 26, -25, 34, theme.ink);
      break;
    case "door":
      shape(slab, colour);
      if (letter || count) text(letter + count, 0, -14, 40, "#fff");
      shape(
        letter || count ? `${ring(0, 17, 8)}M-7 35L0 17L7 35Z` : `${ring(0, -9, 13)}M-12 25L0 -9L12 25Z`,
        "#fff",
      );
      break;
    case "switch":
      if (look.plate) {
        text(letter, 0, 0, 36, colour);
        break;
      }
      if (look.solid) shape(slab, theme.floor);
      shape("M-32 32V20Q-32 14 -26 14H26Q32 14 32 20V32Z", colour);
      shape(isChanged ? "M0 16L20 -20" : "M0 16L-20 -20", colour, 8);
      shape(ring(isChanged ? 20 : -20, -20, 11), colour);
      text(letter, isChanged ? -22 : 22, -14, 32, theme.ink);
      break;
    case "gate":
      shape(
        look.open === isChanged
          ? "M-38 -40V40M-13 -40V40M13 -40V40M38 -40V40M-38 -30H38M-38 30H38"
          : "M-38 -40V-26M-13 -40V-30M13 -40V-30M38 -40V-26M-38 40V26M-13 40V30M13 40V30M38 40V26",
        colour,
        8,
      );
      if (letter) shape(ring(0, 0, 19), theme.floor);
      text(letter, 0, 0, 32, theme.ink);
      break;
    case "portal":
      shape(look.forced ? ring(0, 0, 39) : "M0 -46L46 0L0 46L-46 0Z", colour);
      shape(ring(0, 0, look.forced ? 29 : 23), "#fff", 4);
      text(initial(look.link), 0, 0, 34, "#fff");
      break;
    case "landing":
      pen.setLineDash([12, 13]);
      shape(ring(0, 0, 34), colour, 7);
      pen.setLineDash([]);
      text(letter, 0, 0, 36, colour);
      break;
  }
  pen.globalAlpha = 1;
  if (look.gate !== null && look.open === isChanged)
    shape("M-38 -40V40M-13 -40V40M13 -40V40M38 -40V40", colourOf(look.gate), 6);
  if (look.crate) drawCrate(pen, look.crate, theme);
}

/** A picture of one cell, of so many pixels a side. */
export function spriteOf(look: Look, theme: Theme, side: number, isChanged = false, hasGround = false) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = groundColour(look, theme);
  if (hasGround) pen.fillRect(0, 0, side, side);
  pen.setTransform(side / 100, 0, 0, side / 100, side / 2, side / 2);
  drawLook(pen, look, theme, isChanged);
  return canvas;
}
