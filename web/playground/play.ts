// The level as a game. The library plays each move, and says what is left.
import type { Replay } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { counted, element, onClick, pushes } from "./dom.js";
import { Runner } from "./runner.js";
import { sceneAfter, startsOf, variablesAfter } from "./scene.js";
import { shownName } from "./sprites.js";
import type { BoardView } from "./view.js";

const letters: Record<string, string> = {
  arrowleft: "L",
  arrowright: "R",
  arrowup: "U",
  arrowdown: "D",
  a: "L",
  d: "R",
  w: "U",
  s: "D",
};

/** These are moves only where the legend has diagonals. They are also a number pad's corners. */
const diagonals: Record<string, string> = { home: "(UL)", pageup: "(UR)", end: "(DL)", pagedown: "(DR)" };

/** What a player has done on one level. It lasts through other modes, searches and edits. */
export class Game {
  moves: string[] = [];
  takenBack: string[] = [];
  walker = 0;
}

/** A move as a route writes it, or a change to the moves so far. */
type Input = string | ((game: Game) => void);

export class Play {
  /** Hears when there is more or less to take back. */
  onChange = () => {};
  /** Moves are played on one worker and judged on another, so that a slow search holds up no key. */
  private readonly forMoves = new Runner();
  private readonly forAdvice = new Runner();
  private analysis: Analysis | null = null;
  private game = new Game();
  private inputs: Input[] = [];
  private replay: Replay | null = null;
  /** A best route that begins with `after`. While the player follows it, nothing is sought. */
  private best: { after: string; route: string; cost: number } | null = null;
  private readonly jumps = element<HTMLSelectElement>("jumps");

  constructor(private readonly view: BoardView) {
    for (const button of document.querySelectorAll<HTMLElement>("[data-move]"))
      button.onclick = () => this.move(button.dataset.move!);
    onClick("take-back", () => this.travel("undo"));
    onClick("restart", () => this.enter((game) => game.takenBack.push(...game.moves.splice(0).reverse())));
    onClick("walker", () => this.chooseNextWalker());
    onClick("jump", () => this.move(`[${this.jumps.value}]`));
    addEventListener("keydown", (event) => this.keyDown(event));
  }

  /** With no analysis, the game is not being played just now. */
  show(game: Game, analysis: Analysis | null) {
    if (game === this.game && analysis === this.analysis) return;
    if (game !== this.game) this.inputs = [];
    [this.game, this.analysis, this.replay, this.best] = [game, analysis, null, null];
    this.forAdvice.cancel();
    this.say("", "info");
    if (analysis) this.advance();
    else this.forMoves.cancel();
  }

  travel(way: "undo" | "redo") {
    this.enter(({ moves, takenBack }) => {
      const [from, to] = way === "undo" ? [moves, takenBack] : [takenBack, moves];
      to.push(...from.splice(-1));
    });
  }

  /** A click on a cell that a portal leads to jumps there. */
  jumpTo(cell: number) {
    const jump = this.ownJumps().find(({ to }) => to === cell);
    if (jump) this.move(`[${jump.number}]`);
  }

  private get walkers() {
    return this.analysis?.grid ? startsOf(this.analysis.grid).length : 1;
  }

  private ownJumps() {
    return this.replay?.allJumps.filter(({ walker }) => walker === this.game.walker) ?? [];
  }

  /** The keys reach the game wherever the focus is, but for where text is typed. */
  private keyDown(event: KeyboardEvent) {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, dialog, .cm-editor");
    const key = event.key.toLowerCase();
    const isPanning = event.shiftKey && key.startsWith("arrow");
    if (
      element("tools-play").hidden ||
      isTyping ||
      isPanning ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    const rules = this.analysis?.grid?.rules;
    const button = { z: "take-back", backspace: "take-back", r: "restart", c: "walker" }[key];
    if (button) element(button).click();
    else if (Object.hasOwn(letters, key)) this.move(letters[key]);
    else if (Object.hasOwn(diagonals, key) && rules?.moves === 8) this.move(diagonals[key]);
    else if (key === "." && rules?.wait) this.move(".");
    else if (/^[1-9]$/.test(key)) this.move(`[${key}]`);
    else return;
    event.preventDefault();
  }

  private chooseNextWalker() {
    this.enter((game) => (game.walker = (game.walker + 1) % this.walkers));
  }

  private move(move: string) {
    this.enter(move);
  }

  private enter(input: Input) {
    this.inputs.push(input);
    this.advance();
  }

  private say(text: string, tone: string) {
    Object.assign(element("standing"), { textContent: text, title: text, className: tone });
  }

  /** An input leaves the queue only once it has been played, so none is lost or played twice if a job is replaced. */
  private advance() {
    const { analysis, game, inputs, forMoves: runner } = this;
    if (!analysis) return;
    runner.run(async () => {
      await runner.read(analysis.work);
      const play = (moves: string[]) => runner.ask("replay", analysis.index, moves.join(""));
      let refusal = "";
      for (game.walker %= this.walkers; inputs.length > 0; inputs.shift()) {
        const [input] = inputs;
        if (typeof input !== "string") {
          input(game);
          continue;
        }
        const moves = [...game.moves, this.walkers > 1 ? `${game.walker + 1}${input}` : input];
        const { fault } = await play(moves);
        refusal = fault ? ` Not possible: ${fault}.` : "";
        if (!fault) Object.assign(game, { moves, takenBack: [] });
      }
      let replay = await play(game.moves);
      if (replay.fault) {
        // The level has been edited. The moves that are no longer legal can be redone, should it be changed back.
        game.takenBack.push(...game.moves.splice(replay.moves).reverse());
        replay = await play(game.moves);
      }
      this.draw(analysis, replay);
      this.judge(analysis, replay, refusal);
    });
  }

  private judge(analysis: Analysis, replay: Replay, refusal: string) {
    const route = this.game.moves.join("");
    const countsPushes = analysis.levels[analysis.index].facts?.count === "pushes";
    const spent = countsPushes ? replay.pushes : replay.cost;
    const taken = countsPushes ? pushes(spent) : counted(spent, "step");
    const solution = analysis.outcomes[analysis.index]?.solution;
    if (solution?.steps != null)
      this.best ??= { after: "", route: solution.route ?? "", cost: solution.steps };
    const sayLeft = (cost: number) =>
      this.say(`${taken} taken, ${cost - spent} left with best play.${refusal}`, "");
    this.forAdvice.cancel();
    if (replay.finished) return this.say(`✓ Won in ${taken}.`, "good");
    if (this.best?.route.startsWith(route) && route.startsWith(this.best.after))
      return sayLeft(this.best.cost);

    this.say(`${taken} taken…${refusal}`, "info");
    this.forAdvice.run(async () => {
      await this.forAdvice.read(analysis.work);
      const rest = await this.forAdvice.ask("solveAfter", analysis.index, route);
      if (rest.status === "limit")
        return this.say(`${taken} taken; the rest is too hard to work out.${refusal}`, "warning");
      if (rest.steps === null)
        return this.say(`✕ The level ${route ? "can no longer" : "cannot"} be won.${refusal}`, "error");
      this.best = { after: route, route: route + rest.route, cost: spent + rest.steps };
      sayLeft(this.best.cost);
    });
  }

  private draw({ grid }: Analysis, replay: Replay) {
    this.replay = replay;
    this.onChange();
    const { walker } = this.game;
    const held = replay.keys
      .filter(({ count }) => count > 0)
      .map(({ kind, count }) => `${count} ${shownName(kind) || "key"}`);
    element("in-hand").textContent = `Keys: ${held.join(", ") || "none"}`;
    Object.assign(element("walker"), {
      disabled: this.walkers < 2,
      textContent: `Walker ${walker + 1} of ${this.walkers}`,
    });
    const variables = grid ? variablesAfter(grid, replay, replay.steps.length) : "";
    Object.assign(element("variables"), { textContent: variables, title: variables, hidden: !variables });
    element("diagonals").hidden = grid?.rules.moves !== 8;
    element("wait").hidden = !grid?.rules.wait;
    if (!grid) return;

    const jumps = this.ownJumps();
    this.jumps.replaceChildren();
    for (const { number, to } of jumps)
      this.jumps.add(
        new Option(`${number}: (${to % grid.width}, ${Math.floor(to / grid.width)})`, String(number)),
      );
    this.jumps.disabled = element<HTMLButtonElement>("jump").disabled = jumps.length === 0;
    const scene = sceneAfter(grid, replay, replay.steps.length);
    this.view.reveal(scene.walkers![walker]);
    this.view.show({
      ...scene,
      chosenWalker: walker,
      labels: new Map(jumps.map(({ number, to }) => [to, String(number)])),
    });
  }
}
