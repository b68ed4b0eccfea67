// The palette, which has a brush for each symbol of the legend.
import { element, make, press } from "./dom.js";
import type { Brush } from "./sheet.js";
import { nameOf, readTheme, spriteOf } from "./sprites.js";

export class Palette {
  brushes: Brush[] = [];
  private symbol = "";

  get brush(): Brush | undefined {
    return this.brushes.find((brush) => brush.symbol === this.symbol) ?? this.brushes[0];
  }

  set(brushes: Brush[]) {
    // Sokoban has two or three symbols for each thing.
    if (brushes.some(({ look }) => look.crate)) {
      const looks = brushes.map(({ look }) => JSON.stringify(look));
      brushes = brushes.filter((_, number) => looks.indexOf(looks[number]) === number);
    }
    if (JSON.stringify(brushes) === JSON.stringify(this.brushes)) return;
    this.brushes = brushes;
    this.draw();
  }

  draw() {
    const theme = readTheme();
    const buttons = this.brushes.map(({ symbol, look }) => {
      const onclick = () => {
        this.symbol = symbol;
        mark();
      };
      return make(
        "button",
        { title: `The symbol ${symbol}`, onclick },
        spriteOf(look, theme, 48, false, true),
        nameOf(look),
      );
    });
    const mark = () =>
      buttons.forEach((button, number) => press(button, this.brushes[number] === this.brush));
    mark();
    element("tools-paint").replaceChildren(...buttons);
  }
}
