// The playground never shows a verdict that is not the open level's.
import assert from "node:assert/strict";
import { native } from "./native.js";
import { example, pageTest } from "./page.js";

/** Collects all that the verdict's box says from now on, with whether it looked out of date. */
async function listen(page) {
  await page.evaluate(() => {
    const verdict = document.getElementById("verdict");
    window.heard = [];
    const note = () => window.heard.push([verdict.innerText, getComputedStyle(verdict).opacity < 1]);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  return () => page.evaluate(() => window.heard);
}

pageTest(
  "a level with no route says so before its cause is known, and shows no bounds",
  async (tab, page) => {
    const heard = await listen(page);
    await tab.paste(
      "text",
      native("generate --legend examples/mechanics.toml --family maze --size 501x501 --seed 4".split(" ")),
    );
    await tab.sees("#verdict", /Cannot be finished.*Searching for the cause/s);
    await tab.click("#act");
    await tab.says(/Cannot be finished.*was stopped/s);
    for (const [text] of await heard()) assert.doesNotMatch(text, /at least|at most/);
  },
);

pageTest(
  "the last verdict looks out of date from the moment of an edit, and goes with its level",
  async (tab, page) => {
    const heard = await listen(page);
    await tab.click("#text .cm-content");
    const looksOld = await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "?");
      document
        .querySelector("#text .cm-content")
        .dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      return getComputedStyle(document.getElementById("verdict")).opacity < 1;
    });
    assert.ok(looksOld);
    await tab.example("Ice");
    await tab.drop({ "crypt.tmx": example("levels/crypt.tmx") });
    await tab.says("Waiting for");
    for (const [text] of await heard())
      assert.doesNotMatch(text, /(ice\.txt.*114|crypt\.tmx.*can be finished)/s);
    await tab.sees("#format");
  },
);

pageTest("each case has its judge's line, and a missed deadline is no success", async (tab, page) => {
  await page.selectOption("#format", "hdu1429");
  await tab.paste("text", "2 3 2\n@.^\n...\n\n2 3 3\n@.^\n...\n\n2 3 9\n@*^\n.*.\n");
  await tab.says(/The deadline is missed.*“-1”/s);
  await tab.sees("#verdict.error");
  await tab.sees("#levels li:nth-child(2) .good", "“2”");
  await tab.click("#levels li:nth-child(3) button");
  await tab.says(/maze 3.*Cannot be finished.*“-1”/s);
  await page.selectOption("#format", "lightoj1066");
  await tab.paste("text", "2\n2\nAB\n..\n2\nA#\n#B\n");
  await tab.sees("#levels li:nth-child(2)", "Case 2: Impossible");
});

pageTest(
  "every level of every file is listed, a bad one hides no other, and names stay text",
  async (tab, page) => {
    await tab.drop({
      "<img src=x>.txt": "1 3\nS.E\n1 3\nS?E\n1 4\nS..E\n",
      "b.txt": "@#>",
      "huge.txt": "99999 99999\nS.E\n",
    });
    await tab.says("in 2 steps");
    await tab.sees("#levels li:nth-child(4)", "Cannot be finished");
    const rows = await page.locator("#levels button").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => row.replaceAll("\n", " ")),
      [
        "✓ <img src=x>.txt, maze 1 “2”",
        "✕ <img src=x>.txt, maze 2 Cannot be read",
        "✓ <img src=x>.txt, maze 3 “3”",
        "✕ b.txt “-1” · Cannot be finished",
        "✕ huge.txt Cannot be read",
      ],
    );
    await tab.click("#levels li:nth-child(5) button");
    await tab.says("past the limit of 2^30 cells");
    await tab.click("#levels li:nth-child(2) button");
    await tab.says("<img src=x>.txt:4:2: unknown symbol '?'");
  },
);

pageTest("a notice goes with its cause", async (tab) => {
  await tab.drop({ "tiles.png": "" });
  await tab.sees("#notice", "pictures are not needed");
  await tab.paste("text", "@.$");
  await tab.page.locator("#notice").waitFor({ state: "hidden" });
});

pageTest("a detected maze can be painted under “By the legend” too", async (tab, page) => {
  await tab.example("A key and a door");
  await page.selectOption("#format", "legend");
  await tab.says("27 steps");
  await tab.stroke("floor", [12, 7], [4, 1]);
  await tab.says(/in \d steps/);
});

pageTest("a long search can be stopped, and gives way to an edit", async (tab, page) => {
  const rows = Array.from({ length: 61 }, () => Array(61).fill("."));
  for (let i = 0; i < 104; ++i)
    rows[(i * 37) % 61][(i * i * 7 + Math.floor(i / 61)) % 61] = String.fromCharCode(97 + (i % 26));
  rows[0][1] = rows[0][60] = rows[60][0] = rows[60][60] = "@";
  rows[30][31] = "A";
  await page.selectOption("#format", "letters");
  await tab.paste("text", rows.map((row) => row.join("")).join("\n"));
  await tab.sees("#verdict", "Searching");
  await tab.click("#act");
  await tab.says("was stopped");
  await tab.click("#act");
  await tab.sees("#verdict", "Searching");
  await tab.paste("text", "@.a");
  await tab.says("2 steps");
});

pageTest(
  "a solver that does not load is told of in plain words",
  async (tab, page) => {
    await tab.says("could not be started");
    assert.doesNotMatch(await page.innerText("body"), /Abort|CompileError/);
  },
  {
    before: (context) => context.route("**/keymaze.wasm", (route) => route.fulfill({ body: "cut off" })),
    // Emscripten's loader also reports the failure to the console.
    logs: /CompileError/,
  },
);
