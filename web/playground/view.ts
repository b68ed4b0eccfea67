// The canvas: panning, zooming and pointing, by mouse, touch and keyboard.
import { element, onClick } from "./dom.js";
import type { Grid } from "./level.js";
import { type Camera, Painter } from "./painter.js";
import type { Scene } from "./scene.js";
import { nameOf, readTheme } from "./sprites.js";

export const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface StrokeListener {
  /** The cells that the pointer has crossed since the last call, the latest first. */
  onStroke(cells: number[], isAdding: boolean): void;
  onStrokeEnd(): void;
}

/** A finding is shown with cells of at least this many pixels. */
const leastSideForFinding = 20;

export class BoardView {
  /** While this is set, a stroke paints and does not pan. */
  strokeListener: StrokeListener | null = null;
  /** Hears of a click that did not pan. */
  onTap: ((cell: number) => void) | null = null;
  readonly canvas = element<HTMLCanvasElement>("board");
  private painter: Painter | null = null;
  private previewer: Painter | null = null;
  private scene: Scene = {};
  private marks: number[] = [];
  private cursor: number | null = null;
  private camera: Camera = { left: 0, top: 0, side: 1 };
  private isFitted = true;
  private isDue = false;
  private readonly pointers = new Map<number, [number, number]>();
  private isInStroke = false;
  private travelled = 0;

  constructor() {
    const { canvas } = this;
    new ResizeObserver(() => this.resize()).observe(canvas);
    onClick("fit", () => this.fit());
    onClick("zoom-in", () => this.zoom(1.4));
    onClick("zoom-out", () => this.zoom(1 / 1.4));
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => this.pointerDown(event);
    canvas.onpointermove = (event) => this.pointerMove(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.pointerUp(event);
    canvas.onpointerleave = () => this.point(null);
    canvas.addEventListener("keydown", (event) => this.keyDown(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.placeOf(event));
    });
  }

  get board() {
    return this.painter?.board ?? null;
  }

  setBoard(board: Grid | null) {
    const isResized = board?.width !== this.board?.width || board?.height !== this.board?.height;
    this.painter = board && new Painter(board, readTheme());
    if (isResized) this.cursor = null;
    if (isResized) this.fit();
    this.redraw();
  }

  /** Shows another board of the same size in the place of this one and its scene, until it is given null. */
  preview(board: Grid | null) {
    this.previewer = board && new Painter(board, readTheme());
    this.redraw();
  }

  setCell(index: number, look: number) {
    this.painter?.setCell(index, look);
    this.redraw();
  }

  show(scene: Scene) {
    this.scene = scene;
    this.redraw();
  }

  mark(cells: number[]) {
    this.marks = cells;
    const factor = (leastSideForFinding * devicePixelRatio) / this.camera.side;
    if (cells.length > 0 && factor > 1.5) this.zoom(factor);
    if (cells.length > 0) this.reveal(cells[0]);
    this.redraw();
  }

  /** Brings a cell to the middle, if it is not well in view. */
  reveal(index: number) {
    if (!this.board || this.isFitted) return;
    const { camera, canvas, board } = this;
    const [x, y] = [
      ((index % board.width) + 0.5) * camera.side,
      (Math.floor(index / board.width) + 0.5) * camera.side,
    ];
    if (Math.abs(camera.left + x - canvas.width / 2) > canvas.width / 2 - camera.side)
      camera.left = canvas.width / 2 - x;
    if (Math.abs(camera.top + y - canvas.height / 2) > canvas.height / 2 - camera.side)
      camera.top = canvas.height / 2 - y;
  }

  fit() {
    const { canvas, board } = this;
    if (!board) return;
    const margin = 24 * devicePixelRatio;
    const side = Math.min(
      (canvas.width - margin) / board.width,
      (canvas.height - margin) / board.height,
      72 * devicePixelRatio,
    );
    const whole = side > 4 ? Math.floor(side) : Math.max(side, 0.01);
    this.camera = {
      side: whole,
      left: Math.round((canvas.width - whole * board.width) / 2),
      top: Math.round((canvas.height - whole * board.height) / 2),
    };
    this.isFitted = true;
    this.redraw();
  }

  private redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      const pen = this.canvas.getContext("2d")!;
      if (this.previewer) this.previewer.paint(pen, this.camera, {}, this.marks);
      else if (this.painter)
        this.painter.paint(pen, this.camera, this.scene, this.marks, this.strokeListener && this.cursor);
      else pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    });
  }

  private resize() {
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (this.isFitted) this.fit();
    this.redraw();
  }

  private zoom(factor: number, [x, y] = [this.canvas.width / 2, this.canvas.height / 2]) {
    const { left, top, side } = this.camera;
    const ratio = Math.min(Math.max(side * factor, 0.1), 160 * devicePixelRatio) / side;
    this.camera = { side: side * ratio, left: x - (x - left) * ratio, top: y - (y - top) * ratio };
    this.pan(0, 0);
  }

  private pan(across: number, down: number) {
    this.camera.left += across;
    this.camera.top += down;
    this.isFitted = false;
    this.redraw();
  }

  private placeOf(event: MouseEvent): [number, number] {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
  }

  private cellAt([across, down]: [number, number]): number | null {
    const { board, camera } = this;
    const [x, y] = [
      Math.floor((across - camera.left) / camera.side),
      Math.floor((down - camera.top) / camera.side),
    ];
    return board && x >= 0 && y >= 0 && x < board.width && y < board.height ? y * board.width + x : null;
  }

  private point(index: number | null) {
    const { board } = this;
    if (index === this.cursor) return;
    this.cursor = index;
    const place =
      board && index !== null && board.levels.length < 2
        ? `(${index % board.width}, ${Math.floor(index / board.width)}) `
        : "";
    element("pointed").textContent =
      board && index !== null ? place + nameOf(board.looks[board.cells[index]]) : "";
    if (this.strokeListener) this.redraw();
  }

  private pointerDown(event: PointerEvent) {
    this.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.placeOf(event));
    this.endStroke();
    this.isInStroke = this.strokeListener !== null && event.button === 0 && this.pointers.size === 1;
    this.travelled = 0;
    this.pointerMove(event);
  }

  private pointerUp(event: PointerEvent) {
    const cell = this.cellAt(this.placeOf(event));
    const isTap =
      this.pointers.delete(event.pointerId) &&
      event.type === "pointerup" &&
      this.travelled < 8 * devicePixelRatio;
    if (isTap && cell !== null) this.onTap?.(cell);
    this.endStroke();
  }

  private endStroke() {
    if (this.isInStroke) this.strokeListener?.onStrokeEnd();
    this.isInStroke = false;
  }

  private pointerMove(event: PointerEvent) {
    const [from, to] = [this.pointers.get(event.pointerId), this.placeOf(event)];
    this.point(this.cellAt(to));
    if (!from) return;
    this.pointers.set(event.pointerId, to);
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const other = [...this.pointers.values()].find((place) => place !== to);
    this.travelled += Math.hypot(across, down);
    if (this.isInStroke) {
      const count = Math.ceil((2 * Math.hypot(across, down)) / this.camera.side) || 1;
      const cells = Array.from({ length: count }, (_, i) =>
        this.cellAt([to[0] - (across * i) / count, to[1] - (down * i) / count]),
      );
      this.strokeListener?.onStroke(
        cells.filter((cell) => cell !== null),
        event.shiftKey,
      );
    } else if (other) {
      const apart = ([x, y]: [number, number]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(apart(to) / apart(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
      this.pan(across / 2, down / 2);
    } else if (across !== 0 || down !== 0) {
      this.pan(across, down);
    }
  }

  private keyDown(event: KeyboardEvent) {
    const { board } = this;
    const arrow = arrows[event.key];
    if (!board || event.ctrlKey || event.metaKey || event.altKey) return;
    if (["+", "=", "-"].includes(event.key)) this.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "0") this.fit();
    else if (arrow && event.shiftKey) this.pan(-60 * arrow[0], -60 * arrow[1]);
    else if (arrow && this.strokeListener) {
      const within = (value: number, size: number) => Math.min(Math.max(value, 0), size - 1);
      const at = this.cursor ?? 0;
      this.point(
        within(Math.floor(at / board.width) + arrow[1], board.height) * board.width +
          within((at % board.width) + arrow[0], board.width),
      );
      this.reveal(this.cursor ?? 0);
    } else if ([" ", "Enter"].includes(event.key) && this.strokeListener) {
      this.strokeListener.onStroke([this.cursor ?? 0], event.shiftKey);
      this.strokeListener.onStrokeEnd();
    } else return;
    event.preventDefault();
  }
}
