// The playground never loses work: not to a link, an example, a drop, a reload or another tab.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { address } from "./browser.js";
import { root } from "./native.js";
import { example, pageTest } from "./page.js";
import { seeded } from "./random.js";

const stored = (name) => readFileSync(new URL(name, import.meta.url), "utf8").trim();
const texts = (works) => works.flatMap(({ files }) => Object.values(files));
const [crypt, tileset, dungeon] = ["crypt.tmx", "dungeon.tsx", "dungeon.toml"].map((name) =>
  example(`levels/${name}`),
);
const spent = `rule = [{ symbols = "@", is = "start" }, { symbols = ">", is = "exit" }, { symbols = ".", is = "floor" },
  { symbols = "a", is = "key", spent = true }, { symbols = "A", is = "door" }]`;

/** Runs an action on a new folder that holds some files. */
async function inFolder(files, action) {
  const folder = mkdtempSync(`${tmpdir()}/keymaze-`);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, contents);
  }
  try {
    return await action(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const run = (files, command) =>
  inFolder(files, (cwd) =>
    execSync(`${command} || true`, { cwd, encoding: "utf8", env: { PATH: `${root}build/release` } }),
  );

async function checkSaved(tab) {
  const archive = unzipSync(await tab.save("work"));
  return run(archive, await tab.page.textContent("#command"));
}

pageTest(
  "a link and an example open as new works, and the old one is there after a reload",
  async (tab, page) => {
    await tab.paste("text", "@...$");
    await page.goto(`${address}#${stored("link-1.txt")}`);
    await tab.says("in 6 steps");
    await tab.example("Ice");
    await page.reload();
    await tab.sees("#work-title", "Ice");
    await tab.click("#show-works", '#work-list button:has(b:text-is("Castle"))');
    await tab.says("in 4 steps");
    await tab.example("Castle");
    await tab.says("114 steps");
    assert.deepEqual((await tab.works()).map(({ name }) => name).sort(), [
      "Castle",
      "Castle (2)",
      "Ice",
      "maze",
    ]);
    await tab.click("#show-works");
  },
);

pageTest("an edit just before a reload is kept", async (tab, page) => {
  await tab.click("#text .cm-content");
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "last words");
    document
      .querySelector("#text .cm-content")
      .dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    location.reload();
  });
  await reloaded;
  await tab.says("Cannot be read");
  assert.equal((await tab.works()).length, 1);
  assert.match(await tab.text(), /last words/);
});

pageTest("two tabs that edit one work each keep their edits", async (tab) => {
  const other = await tab.newTab();
  await tab.paste("text", "@.$");
  await tab.works();
  await other.paste("text", "@..$");
  await other.sees("#notice", "Another tab");
  await tab.paste("text", "@...$");
  for (const [one, steps] of [
    [tab, 4],
    [other, 3],
  ]) {
    await one.page.reload();
    await one.says(`in ${steps} steps`);
  }
  assert.deepEqual(texts(await tab.works()).sort(), ["@..$", "@...$"].sort());
});

pageTest("a work is renamed, deleted and put back", async (tab, page) => {
  await tab.paste("text", "@.$");
  await tab.click("#show-works");
  await page.fill("#work-name", "<i>Mine");
  await tab.press("Tab");
  await tab.click("#work-list :text('Delete')");
  await tab.says("114 steps");
  await tab.click("#work-list :text('Put back')");
  await tab.sees("#work-title", "<i>Mine");
  assert.equal(await tab.text(), "@.$");
});

pageTest(
  "what version 1 stored opens whole, once",
  async (tab, page) => {
    await tab.says("A player can get stuck");
    await page.reload();
    await tab.says("32 steps");
    assert.deepEqual(await tab.works(), [{ ...JSON.parse(stored("stored-1.json")), name: "crypt" }]);
  },
  {
    before: (context) =>
      context.addInitScript(
        (text) => location.host && localStorage.setItem("keymaze-work-1", text),
        stored("stored-1.json"),
      ),
  },
);

pageTest(
  "a browser that keeps nothing says so, and the works last as long as the tab",
  async (tab) => {
    await tab.says("114 steps");
    await tab.paste("text", "@.$");
    await tab.sees("#notice", "will not keep");
    await tab.click("#dismiss");
    await tab.example("Ice");
    await tab.click("#show-works", '#work-list button:has(b:text-is("Castle"))');
    await tab.says("in 2 steps");
  },
  {
    before: (context) =>
      context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined })),
  },
);

pageTest(
  "links of each version open, readable or not, and a damaged one stays in the address bar",
  async (tab, page) => {
    await tab.drop({ "bad.txt": Uint8Array.of(83, 0xff, 69), "game.toml": "rule = [" });
    await tab.says("bad TOML");
    const [link, work] = [await tab.link(), await tab.work()];
    await tab.click("#show-works", "#work-list li:first-child :text('Delete')", "#works footer button");
    await tab.says("114 steps");
    await page.goto(link);
    await tab.says("bad TOML");
    assert.deepEqual(await tab.work(), work);
    await tab.paste("legend", "");
    await tab.says("not UTF-8");

    await page.goto(`${address}#${stored("link-2.txt")}`);
    await tab.says("in 6 steps");
    await tab.sees("#levels", "Cannot be read");
    await page.waitForURL(address);
    await page.goto(`${address}#9.abc`);
    await tab.sees("#notice", "later release");
    await page.goto(`${address}#1.H4sIAAAA`);
    await page.reload();
    await tab.sees("#notice", "damaged");
    assert.match(page.url(), /#1\.H4s/);
  },
);

pageTest("the legend stays for the next level, and for a game that is dropped again", async (tab) => {
  await tab.drop({ "1.txt": "@a.A.>", "game.toml": spent });
  await tab.says("in 5 steps");
  await tab.drop({ "2.txt": "@a.A.A>" });
  await tab.says(/2\.txt.*Cannot be finished/s);

  const project = example("levels/crypt.ldtk");
  await tab.drop({ "crypt.ldtk": project });
  await tab.says("crypt.ldtk");
  assert.match((await tab.work()).legend, /starter legend/);
  await tab.paste("legend", dungeon);
  await tab.says("A player can get stuck");
  await tab.drop({ "crypt.ldtk": project.replace('"Crypt"', '"Tomb"') + "\n\n" });
  await tab.page.waitForFunction(() => !document.getElementById("undo").disabled);
  await tab.drop({ "crypt.tmx": crypt, "dungeon.tsx": tileset });
  await tab.says(/crypt\.tmx.*A player can get stuck/s);
  const works = await tab.works();
  assert.deepEqual(works.filter(({ legend }) => legend === dungeon).length, 2);
  assert.ok(texts(works).some((text) => text.endsWith("\n\n")) && !texts(works).includes(project));
});

pageTest("a file that replaces one which was edited here leaves a copy", async (tab) => {
  await tab.drop({ "mine.txt": "S.E" });
  await tab.says("mine.txt");
  await tab.paste("text", "S..E");
  await tab.drop({ "mine.txt": "S...E" });
  await tab.says("in 4 steps");
  await tab.sees("#notice", "earlier version");
  await tab.click("#dismiss", "#show-works", '#work-list button:has-text("earlier")');
  await tab.says("in 3 steps");
});

pageTest("a map waits for the file that it lacks", async (tab) => {
  await tab.drop({ "crypt.tmx": crypt, "dungeon.toml": dungeon });
  await tab.says(/crypt\.tmx.*Waiting for dungeon\.tsx/s);
  await tab.drop({ "dungeon.tsx": tileset });
  await tab.says("A player can get stuck");
  await tab.click("#tab-files", '[aria-label="Remove dungeon.tsx"]');
  await tab.says("Waiting for dungeon.tsx");
  await tab.click("#undo");
  await tab.says("32 steps");
});

for (const path of ["../tilesets/dungeon.tsx", "/home/someone/dungeon.tsx", "C:\\R&amp;D\\dungeon.tsx"]) {
  pageTest(`loose files find each other by ${path}, and so do the saved ones`, async (tab) => {
    await tab.drop({
      "game.world": JSON.stringify({ maps: [{ fileName: "maps/a.tmx" }] }),
      "a.tmx": crypt
        .replace('"dungeon.tsx"', `"${path}"`)
        .replace("</objectgroup>", '<object template="kit/rug.tx"/></objectgroup>'),
      "rug.tx": '<template><tileset firstgid="1" source="tiles/dungeon.tsx"/><object type="rug"/></template>',
      "dungeon.tsx": tileset,
      "game.toml": dungeon,
    });
    await tab.says(/game\.world.*32 steps/s);
    assert.match(
      await checkSaved(tab),
      /^\S+ level a: can be finished in 32 steps, but a player can get stuck/,
    );
  });
}

pageTest("a folder keeps its paths, and one loose file does not stand for two", async (tab, page) => {
  const game = (name) => readFileSync(`${root}tests/command/faults/world-same-stem/${name}`);
  const files = Object.fromEntries(
    ["same.world", "game.toml", "cave/map.tmx", "forest/map.tmx"].map((name) => [name, game(name)]),
  );
  await tab.drop({
    "same.world": files["same.world"],
    "game.toml": files["game.toml"],
    "map.tmx": files["cave/map.tmx"],
  });
  await tab.sees("#verdict, #levels", "Waiting for map.tmx");
  await tab.click("#tab-files", '[aria-label="Remove map.tmx"]');
  await inFolder({ ...files, "README.txt": "Hello", "Cargo.toml": "[package]" }, async (folder) => {
    await page.setInputFiles("#folder-adder", folder);
    await tab.says("Cannot be finished");
  });
  assert.deepEqual(Object.keys((await tab.work()).files).sort(), [
    "cave/map.tmx",
    "forest/map.tmx",
    "same.world",
  ]);
});

pageTest(
  "the saved text and legend, and the legend that is shown, read as the page does",
  async (tab, page) => {
    for (const text of ["K.SDE", "1 3\nPKE\n1 3\nP.E\n", "1 3\n@a>\n", "*.X", "*#."]) {
      await tab.drop({ [`${text.length}${text.charCodeAt(0)}${text.at(-1).charCodeAt(0)}.txt`]: text });
      await page.waitForFunction(
        (lines) => document.querySelector("#text .cm-content").textContent === lines,
        text.replaceAll("\n", ""),
      );
      await tab.says("The judge expects");
      const answer = /“(.*)”/.exec(await page.textContent("#verdict"))[1];
      const legend = String(await tab.save("legend"));
      const pair = { "maze.txt": await tab.save("text"), "maze.toml": legend };
      assert.equal((await run(pair, "keymaze solve --legend maze.toml maze.txt")).split("\n")[0], answer);
      assert.match(await checkSaved(tab), /: can(not)? be finished/);
      await tab.paste("legend", `${legend}\n`);
      await tab.says(/be finished/);
      await tab.example("Castle");
    }
    assert.ok(String(await tab.save("svg")).startsWith("<svg") && (await tab.save("png")).includes("PNG"));
  },
);

pageTest("random actions in two tabs never lose what was typed or dropped", async (first) => {
  const random = seeded(20);
  const tabs = [first, await first.newTab()];
  /** The mazes that must be stored. Only an edit in a tab that shows one may take it off this list. */
  const precious = new Set();
  let serial = 0;
  const fresh = () => `@${".".repeat(++serial)}$`;
  const shownIn = (tab) => tab.page.locator("#text .cm-content").textContent();
  const type = async (tab) => {
    precious.delete(await shownIn(tab));
    const text = fresh();
    await tab.paste("text", text);
    precious.add(text);
  };
  const opens = (action) => async (tab) => {
    await action(tab);
    await tab.page.waitForTimeout(150);
  };
  const actions = [
    type,
    type,
    type,
    opens((tab) => tab.click("#examples", `#cards button >> nth=${random(3)}`)),
    opens((tab) => tab.click("#new", "#create")),
    opens((tab) => tab.page.goto(`${address}#${stored("link-1.txt")}`)),
    opens((tab) => tab.drop({ [["maze.txt", "castle.txt", "other.txt"][random(3)]]: "S.E" })),
    opens((tab) => tab.drop({ "game.toml": spent })),
    opens((tab) => tab.drop({ "crypt.tmx": crypt })),
    (tab) => tab.page.reload(),
    async (tab) => {
      await tab.click("#show-works");
      await tab.sees("#works[open]");
      await tab.click(
        `#work-list .work >> nth=${random(await tab.page.locator("#work-list .work").count())}`,
      );
    },
    async (tab) => {
      await tab.click("#mode-play");
      await tab.press("d", "Control+z", "Control+z");
      await tab.click("#mode-watch");
    },
  ];
  for (let step = 0; step < 70; ++step) {
    const [tab, action] = [tabs[random(2)], random(actions.length)];
    await tab.page.bringToFront();
    await actions[action](tab);
    await tab.says();
    await tab.page.evaluate(() => document.getElementById("dismiss").click());
    const kept = texts(await tab.works());
    assert.deepEqual(
      [...precious].filter((text) => !kept.includes(text)),
      [],
      `step ${step}, action ${action}`,
    );
  }
  assert.ok(precious.size >= 5);
});
