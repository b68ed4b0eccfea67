// Routes, traps and the teaching methods, as animations.
import type { Method, Replay, View, Waves } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { counted, element, messageOf, onClick } from "./dom.js";
import { Runner, Stopped } from "./runner.js";
import { type Scene, sceneAfter, variablesAfter, wholeRoute } from "./scene.js";
import type { BoardView } from "./view.js";

interface Film {
  length: number;
  at(time: number): { scene: Scene; caption: string };
}

const still = (caption: string): Film => ({ length: 0, at: () => ({ scene: {}, caption }) });

/** The waves spread one after another. The film ends on the route that they find, if there is one. */
function filmOfWaves(all: Waves[], route?: Replay): Film {
  let length = -1;
  const parts = all.flatMap(({ title, steps }) => {
    const reached = steps.filter((value) => value >= 0);
    if (reached.length === 0) return [];
    const [least, most] = [
      reached.reduce((a, b) => Math.min(a, b)),
      reached.reduce((a, b) => Math.max(a, b)),
    ];
    length += most - least + 1;
    return [{ title, steps, most, end: length }];
  });
  return {
    length: length + 1,
    at(time) {
      if (time > length)
        return {
          scene: route ? wholeRoute(route) : {},
          caption: route ? `the route: ${counted(route.cost, "step")}` : "no route",
        };
      const { title, steps, most, end } = parts.find((part) => time <= part.end)!;
      const upTo = most - (end - time);
      return { scene: { wave: { steps, upTo, most } }, caption: `${title}: ${counted(upTo, "step")}` };
    },
  };
}

export class Watch {
  private readonly runner = new Runner();
  private analysis: Analysis | null = null;
  /** What the film was made from. */
  private sources: unknown[] = [];
  private film = still("");
  private time = 0;
  private timer = 0;
  private readonly choice = element<HTMLSelectElement>("show");
  private readonly slider = element<HTMLInputElement>("time");

  constructor(private readonly view: BoardView) {
    this.choice.onchange = () => this.load(true);
    this.slider.oninput = () => this.pauseAt(Number(this.slider.value));
    onClick("back", () => this.pauseAt(this.time - 1));
    onClick("forth", () => this.pauseAt(this.time === this.film.length ? 0 : this.time + 1));
    onClick("run", () => (this.timer ? this.pauseAt(this.time) : this.run()));
    view.canvas.addEventListener("keydown", (event) => {
      const button = { ArrowLeft: "back", ArrowRight: "forth", " ": "run" }[event.key];
      if (!button || event.shiftKey || element("tools-watch").hidden) return;
      event.preventDefault();
      element(button).click();
    });
  }

  /** As the library draws it. */
  get picture(): [View, Method] {
    const { value } = this.choice;
    return value === "trap"
      ? ["softlock", "auto"]
      : value === "route" || value === "maze"
        ? [value, "auto"]
        : ["distance", value as Method];
  }

  /** With no analysis, the board is another mode's. It is shown while painting too, so that the route follows the brush. */
  show(analysis: Analysis | null) {
    const sources = [analysis, analysis?.grid, analysis?.route, analysis?.trap, analysis?.phase === "done"];
    if (sources.every((source, index) => source === this.sources[index])) return;
    [this.analysis, this.sources] = [analysis, sources];
    // Once a trap is mended, there is a route to look at again.
    if (analysis?.phase === "done" && analysis.grid && !analysis.trap && this.choice.value === "trap")
      this.choice.value = "route";
    this.load();
  }

  choose(name: string) {
    this.choice.value = name;
    this.load();
  }

  private load(runs = false) {
    const { analysis, runner } = this;
    runner.cancel();
    const { value } = this.choice;
    const begin = (film: Film) => {
      this.film = film;
      this.slider.max = String(film.length);
      for (const id of ["back", "run", "forth", "time"])
        element<HTMLButtonElement>(id).disabled = film.length === 0;
      this.pauseAt(film.length);
      if (runs && !matchMedia("(prefers-reduced-motion)").matches) this.run();
    };
    const board = analysis?.grid;
    if (!board || value === "maze") return begin(still(""));
    if (value === "route" || value === "trap") {
      const replay = analysis[value];
      if (!replay) return begin(still(analysis.phase === "done" ? `There is no ${value} to show.` : ""));
      const length = replay.steps.length;
      const sceneAt = (time: number) =>
        time === length ? wholeRoute(replay) : sceneAfter(board, replay, time);
      return begin({
        length,
        at: (time) => ({
          scene: { ...sceneAt(time), isTrap: value === "trap" },
          caption: [
            `step ${replay.steps[time - 1]?.cost ?? 0} of ${replay.cost}`,
            variablesAfter(board, replay, time),
          ]
            .filter(Boolean)
            .join("; "),
        }),
      });
    }
    begin(still(""));
    if (analysis.phase !== "done") return;
    runner.run(async () => {
      await runner.read(analysis.work);
      try {
        begin(filmOfWaves(await runner.ask("waves", analysis.index, value as Method), analysis.route));
      } catch (error) {
        // The library advises the method 'auto', which is the shortest route here.
        if (!(error instanceof Stopped)) begin(still(messageOf(error).replace(/; use 'auto'$/, "")));
      }
    });
  }

  private run() {
    const { length } = this.film;
    const rate = Math.max(7, length / 12);
    const [from, began] = [this.time === length ? 0 : this.time, performance.now()];
    const tick = () => {
      const time = Math.min(length, from + Math.floor(((performance.now() - began) / 1000) * rate));
      if (time === length) return this.pauseAt(length);
      if (time !== this.time) this.seek(time);
      this.timer = requestAnimationFrame(tick);
    };
    element("run").textContent = "Pause";
    tick();
  }

  private pauseAt(time: number) {
    cancelAnimationFrame(this.timer);
    this.timer = 0;
    element("run").textContent = "Animate";
    this.seek(Math.min(Math.max(time, 0), this.film.length));
  }

  private seek(time: number) {
    const { scene, caption } = this.film.at((this.time = time));
    this.slider.value = String(time);
    Object.assign(element("clock"), { textContent: caption, title: caption });
    if (!this.analysis) return;
    const walker = scene.walkers?.[scene.trail?.at(-1)?.walker ?? 0];
    if (walker !== undefined) this.view.reveal(walker);
    this.view.show(scene);
  }
}
