// Draws a board and a scene on a canvas. The work of a frame follows what is in view, not the size of the maze.
import type { Look, Step } from "../src/types.js";
import type { Grid } from "./level.js";
import type { Scene } from "./scene.js";
import {
  drawCrate,
  drawLook,
  groundColour,
  hasLabel,
  isPlain,
  isThing,
  type Pen,
  spriteOf,
  type Theme,
  thingColour,
} from "./sprites.js";

/** In the canvas's own pixels. */
export interface Camera {
  left: number;
  top: number;
  side: number;
}

/** Below this many pixels a cell is one colour. */
const leastSprite = 7;

export class Painter {
  private readonly sprites = new Map<number, HTMLCanvasElement>();
  private spriteSide = 0;
  private readonly grounds = new Map<boolean, HTMLCanvasElement>();
  private waveImage: { wave: Scene["wave"]; image: HTMLCanvasElement } | null = null;

  constructor(
    readonly board: Grid,
    private readonly theme: Theme,
  ) {}

  paint(pen: Pen, camera: Camera, scene: Scene = {}, marks: number[] = [], cursor: number | null = null) {
    const { board, theme } = this;
    const { left, top, side } = camera;
    const cover = (image: HTMLCanvasElement) =>
      pen.drawImage(image, left, top, board.width * side, board.height * side);
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.imageSmoothingEnabled = side < 1;
    // All that lies outside a maze is wall.
    Object.assign(pen, { strokeStyle: theme.wall, lineWidth: Math.min(8, 2 + side / 6) });
    pen.strokeRect(left, top, board.width * side, board.height * side);
    cover(this.ground(side < leastSprite));
    if (scene.wave) cover(this.wave(scene.wave));
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

    const x = (index: number) => left + ((index % board.width) + 0.5) * side;
    const y = (index: number) => top + (Math.floor(index / board.width) + 0.5) * side;
    if (side >= 16) this.rule(pen, camera);
    pen.fillStyle = theme.wall;
    for (const index of scene.crumbled ?? [])
      pen.fillRect(x(index) - 0.42 * side, y(index) - 0.42 * side, 0.84 * side, 0.84 * side);
    for (const [index, look] of scene.become ?? []) this.newLook(pen, look, x(index), y(index), side);
    if (side >= leastSprite) this.things(pen, camera, scene, false);
    this.trail(pen, scene.trail ?? [], scene.isTrap ? theme.error : theme.route, side, x, y);
    if (side >= leastSprite) this.things(pen, camera, scene, true);
    const crateAt = (index: number, crate: Look["crate"]) => {
      pen.save();
      pen.setTransform(side / 100, 0, 0, side / 100, x(index), y(index));
      drawCrate(pen, crate, theme);
      pen.restore();
    };
    for (const index of scene.crateEnds ?? []) crateAt(index, null);
    for (const [home, index] of scene.crates ?? [])
      if (index !== null) crateAt(index, board.looks[board.cells[home]].crate);

    const disc = (across: number, down: number, radius: number, colour: string, text: string) => {
      pen.beginPath();
      pen.arc(across, down, radius, 0, 2 * Math.PI);
      Object.assign(pen, {
        fillStyle: colour,
        strokeStyle: theme.floor,
        lineWidth: radius / 4,
        font: `700 ${1.25 * radius}px system-ui, sans-serif`,
      });
      pen.stroke();
      pen.fill();
      pen.fillStyle = theme.floor;
      pen.fillText(text, across, down + radius / 12, 1.7 * radius);
    };
    for (const [index, label] of side >= 14 ? (scene.labels ?? []) : [])
      disc(x(index) + 0.33 * side, y(index) - 0.33 * side, Math.max(6, 0.19 * side), theme.ink, label);
    scene.walkers?.forEach((index, walker, all) =>
      disc(
        x(index),
        y(index),
        Math.max(5, 0.33 * side),
        scene.isTrap ? theme.error : walker === (scene.chosenWalker ?? walker) ? theme.route : theme.faint,
        all.length > 1 ? String(walker + 1) : "@",
      ),
    );
    const last = scene.isTrap && !scene.walkers ? scene.trail?.at(-1) : undefined;
    if (last)
      disc(x(last.to) + 0.33 * side, y(last.to) + 0.33 * side, Math.max(6, 0.24 * side), theme.error, "✕");

    const outline = (index: number, colour: string, reach: number) => {
      for (const [strokeStyle, share] of [
        [theme.floor, 4],
        [colour, 8],
      ] as const) {
        Object.assign(pen, { strokeStyle, lineWidth: Math.max(reach, 12) * (1.3 / share) });
        pen.strokeRect(x(index) - reach, y(index) - reach, 2 * reach, 2 * reach);
      }
    };
    for (const index of marks) outline(index, theme.error, Math.max(8, 0.58 * side));
    if (cursor !== null) outline(cursor, theme.accent, Math.max(3, 0.5 * side));
    Object.assign(pen, {
      textAlign: "left",
      font: `600 ${Math.max(12, side / 2)}px system-ui, sans-serif`,
      fillStyle: theme.ink,
      strokeStyle: theme.floor,
      lineWidth: 4,
    });
    for (const level of board.levels.length > 1 ? board.levels : []) {
      pen.strokeText(level.name, left + level.x * side + 6, top + level.y * side + Math.max(12, side / 2));
      pen.fillText(level.name, left + level.x * side + 6, top + level.y * side + Math.max(12, side / 2));
    }
  }

  /** Changes one cell, without the cost of a new image of them all. */
  setCell(index: number, look: number) {
    const { cells, looks, width } = this.board;
    cells[index] = look;
    for (const [hasThings, image] of this.grounds) {
      const fillStyle = this.colourOf(looks[look], hasThings);
      Object.assign(image.getContext("2d")!, { fillStyle }).fillRect(
        index % width,
        Math.floor(index / width),
        1,
        1,
      );
    }
  }

  private newLook(pen: Pen, look: Look, x: number, y: number, side: number) {
    pen.save();
    pen.setTransform(side / 100, 0, 0, side / 100, x, y);
    pen.fillStyle = groundColour(look, this.theme);
    pen.fillRect(-49, -49, 99, 99);
    if (side >= leastSprite) drawLook(pen, look, this.theme);
    pen.restore();
  }

  private colourOf(look: Grid["looks"][number], hasThings: boolean) {
    return (hasThings && isThing(look) ? thingColour : groundColour)(look, this.theme);
  }

  /** A pixel a cell. */
  private image(colours: string[], colourAt: (index: number) => number) {
    const { width, height } = this.board;
    const swatches = new OffscreenCanvas(colours.length, 1).getContext("2d", { willReadFrequently: true })!;
    colours.forEach((fillStyle, number) => Object.assign(swatches, { fillStyle }).fillRect(number, 0, 1, 1));
    const words = new Uint32Array(swatches.getImageData(0, 0, colours.length, 1).data.buffer);
    const pixels = new Uint32Array(width * height);
    for (let index = 0; index < pixels.length; ++index) pixels[index] = words[colourAt(index)];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas
      .getContext("2d")!
      .putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
    return canvas;
  }

  private ground(hasThings: boolean) {
    const { looks, cells } = this.board;
    const colours = () => looks.map((look) => this.colourOf(look, hasThings));
    const image = this.grounds.get(hasThings) ?? this.image(colours(), (index) => cells[index]);
    this.grounds.set(hasThings, image);
    return image;
  }

  private wave(wave: NonNullable<Scene["wave"]>) {
    if (this.waveImage?.wave !== wave) {
      const shades = Array.from({ length: 32 }, (_, shade) => `hsl(${50 + shade * 7} 75% 55% / 0.5)`);
      const shadeAt = (index: number) => {
        const steps = wave.steps[index];
        return steps < 0 || steps > wave.upTo
          ? 32
          : steps === wave.upTo
            ? 33
            : Math.floor((31 * steps) / Math.max(1, wave.most));
      };
      this.waveImage = { wave, image: this.image([...shades, "transparent", "#ff8a3d"], shadeAt) };
    }
    return this.waveImage.image;
  }

  private inView({ width, height }: HTMLCanvasElement, { left, top, side }: Camera) {
    const span = (from: number, size: number, cells: number) => [
      Math.max(0, Math.floor(-from / side)),
      Math.min(cells, Math.ceil((size - from) / side)),
    ];
    return [...span(left, width, this.board.width), ...span(top, height, this.board.height)];
  }

  private rule(pen: Pen, camera: Camera) {
    const { left, top, side } = camera;
    const [west, east, north, south] = this.inView(pen.canvas, camera);
    pen.fillStyle = "#8882";
    for (let x = west + 1; x < east; ++x)
      pen.fillRect(Math.round(left + x * side), top + north * side, 1, (south - north) * side);
    for (let y = north + 1; y < south; ++y)
      pen.fillRect(left + west * side, Math.round(top + y * side), (east - west) * side, 1);
  }

  /** Ground goes under a route, and things over it. */
  private things(pen: Pen, camera: Camera, scene: Scene, isOver: boolean) {
    const { looks, cells, width } = this.board;
    const { left, top, side } = camera;
    if (this.spriteSide !== Math.ceil(side)) this.sprites.clear();
    this.spriteSide = Math.ceil(side);
    const isDrawn = looks.map((look) => !isPlain(look) && (isThing(look) || hasLabel(look)) === isOver);
    const wave = !isOver && side >= 22 ? scene.wave : undefined;
    Object.assign(pen, { font: `${0.38 * side}px system-ui, sans-serif`, fillStyle: this.theme.ink });
    const [west, east, north, south] = this.inView(pen.canvas, camera);
    for (let y = north; y < south; ++y) {
      for (let x = west, index = y * width + west; x < east; ++x, ++index) {
        if (wave && wave.steps[index] >= 0 && wave.steps[index] <= wave.upTo && !isThing(looks[cells[index]]))
          pen.fillText(
            String(wave.steps[index]),
            left + (x + 0.5) * side,
            top + (y + 0.52) * side,
            0.9 * side,
          );
        if (!isDrawn[cells[index]] || scene.crumbled?.has(index) || scene.become?.has(index)) continue;
        const isChanged = scene.changed?.has(index) ?? false;
        const key = 4 * cells[index] + 2 * Number(!scene.crates) + Number(isChanged);
        const look = looks[cells[index]];
        const sprite =
          this.sprites.get(key) ??
          spriteOf(scene.crates ? { ...look, crate: null } : look, this.theme, this.spriteSide, isChanged);
        this.sprites.set(key, sprite);
        pen.drawImage(sprite, Math.round(left + x * side), Math.round(top + y * side));
      }
    }
  }

  /** Each step keeps to its right, so that the way back shows beside the way there. */
  private trail(
    pen: Pen,
    steps: Step[],
    colour: string,
    side: number,
    x: (index: number) => number,
    y: (index: number) => number,
  ) {
    const [line, jumps, arrows] = [new Path2D(), new Path2D(), new Path2D()];
    const heading = (step?: Step) =>
      step && step.motion !== "jump"
        ? [Math.sign(x(step.to) - x(step.from)), Math.sign(y(step.to) - y(step.from))]
        : [0, 0];
    const joins = (first?: Step, second?: Step) =>
      first?.to === second?.from && first?.motion !== "jump" && second?.motion !== "jump";
    const lane = 0.13 * side;
    const isSeen = (index: number) =>
      x(index) > -side &&
      y(index) > -side &&
      x(index) < pen.canvas.width + side &&
      y(index) < pen.canvas.height + side;
    let isDown = false;
    steps.forEach((step, number) => {
      const [before, after] = [steps[number - 1], steps[number + 1]];
      if (step.motion === "jump") {
        const [across, down] = [x(step.to) - x(step.from), y(step.to) - y(step.from)];
        jumps.moveTo(x(step.from), y(step.from));
        jumps.quadraticCurveTo(
          x(step.from) + across / 2 + down / 5,
          y(step.from) + down / 2 - across / 5,
          x(step.to),
          y(step.to),
        );
      }
      if (step.motion === "wait") {
        arrows.moveTo(x(step.to), y(step.to));
        arrows.arc(x(step.to), y(step.to), 0.17 * side, 0, 2 * Math.PI);
      }
      if (step.motion === "jump" || step.motion === "wait" || !isSeen(step.from))
        return void (isDown = false);
      const [across, down] = heading(step);
      const corner = (index: number, other: Step | undefined): [number, number] => {
        const [otherAcross, otherDown] = heading(other);
        return [
          x(index) - lane * (down || (across ? otherDown : 0)),
          y(index) + lane * (across || (down ? otherAcross : 0)),
        ];
      };
      const [fromX, fromY] = corner(step.from, joins(before, step) ? before : undefined);
      const [toX, toY] = corner(step.to, joins(step, after) ? after : undefined);
      if (isDown && joins(before, step)) line.lineTo(fromX, fromY);
      else line.moveTo(fromX, fromY);
      line.lineTo(toX, toY);
      isDown = true;
      if (side < 16 || number % 3 !== 1) return;
      const [middleX, middleY, size] = [(fromX + toX) / 2, (fromY + toY) / 2, 0.13 * side];
      arrows.moveTo(middleX + across * size, middleY + down * size);
      for (const way of [1, -1])
        arrows.lineTo(middleX + (way * down - across) * size, middleY + (way * across - down) * size);
    });
    Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: Math.max(1, 0.085 * side) });
    pen.stroke(line);
    pen.fill(arrows);
    pen.setLineDash([0.1 * side + 1, 0.22 * side + 3]);
    pen.stroke(jumps);
    pen.setLineDash([]);
  }
}
