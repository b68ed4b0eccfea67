// The packed package as a game would install it: in Node.js, and through a bundler in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { address, browser, close } from "./browser.js";
import { root } from "./native.js";

const folder = mkdtempSync(`${tmpdir()}/keymaze-`);
after(() => rmSync(folder, { recursive: true }));
after(close);

const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8" }).trim();
const tool = (name, ...words) => run(`${root}web/node_modules/.bin/${name}`, ...words);
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", `${root}web`));
const dist = `${folder}/node_modules/keymaze/dist`;
const [plainExample, bundlerExample] = Array.from(
  readFileSync(`${root}web/README.md`, "utf8").matchAll(/```js\n(.*?)```/gs),
  (match) => match[1],
);

/** Bundles a program for a browser into the folder `out`, runs it there, and gives the line that it logs. */
async function inBrowser(program, out, ...options) {
  writeFileSync(`${folder}/${out}.js`, program);
  tool(
    "esbuild",
    `${out}.js`,
    "--bundle",
    "--platform=browser",
    "--log-level=error",
    `--outfile=${out}/game.js`,
    ...options,
  );
  writeFileSync(
    `${folder}/${out}/index.html`,
    '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
  );
  const page = await browser.newPage();
  await page.route("**/*", (route) =>
    route.fulfill({ path: `${folder}${new URL(route.request().url()).pathname}` }),
  );
  const logged = new Promise((resolve, reject) => {
    page.on("console", (message) => resolve(message.text()));
    page.on("pageerror", reject);
  });
  const [line] = await Promise.all([logged, page.goto(`${address}${out}/index.html`)]);
  return line;
}

test("it runs in Node.js, with its types", () => {
  writeFileSync(`${folder}/game.mts`, plainExample);
  tool("tsc", "--strict", "--module", "nodenext", "--target", "es2022", "game.mts");
  assert.equal(run("node", "game.mjs"), "6 LLRRRR true");
});

test("its types are found by a compiler that does not read `exports`", () => {
  writeFileSync(`${folder}/old.ts`, plainExample);
  const options = ["--module", "es2022", "--moduleResolution", "node10", "--target", "es2022"];
  assert.match(
    tool("tsc", "--strict", "--noEmit", "--listFiles", ...options, "old.ts"),
    /keymaze\/dist\/index\.d\.ts/,
  );
});

test("a bundle for a browser finds the module that lies beside it", async () => {
  mkdirSync(`${folder}/beside`);
  copyFileSync(`${dist}/keymaze.wasm`, `${folder}/beside/keymaze.wasm`);
  assert.equal(await inBrowser(plainExample, "beside", "--format=esm"), "6 LLRRRR true");
});

for (const format of ["esm", "iife"]) {
  test(`a bundle in the format ${format} takes the module's address from the bundler`, async () => {
    assert.equal(
      await inBrowser(bundlerExample, format, `--format=${format}`, "--loader:.wasm=file"),
      "LLRRRR",
    );
  });
}

test("the package and the playground carry the notices of the code in them", () => {
  const inBoth =
    "Emscripten compiler-rt fflate fzstd libc++ libc++abi libunwind musl nlohmann/json pugixml toml++".split(
      " ",
    );
  for (const [place, expected] of [
    [dist, inBoth],
    [`${root}build/playground`, [...inBoth, "@codemirror/view", "@lezer/common", "idb"]],
  ]) {
    const notices = readFileSync(`${place}/THIRD-PARTY-NOTICES.txt`, "utf8");
    const [, ...parts] = notices.split(/^={78}\n(\S+)\n={78}$/m);
    const names = parts.filter((_, index) => index % 2 === 0).sort();
    // The page also has whatever its editor depends on.
    assert.deepEqual(
      place === dist ? names : names.filter((name) => expected.includes(name)),
      expected.sort(),
    );
    for (const text of parts.filter((_, index) => index % 2 === 1)) assert.match(text, /copyright/i);
  }
});
