import castle from "../../examples/castle.txt";
import costs from "../../examples/mechanics/costs.txt";
import crumbling from "../../examples/mechanics/crumbling.txt";
import door from "../../examples/door.txt";
import escape from "../../examples/escape.txt";
import ice from "../../examples/mechanics/ice.txt";
import ledges from "../../examples/mechanics/ledges.txt";
import locks from "../../examples/mechanics/locks.txt";
import portals from "../../examples/mechanics/portals.txt";
import switches from "../../examples/mechanics/switches.txt";
import tower from "../../examples/tower.txt";
import vault from "../../examples/vault.txt";
import crypt from "../../examples/levels/crypt.tmx";
import dungeon from "../../examples/levels/dungeon.toml";
import mechanics from "../../examples/mechanics.toml";
import ownRules from "../../examples/own-rules.toml";
import volcano from "../../examples/volcano.txt";
import cratesLegend from "../../examples/crates.toml";
import warehouse from "../../examples/warehouse.txt";
import sokoban from "../../examples/sokoban.txt";
import tileset from "dungeon-tileset";
import { element, make } from "./dom.js";
import { Painter } from "./painter.js";
import { Runner } from "./runner.js";
import { readTheme } from "./sprites.js";
import { textWork, type Work } from "./work.js";

export { mechanics };

export const examples: { about: string; work: Work }[] = [
  { about: "Keys, a switch, ice and stairs together", work: textWork("Castle", castle, mechanics) },
  { about: "The first contest problem", work: textWork("A key and a door", door) },
  { about: "The second: any key opens the exit", work: { ...textWork("Escape", escape), level: 1 } },
  { about: "Collect all sixteen, in the best order", work: textWork("Many keys", vault) },
  { about: "A ledge that strands the player", work: textWork("A soft-lock", tower, mechanics) },
  { about: "Gates that open and shut", work: textWork("Switches", switches, mechanics) },
  { about: "Stairs, a teleport and a hole", work: textWork("Portals", portals, mechanics) },
  { about: "Cells that are crossed one way", work: textWork("Ledges", ledges, mechanics) },
  { about: "A slide ends at a wall", work: textWork("Ice", ice, mechanics) },
  { about: "No cell twice", work: textWork("Crumbling floor", crumbling, mechanics) },
  { about: "Round the mud, or through it", work: textWork("Costs", costs, mechanics) },
  { about: "Keys that are used up, or needed twice", work: textWork("Counted locks", locks, mechanics) },
  {
    about: "Coats, spikes, lava and a belt, all from a legend",
    work: textWork("Rules of your own", volcano, ownRules),
  },
  { about: "A plate, a moat, and crates for both", work: textWork("Crates", warehouse, cratesLegend) },
  { about: "A crate on each target", work: textWork("Sokoban", sokoban) },
  {
    about: "An iron key can be wasted",
    work: {
      name: "A Tiled map",
      file: "crypt.tmx",
      files: { "crypt.tmx": crypt, "dungeon.tsx": tileset },
      format: "legend",
      legend: dungeon,
      level: 0,
    },
  },
];

const runner = new Runner();

export function showGallery(onChoice: (work: Work) => void) {
  const pictures = examples.map(() => make("canvas", { width: 300, height: 168 }));
  element("cards").replaceChildren(
    ...examples.map(({ about, work }, number) =>
      make(
        "button",
        { onclick: () => onChoice(work) },
        pictures[number],
        make("b", {}, work.name),
        make("span", {}, about),
      ),
    ),
  );
  element<HTMLDialogElement>("gallery").showModal();
  runner.run(async () => {
    for (const [number, canvas] of pictures.entries()) {
      const { work } = examples[number];
      await runner.read(work);
      const board = (await runner.ask("grid", work.level))!;
      const side = Math.floor(Math.min(canvas.width / board.width, canvas.height / board.height));
      const camera = {
        side,
        left: Math.round((canvas.width - side * board.width) / 2),
        top: Math.round((canvas.height - side * board.height) / 2),
      };
      new Painter(board, readTheme()).paint(canvas.getContext("2d")!, camera);
    }
  });
}
