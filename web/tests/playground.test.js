// Watching, painting, playing and editing, in Chromium.
import assert from "node:assert/strict";
import { native } from "./native.js";
import { example, pageTest } from "./page.js";

pageTest("it opens solved, and the route can be stepped through", async (tab) => {
  await tab.says("No player can get stuck");
  await tab.click("#forth", "#forth");
  await tab.sees("#clock", "step 1 of 114");
  await tab.click("#run");
  await tab.sees("#clock", /^step [1-9]\d /);
  await tab.click("#run");
  await tab.sees("#run", "Animate");
});

pageTest("every example is read", async (tab, page) => {
  await tab.click("#examples");
  const titles = await page.locator("#cards b").allTextContents();
  await tab.press("Escape");
  for (const title of titles) {
    await tab.example(title);
    await tab.says("It can be finished in");
  }
  assert.equal((await tab.works()).length, titles.length);
  await tab.click("#examples");
});

pageTest(
  "a finding shows its trap, and the route comes back once that is mended",
  async (tab, page) => {
    await tab.example("A soft-lock");
    await tab.click("#findings button");
    assert.equal(await page.inputValue("#show"), "trap");
    await tab.sees('#findings [aria-pressed="true"]', "after the ledge at (9, 4)");
    await tab.paste("text", "@.$");
    await tab.sees("#clock", "step 2 of 2");
    assert.equal(await page.inputValue("#show"), "route");
    await tab.click("#undo", "#findings button");
  },
  { colorScheme: "dark" },
);

pageTest("the teaching methods end on the verdict's steps, or say why they do not fit", async (tab, page) => {
  await page.selectOption("#show", "legs");
  await tab.sees("#clock", "needs one walker");
  assert.doesNotMatch(await page.textContent("#clock"), /auto/);
  await tab.example("A key and a door");
  for (const method of ["legs", "marking", "two-wave"]) {
    await page.selectOption("#show", method);
    await tab.sees("#clock", /: [3-9] steps/);
    await page.locator("#time").press("End");
    await tab.sees("#clock", "the route: 27 steps");
  }
});

pageTest("the board follows the walker, and zooms to a finding", async (tab, page) => {
  const rows = Array(120).fill(".".repeat(200));
  await tab.paste("text", [`@${rows[0].slice(1)}`, ...rows, `R${rows[0].slice(2)}$`].join("\n"));
  await tab.says("320 steps");
  const pointsAt = async (pattern) => {
    const { x, y, width, height } = await page.locator("#board").boundingBox();
    await page.mouse.move(0, 0);
    await page.mouse.move(x + width / 2, y + height / 2);
    assert.match(await page.textContent("#pointed"), pattern);
  };
  await tab.click("#findings button");
  await pointsAt(/^\(0, 121\) red door/);
  await tab.click("#back");
  await pointsAt(/^\(19[89], /);
});

pageTest("painting by mouse and keyboard, with undo, through a reload", async (tab, page) => {
  await tab.click("#new", "#create");
  await tab.says("28 steps");
  await tab.stroke("wall", [21, 13], [10, 0], [10, 12]);
  await tab.says("Cannot be finished");
  await tab.press("Control+z");
  await tab.says("28 steps");
  await tab.click("#redo", '#tools-paint button:has-text("stairs portal")');
  await page.focus("#board");
  await tab.press("ArrowRight", "ArrowRight", "ArrowDown", "Space");
  await tab.says("Cannot be read");
  await tab.press(...Array(16).fill("ArrowRight"), "Space");
  await tab.says("12 steps");
  await tab.click("#theme");
  await page.reload();
  await tab.says("12 steps");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await tab.click("#mode-paint");
});

pageTest("painting stays in its maze while that cannot be read", async (tab) => {
  await tab.example("Escape");
  await tab.paste("text", "3\n1 4\nPK.E\n1 4\nPKE.\n1 4\nEKP.\n");
  await tab.says("in 2 steps");
  await tab.stroke("floor", [4, 1], [2, 0]);
  await tab.says("Cannot be read");
  await tab.sees("#levels li:nth-child(3)", "2");
  await tab.stroke("exit", [4, 1], [3, 0]);
  await tab.says("in 3 steps");
  assert.equal(await tab.text(), "3\n1 4\nPK.E\n1 4\nPK.E\n1 4\nEKP.\n");
});

pageTest("a start that is dragged leaves what it passes over", async (tab) => {
  await tab.paste("text", "@#rR.$");
  await tab.says("Cannot be finished");
  await tab.stroke("start", [6, 1], [0, 0], [4, 0]);
  await tab.says("in 1 step");
  assert.equal(await tab.text(), ".#rR@$");
});

pageTest("an unknown symbol is marked, keeps the board whole, and can be painted over", async (tab) => {
  await tab.paste("text", "@..\n...\n..$\n");
  await tab.says("4 steps");
  await tab.paste("text", "@..\n.?.\n..$\n");
  await tab.says("unknown symbol '?'");
  await tab.sees("#text .cm-lintRange-error", "?");
  await tab.stroke("wall", [3, 3], [1, 1]);
  await tab.says("4 steps");
  assert.equal(await tab.text(), "@..\n.#.\n..$\n");
});

pageTest("a half-typed rule is marked, and leaves the board, the zoom and the brushes", async (tab, page) => {
  await page.selectOption("#show", "maze");
  await tab.click("#zoom-in", "#mode-paint", "#tab-legend", "#legend .cm-line >> nth=2");
  const [picture, brushes] = [await tab.picture(), await page.locator("#tools-paint button").count()];
  await tab.press("Home", "{");
  await tab.says("legend:3:");
  assert.equal(await tab.picture(), picture);
  assert.equal(await page.locator("#tools-paint button").count(), brushes);
  assert.doesNotMatch(await page.textContent("#advice"), /Painting needs/);
  await tab.sees("#board.dimmed");
  await tab.click("#tab-text", "#act");
  await tab.sees("#legend .cm-focused .cm-lint-marker-error");
  await tab.sees("#legend .cm-lineNumbers", "3");
  await tab.press("Control+z", "End", " ", "#", "!");
  await tab.says("114 steps");
  assert.match((await tab.work()).legend.split("\n")[2], /^ {2}\{ symbols.* #!$/);
});

pageTest("a judge's input is pasted and painted", async (tab, page) => {
  await page.selectOption("#format", "leetcode864");
  await tab.paste("text", 'grid = ["@.a..","###.#","b.A.B"]');
  await tab.says("8 steps");
  await tab.stroke("floor", [5, 3], [0, 1]);
  await tab.says("6 steps");
  assert.equal(await tab.text(), 'grid = ["@.a..",".##.#","b.A.B"]');
});

pageTest("a large maze is pasted over another, painted, and painted again after Undo", async (tab, page) => {
  await page.selectOption("#format", "auto");
  for (const seed of ["1", "2"]) {
    const text = native(
      `generate --format escape --family sparse --size 500x500 --solvable --seed ${seed}`.split(" "),
    );
    await tab.paste("text", text);
    await tab.says(`“${native(["solve"], text).trim()}”`);
  }
  const before = await tab.text();
  for (let round = 0; round < 2; ++round) {
    await tab.stroke("wall", [500, 500], [100, 100], [300, 100]);
    await tab.says();
    assert.ok((await tab.text()).includes("#".repeat(190)));
    await tab.click("#undo");
    assert.equal(await tab.text(), before);
  }
});

pageTest("a game tells at once when it is lost, and outlasts modes, Undo and edits", async (tab) => {
  await tab.example("A soft-lock");
  await tab.click("#mode-play");
  const { softlock, steps } = JSON.parse(
    native(["check", "--json", "--legend", "examples/mechanics.toml", "examples/tower.txt"]),
  );
  await tab.sees("#standing", `0 steps taken, ${steps} left`);
  await tab.press("w");
  await tab.sees("#standing", "Not possible");
  await tab.press(...Array.from(softlock.route, (letter) => ({ U: "W", D: "S", L: "A", R: "D" })[letter]));
  await tab.sees("#standing", "can no longer be won");
  await tab.click("#mode-watch", "#mode-play", "#mode-play", "#theme", "#findings button");
  await tab.sees("#standing", "can no longer be won");
  await tab.press("Control+z");
  await tab.sees("#standing", `${softlock.route.length - 1} steps taken`);
  await tab.click("#redo", "#undo", "#undo", "#take-back");
  await tab.sees("#standing", `${softlock.route.length - 3} steps taken`);
  assert.equal(await tab.text(), example("tower.txt"));
  await tab.paste("text", `${example("tower.txt")}\n`);
  await tab.sees("#standing", `${softlock.route.length - 3} steps taken`);
});

pageTest("any jump of the chosen walker can be made, and the keys in hand show", async (tab, page) => {
  await tab.paste("text", "#@t#t#t#t#t#t#t#t#t#t$#");
  await tab.click("#mode-play");
  await tab.press("ArrowRight");
  await page.selectOption("#jumps", "10");
  await tab.click("#jump");
  await tab.press("ArrowRight");
  await tab.sees("#standing", "Won in 3 steps");
  await tab.press("z", "z");
  await tab.sees("#standing", "1 step taken");
  await page.mouse.click(...(await tab.cell(20, 0, 23, 1)));
  await tab.sees("#standing", "2 steps taken, 1 left");

  await tab.press("r");
  await tab.paste("text", "@t#@kk#t$");
  await tab.click("#mode-play");
  await tab.press("d", "c", "d", "d");
  await tab.sees("#in-hand", "2 small");
  await tab.sees("#jump:disabled");
  await tab.sees("#walker", "Walker 2 of 2");
  await tab.press("c");
  await tab.click("#jump");
  await tab.press("d");
  await tab.sees("#standing", "Won in 5 steps");
});

pageTest("on a slow level no key is lost, and Take back takes one move", async (tab, page) => {
  await page.selectOption("#format", "letters");
  const rows = Array.from({ length: 41 }, () => Array(41).fill("."));
  for (let i = 0; i < 78; ++i)
    rows[2 + ((i * 17) % 39)][(i * i * 7 + (i >> 5)) % 41] = String.fromCharCode(97 + (i % 26));
  rows[0][0] = rows[40][40] = rows[1][40] = "@";
  await tab.paste("text", rows.map((row) => row.join("")).join("\n"));
  await tab.click("#mode-play");
  await tab.press(...Array(9).fill("d"), "z");
  await tab.sees("#standing", "8 steps taken");
});

pageTest("large mazes are made with a route, and a sign of work", async (tab, page) => {
  for (const family of ["maze", "dungeon"]) {
    await tab.click("#new");
    for (const side of ["#columns", "#rows"]) await page.fill(side, "301");
    await page.selectOption("#family", family);
    const sign = await page.evaluate(() => {
      document.getElementById("create").click();
      return document.getElementById("creating").textContent;
    });
    assert.match(sign, /Making a maze/);
    await tab.sees("#verdict", /301x301.*It can be finished/s);
    await tab.example("Castle");
  }
});

for (const [width, height] of [
  [1100, 700],
  [320, 640],
  [360, 740],
  [844, 340],
]) {
  pageTest(
    `nothing moves or spills at ${width}x${height}`,
    async (tab, page) => {
      const places = (...ids) =>
        page.evaluate((each) => {
          const box = (id) => document.getElementById(id).getBoundingClientRect();
          return each.map((id) =>
            [box(id).x + scrollX, box(id).y + scrollY, box(id).width, box(id).height].map(Math.round),
          );
        }, ids);
      const fixed = ["board", "verdict", "sources", "undo"];
      const first = await places(...fixed);
      assert.ok(
        first[0][3] >= Math.min(0.4 * height, 260) && (height > 400 || first[0][1] + first[0][3] <= height),
      );
      const spillsNowhere = async () => {
        const spilt = await page.evaluate(() =>
          [document.documentElement, ...["modes", "tools"].map((id) => document.getElementById(id))].flatMap(
            (one) =>
              one.scrollWidth > one.clientWidth || (one.id && one.scrollHeight > one.clientHeight)
                ? [one.id || "page"]
                : [],
          ),
        );
        assert.deepEqual(spilt, []);
      };
      const staysPut = async () => {
        assert.deepEqual(await places(...fixed), first);
        await spillsNowhere();
      };
      const slider = await places("time");
      await tab.click("#forth");
      assert.deepEqual(await places("time"), slider);
      await tab.paste("text", "@t.G#t$");
      await tab.says("3 steps");
      await staysPut();
      await tab.click("#mode-paint");
      await page.mouse.move(...(await tab.cell(3, 0, 7, 1)));
      await staysPut();
      await tab.click("#mode-play");
      const buttons = await places("take-back", "restart", "jump");
      await page.tap('[data-move="R"]');
      await tab.sees("#jump:enabled");
      assert.deepEqual(await places("take-back", "restart", "jump"), buttons);
      await tab.link();
      await staysPut();
      await tab.example("Rules of your own");
      await tab.paste("legend", `moves = 8\n${example("own-rules.toml")}`);
      await tab.click("#mode-play");
      await tab.sees("#diagonals");
      await spillsNowhere();
      await tab.example("A soft-lock");
      await page.evaluate(() => scrollTo(0, 0));
    },
    { viewport: { width, height }, hasTouch: true, colorScheme: width === 360 ? "dark" : "light" },
  );
}

pageTest("rules of one's own are painted and played, with the variables shown", async (tab, page) => {
  await tab.example("Rules of your own");
  await tab.sees("#clock", /coat 2, phase \d/);
  await tab.paste("text", "@.....$\n.......\n");
  await tab.says("It can be finished in 6 steps");
  await tab.click("#mode-paint");
  await tab.stroke("lava", [7, 2], [4, 0]);
  await tab.stroke("red coat", [7, 2], [1, 0]);
  await tab.says("It can be finished in 8 steps");
  await tab.click("#mode-play");
  await tab.sees("#variables", "coat 0, phase 0");
  await tab.press("ArrowRight", ".", ".", "ArrowRight", "ArrowRight", "ArrowRight");
  await tab.sees("#standing", "the lava at (4, 0) is deadly");
  await tab.sees("#variables", "coat 1, phase 1");
  assert.equal(await page.isVisible("#diagonals"), false);
  await tab.paste("legend", `moves = 8\n${example("own-rules.toml")}`);
  await tab.says("It can be finished in 6 steps");
  await tab.click('[data-move="(DR)"]');
  await tab.sees("#standing", "6 steps taken, 2 left");
});

pageTest("crates are painted and pushed", async (tab) => {
  await tab.example("Sokoban");
  await tab.says("a move may have to be taken back");
  await tab.paste("text", " ######\n##    #\n#@$  .#\n#######\n");
  await tab.says("It can be finished in 3 steps");
  await tab.click("#mode-paint");
  await tab.stroke("crate", [7, 4], [3, 1]);
  await tab.stroke("target", [7, 4], [5, 1]);
  await tab.says("It can be finished in 8 steps");
  await tab.click("#mode-play");
  await tab.press("ArrowRight", "ArrowUp");
  await tab.sees("#standing", "2 steps taken, 7 left");
});

pageTest("a repair is previewed, applied and undone, and the measures are shown", async (tab, page) => {
  await tab.example("A key and a door");
  await tab.paste("text", "S.D.E\n..WK.\n");
  await tab.says("Cannot be finished");
  await tab.sees("#repairs", "move the key from (3, 1)");
  await tab.sees("#measures", /walls to open\s*–/);
  const before = await tab.picture();
  await page.locator("#repairs button").first().hover();
  assert.notEqual(await tab.picture(), before);
  await page.locator("#repairs button").first().click();
  await tab.says("No player can get stuck");
  await tab.click("#undo");
  await tab.says("Cannot be finished");
});
