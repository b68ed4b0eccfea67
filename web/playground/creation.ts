// The dialog that makes a new maze.
import { element, messageOf, onClick } from "./dom.js";
import { mechanics } from "./gallery.js";
import { Runner, Stopped } from "./runner.js";
import { textWork, type Work } from "./work.js";

const largestWithEverything = 2500;

function emptyRoom(columns: number, rows: number) {
  const wall = "#".repeat(columns);
  const lines = Array.from({ length: rows }, (_, y) =>
    Array.from(y % (rows - 1) === 0 ? wall : `#${".".repeat(columns - 2)}#`),
  );
  lines[1][1] = "@";
  lines[rows - 2][columns - 2] = "$";
  return lines.map((line) => `${line.join("")}\n`).join("");
}

/**
 * The generator strews ice and crumbling floor by the cell. In a large labyrinth some of that nearly always cuts the
 * only way, and in a large dungeon it makes the search very long. So those get only the other mechanics.
 */
function legendFor(family: string, cells: number) {
  const isCrowded = cells > largestWithEverything && ["maze", "dungeon"].includes(family);
  return isCrowded ? mechanics.replaceAll(/^.*(slippery|crumbles).*\n/gm, "") : mechanics;
}

export function bindCreation(onCreated: (work: Work) => void) {
  const dialog = element<HTMLDialogElement>("creation");
  const [family, status] = [element<HTMLSelectElement>("family"), element("creating")];
  const runner = new Runner();
  const say = (text: string, isBusy = false) => {
    status.textContent = text;
    element<HTMLButtonElement>("create").disabled = isBusy;
  };
  onClick("new", () => {
    say("");
    dialog.showModal();
  });
  dialog.onclose = () => runner.stop();
  dialog.onsubmit = (event) => {
    if (event.submitter?.id !== "create") return;
    event.preventDefault();
    const [columns, rows] = ["columns", "rows"].map((id) => element<HTMLInputElement>(id).valueAsNumber);
    const recipe = {
      legend: legendFor(family.value, rows * columns),
      family: family.value,
      rows,
      columns,
      solvable: true,
    };
    say("Making a maze that can be finished…", true);
    runner.run(async () => {
      try {
        const text = recipe.family
          ? await runner.ask("generate", { ...recipe, seed: Math.floor(Math.random() * 1e9) })
          : emptyRoom(columns, rows);
        dialog.close();
        onCreated(textWork(`${family.selectedOptions[0].dataset.name} ${columns}x${rows}`, text, mechanics));
      } catch (error) {
        if (!(error instanceof Stopped)) say(messageOf(error));
      }
    });
  };
}
