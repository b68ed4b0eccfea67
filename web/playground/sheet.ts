import type { Look } from "../src/types.js";
import type { Grid } from "./level.js";

export interface Brush {
  symbol: string;
  look: Look;
}

interface Size {
  width: number;
  height: number;
}

/** A stretch of a text that may be a row of a maze: a line, or a string of a JSON array. */
interface Row {
  start: number;
  text: string;
  line: number;
}

const unknownLook: Look = {
  role: "floor",
  kind: "?",
  spent: false,
  link: "",
  needs: 1,
  worth: 1,
  solid: false,
  open: false,
  gate: null,
  forced: true,
  cost: 1,
  enter: "UDLR",
  leave: "UDLR",
  slippery: false,
  crumbles: false,
  script: null,
  plate: false,
  wires: [],
  crate: null,
  target: null,
};

function rowsIn(text: string): Row[] {
  const isJson = /^[^"]{0,40}\[\s*"/.test(text);
  const rows: Row[] = [];
  let line = 1;
  for (const { 0: found, index } of text.matchAll(
    isJson ? /\n|(?<=[[,]\s*")[^"\n]+/g : /\n|[^\r\n\ufeff]+/g,
  )) {
    if (found === "\n") ++line;
    else rows.push({ start: index, text: found, line });
  }
  return rows;
}

/** Splitting a string is slow, and needed only where some character takes two units. */
const symbolsOf = (text: string) => (/[\ud800-\udfff]/.test(text) ? Array.from(text) : text);

/** A text with the rows of one maze picked out, so that painting leaves the rest as it was typed. */
export class Sheet {
  private constructor(
    private readonly original: string,
    private readonly rows: readonly Row[],
    private readonly painted: string[],
  ) {}

  /**
   * The maze that holds a line of the text, or else the first that begins after it. Its rows are found by their
   * lengths, so a stray symbol does not cut it short. Null if there is none, or none of the given size.
   */
  static at(text: string, line: number, brushes: Brush[], size?: Size): Sheet | null {
    const known = new Set(brushes.map(({ symbol }) => symbol));
    const looksLikeRow = ({ text }: Row) => {
      const sample = Array.from(text.slice(0, 64));
      return (
        !/^\s*\d+(\s+\d+)+\s*$/.test(text) &&
        2 * sample.filter((one) => known.has(one)).length >= sample.length
      );
    };
    // Sokoban's rows leave out the floor that ends them.
    const isRagged = known.has(" ") && brushes.some(({ look }) => look.crate);
    const blocks: Row[][] = [[]];
    for (const row of rowsIn(text)) {
      const block = blocks.at(-1)!;
      const goesOn =
        looksLikeRow(row) &&
        block.length !== size?.height &&
        (block.length === 0 ||
          (isRagged
            ? block.at(-1)!.line + 1 === row.line
            : symbolsOf(block[0].text).length === symbolsOf(row.text).length));
      if (!goesOn && block.length > 0 && block.at(-1)!.line >= line) break;
      if (!goesOn) blocks.push([]);
      if (looksLikeRow(row)) blocks.at(-1)!.push(row);
    }
    const rows = blocks.at(-1)!;
    const width = isRagged ? Math.max(0, ...rows.map((row) => row.text.length)) : 0;
    const sheet =
      rows.length > 0 && rows.at(-1)!.line >= line
        ? new Sheet(
            text,
            rows,
            rows.map((row) => row.text.padEnd(width)),
          )
        : null;
    return sheet && (!size || (sheet.width === size.width && sheet.height === size.height)) ? sheet : null;
  }

  get width() {
    return symbolsOf(this.painted[0]).length;
  }

  get height() {
    return this.painted.length;
  }

  get text() {
    const ends = this.rows.map(({ start, text }) => start + text.length);
    return (
      this.rows
        .map(({ start }, y) => this.original.slice(ends[y - 1] ?? 0, start) + this.painted[y])
        .join("") + this.original.slice(ends.at(-1))
    );
  }

  symbolAt(index: number): string {
    return symbolsOf(this.painted[Math.floor(index / this.width)])[index % this.width];
  }

  cellsOf(symbol: string): number[] {
    return this.painted.flatMap((row, y) =>
      row.includes(symbol)
        ? Array.from(row).flatMap((one, x) => (one === symbol ? [y * this.width + x] : []))
        : [],
    );
  }

  paint(index: number, symbol: string) {
    const y = Math.floor(index / this.width);
    const row = Array.from(this.painted[y]);
    row[index % this.width] = symbol;
    this.painted[y] = row.join("");
  }

  /** As the brushes alone show it. Its looks are theirs, and then one for any other symbol. */
  grid(brushes: Brush[]): Grid {
    const { width, height } = this;
    const numbers = new Map(brushes.map(({ symbol }, number) => [symbol, number]));
    const cells = new Uint32Array(width * height);
    let index = 0;
    for (const row of this.painted)
      for (const symbol of row) cells[index++] = numbers.get(symbol) ?? brushes.length;
    return {
      width,
      height,
      looks: [...brushes.map(({ look }) => look), unknownLook],
      cells,
      doors: [],
      levels: [],
      rules: { variables: {}, named: {}, wait: false, moves: 4 },
    };
  }
}
