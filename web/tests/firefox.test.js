// The main paths in Firefox: storage, links, dropping and saving.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import puppeteer from "puppeteer-core";
import { root } from "./native.js";
import { address, server } from "./server.js";
import { storedWorks } from "./stored.js";

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await firefox.close();
  server.close();
});

const page = await firefox.newPage();
await page.setViewport({ width: 1280, height: 800 });
const says = (words, id = "verdict") =>
  page.waitForFunction(
    (text, where) => document.getElementById(where)?.textContent.includes(text),
    { timeout: 60_000 },
    words,
    id,
  );
const level = (name) => readFileSync(`${root}examples/levels/${name}`, "utf8");
const drop = (files) =>
  page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(dropped)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);

test("what is typed is stored, and outlasts a link of version 1 and a reload", async () => {
  await page.goto(address);
  await says("114 steps");
  await page.click("#text .cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type("@..$");
  await says("in 3 steps");
  await page.evaluate(
    (hash) => (location.hash = hash),
    readFileSync(new URL("link-1.txt", import.meta.url), "utf8").trim(),
  );
  await says("in 6 steps");
  await page.reload();
  await says("in 6 steps");
  assert.deepEqual((await page.evaluate(storedWorks)).map(({ file, files }) => files[file]).sort(), [
    "@..$",
    "K.SDE\n",
  ]);
});

test("a dropped map waits for its tileset, and its link opens it", async () => {
  await drop({ "crypt.tmx": level("crypt.tmx"), "dungeon.toml": level("dungeon.toml") });
  await says("Waiting for dungeon.tsx");
  await (await page.$("#file-adder")).uploadFile(`${root}examples/levels/dungeon.tsx`);
  await says("32 steps");
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"))));
  await page.click("#share");
  await says("Copy this link", "notice-text");
  const link = (await page.$eval("#notice-text", (notice) => notice.textContent)).split(" ").at(-1);
  const stranger = await (await firefox.createBrowserContext()).newPage();
  await stranger.goto(link);
  await stranger.waitForFunction(() => document.getElementById("verdict").textContent.includes("32 steps"));
  await stranger.close();
  await page.click("#dismiss");
});

test("the work and its picture are saved", async () => {
  await page.evaluate(() => {
    // Only the browser's own writing of the file is left out.
    const blobs = new Map();
    const urlOf = URL.createObjectURL;
    URL.createObjectURL = (blob) => [...blobs.set(urlOf(blob), blob).keys()].at(-1);
    window.saved = {};
    HTMLAnchorElement.prototype.click = async function () {
      window.saved[this.download] = [...new Uint8Array(await blobs.get(this.href).arrayBuffer())];
    };
  });
  const save = async (what, name) => {
    await page.click("#save");
    await page.click(`#save-${what}`);
    return Uint8Array.from(
      await (await page.waitForFunction((file) => window.saved[file], {}, name)).jsonValue(),
    );
  };
  assert.equal(strFromU8(unzipSync(await save("work", "crypt.zip"))["keymaze.toml"]), level("dungeon.toml"));
  assert.equal(strFromU8((await save("png", "crypt.png")).slice(1, 4)), "PNG");
});
