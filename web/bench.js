// Times the WebAssembly build beside the native one, and the page's answers to edits and drags.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { start } from "./dist/index.js";
import { address, browser, close } from "./tests/browser.js";
import { native, root } from "./tests/native.js";

const keymaze = await start();
const legend = readFileSync(`${root}examples/mechanics.toml`, "utf8");
const mechanics = "--legend examples/mechanics.toml";
const generated = (recipe) => native(`generate ${recipe}`.split(" "));

function table(caption, ...rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.toFixed?.(1) ?? cell).join(" | ")} |`;
  console.log(
    [caption, "", line(rows[0]), line(rows[0].map(() => "---")), ...rows.slice(1).map(line), ""].join("\n"),
  );
}

function leastMilliseconds(action) {
  const once = () => {
    const began = performance.now();
    action();
    return performance.now() - began;
  };
  return Math.min(...Array.from({ length: 7 }, once));
}

function race(name, recipe) {
  const text = generated(recipe);
  const mazes = keymaze.parse(text, recipe.startsWith(mechanics) ? { legend } : {});
  const peer = nativeSolver(text, recipe.startsWith(mechanics) ? "examples/mechanics.toml" : "");
  assert.deepEqual(
    mazes.map((maze) => maze.solve().steps),
    peer.steps,
  );
  const own = leastMilliseconds(() => mazes.forEach((maze) => maze.solve()));
  return [name, own, peer.milliseconds, own / peer.milliseconds];
}

/** The native library through Python, so that neither side's time has start-up or reading in it. */
function nativeSolver(text, legendFile) {
  const program = `
import json, sys, timeit, keymaze
mazes = keymaze.parse(sys.stdin.read(), legend=sys.argv[1] or None)
run = lambda: [keymaze.solve(maze).steps for maze in mazes]
print(json.dumps({"steps": run(), "milliseconds": 1000 * min(timeit.repeat(run, number=1, repeat=7))}))`;
  return JSON.parse(execFileSync(process.argv[2], ["-c", program, legendFile], { cwd: root, input: text }));
}

/** Runs in the page. */
function paste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const began = performance.now();
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  const verdict = document.getElementById("verdict");
  return new Promise((resolve) =>
    new MutationObserver(() => verdict.ariaBusy === "false" && resolve(performance.now() - began)).observe(
      verdict,
      { attributeFilter: ["aria-busy"] },
    ),
  );
}

async function pageWith(recipe) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(address);
  await page.locator("#verdict", { hasText: "114 steps" }).waitFor();
  const format = /--format (\w+)/.exec(recipe)?.[1];
  if (format) await page.selectOption("#format", format);
  await page.click("#text .cm-content");
  await page.keyboard.press("Control+a");
  await page.evaluate(paste, generated(recipe));

  return page;
}

const middleAndWorst = (times) => [times.sort((a, b) => a - b)[times.length >> 1], times.at(-1)];

async function editing(name, recipe) {
  const page = await pageWith(recipe);
  const text = generated(recipe);
  const floors = [...text.matchAll(/\./g)];
  const times = [];
  for (let edit = 0; edit < 40; ++edit) {
    const { index } = floors[Math.floor((edit * floors.length) / 40)];
    await page.waitForTimeout(50);
    await page.keyboard.press("Control+a");
    times.push(await page.evaluate(paste, `${text.slice(0, index)}#${text.slice(index + 1)}`));
  }
  await page.close();
  return [name, ...middleAndWorst(times)];
}

async function panning(name, zooms) {
  const page = await pageWith("--format escape --family braid --size 500x500 --solvable");
  for (let zoom = 0; zoom < zooms; ++zoom) await page.click("#zoom-in");
  const times = await page.evaluate(async () => {
    const times = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; ++frame) {
      const key = frame % 8 < 4 ? "ArrowLeft" : "ArrowRight";
      document.getElementById("board").dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  });
  await page.close();
  return [name, ...middleAndWorst(times)];
}

table(
  "Milliseconds to solve, with routes, in Node.js:",
  ["mazes", "WebAssembly", "native", "ratio"],
  ...["sparse", "dense", "rooms", "maze", "braid"].map((family) =>
    race(`20 of 500x500, \`${family}\``, `--format escape --family ${family} --size 500x500 --cases 20`),
  ),
  race(
    "10 of 81x81, `braid`, 26 keys",
    "--format letters --family braid --size 81x81 --keys 26 --cases 10 --solvable",
  ),
  race("20 dungeons of 50x50", `${mechanics} --family dungeon --size 50x50 --cases 20`),
);
table(
  "Milliseconds from an edit to its verdicts and route, over 40 edits in Chromium:",
  ["50x50 maze", "median", "slowest"],
  await editing("one kind of key", "--format escape --family dense --size 50x50 --solvable"),
  await editing("12 kinds", "--format letters --family braid --size 50x50 --keys 12 --solvable"),
  await editing("a dungeon", `${mechanics} --family dungeon --size 50x50 --solvable`),
);
table(
  "Milliseconds between frames while a 500x500 maze is panned, with no GPU; the screen allows 16.7:",
  ["view", "median", "slowest"],
  await panning("whole", 0),
  await panning("close", 8),
);
await close();
