// Turns strokes on the board into edits of the open level's text.
import type { Repair } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { Palette } from "./brushes.js";
import type { Session } from "./session.js";
import { Sheet } from "./sheet.js";
import type { BoardView, StrokeListener } from "./view.js";
import { mazeText, withFile } from "./work.js";

/** On a larger board the text is written only when the stroke ends, since each edit costs time for every cell. */
const mostCellsLive = 40_000;

interface Stroke {
  sheet: Sheet;
  /** What the start covers just now, which comes back when it is dragged on. */
  beneath?: { cell: number; symbol: string };
}

export class Painting implements StrokeListener {
  readonly palette = new Palette();
  /** Where the open level is in its file. It stays while painting leaves the level unreadable. */
  private place: { line: number; size?: { width: number; height: number } } | null = null;
  private stroke: Stroke | null = null;

  constructor(
    private readonly session: Session,
    private readonly view: BoardView,
  ) {}

  get isInStroke() {
    return this.stroke !== null;
  }

  /** For another level altogether. */
  forget(keepsBrushes: boolean) {
    this.place = this.stroke = null;
    if (!keepsBrushes) this.palette.set([]);
  }

  /** While the legend or the text is broken, the last good brushes stay. */
  showAnalysis({ levels, index, brushes, fault }: Analysis) {
    if (brushes) this.palette.set(brushes);
    const facts = levels.at(index)?.facts;
    if (facts) this.place = { line: facts.line, size: facts };
    else if (fault && fault.file !== null)
      this.place = { ...this.place, line: fault.line || (this.place?.line ?? 0) };
  }

  /** The open level's rows, as the text has them now. */
  sheet(): Sheet | null {
    const text = mazeText(this.session.work);
    return text === null || !this.place
      ? null
      : Sheet.at(text, this.place.line, this.palette.brushes, this.place.size);
  }

  /** The open level's rows with a repair made, if they can be painted. */
  repaired({ rows }: Repair): Sheet | null {
    const sheet = this.sheet();
    if (!sheet || !rows || rows.length !== sheet.height) return null;
    rows.forEach((row, y) =>
      Array.from(row).forEach((symbol, x) => {
        if (sheet.symbolAt(y * sheet.width + x) !== symbol) sheet.paint(y * sheet.width + x, symbol);
      }),
    );
    return sheet;
  }

  onStroke(cells: number[], isAdding: boolean) {
    const { brush, brushes } = this.palette;
    if (!this.stroke) {
      const sheet = this.sheet();
      if (!sheet || sheet.width !== this.view.board?.width || sheet.height !== this.view.board.height) return;
      this.stroke = { sheet };
      this.view.setBoard(sheet.grid(brushes));
      this.view.show({});
    }
    const { stroke } = this;
    const { sheet } = stroke;
    if (!brush || cells.length === 0) return;
    const put = (cell: number, symbol: string) => {
      sheet.paint(cell, symbol);
      const look = brushes.findIndex((one) => one.symbol === symbol);
      this.view.setCell(cell, look < 0 ? brushes.length : look);
    };
    if (brush.look.role === "start") {
      // A start that is moved leaves its target behind.
      const starts = brushes.filter(
        (one) => one === brush || (one.look.role === "start" && one.look.target !== brush.look.target),
      );
      if (stroke.beneath) put(stroke.beneath.cell, stroke.beneath.symbol);
      else
        for (const start of isAdding ? [] : starts) {
          const floor = brushes.find(
            ({ look }) => look.role === "floor" && !look.crate && look.target === start.look.target,
          );
          if (floor) for (const cell of sheet.cellsOf(start.symbol)) put(cell, floor.symbol);
        }
      stroke.beneath = { cell: cells[0], symbol: sheet.symbolAt(cells[0]) };
      cells = cells.slice(0, 1);
    }
    for (const cell of cells) if (sheet.symbolAt(cell) !== brush.symbol) put(cell, brush.symbol);
    if (sheet.width * sheet.height <= mostCellsLive) this.write(stroke);
  }

  onStrokeEnd() {
    const { stroke } = this;
    this.stroke = null;
    if (stroke && !this.write(stroke)) this.session.onChange();
  }

  /** False if the text is so already. */
  private write(stroke: Stroke) {
    const { work } = this.session;
    const { text } = stroke.sheet;
    if (text === work.files[work.file]) return false;
    this.session.edit(withFile(work, work.file, text), stroke);
    return true;
  }
}
