// Drives the playground in Chromium. Set KEYMAZE_SCREENSHOTS to a folder to keep a picture of each test's end.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { address, browser, close } from "./browser.js";
import { root } from "./native.js";
import { storedWorks } from "./stored.js";

after(close);

export const example = (name) => readFileSync(`${root}examples/${name}`, "utf8");

/** A tab of the playground, as a user works it. */
export class Tab {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
  }

  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Waits for a verdict that is final and up to date. */
  says(hasText) {
    return this.sees('#verdict[aria-busy="false"]', hasText);
  }

  async click(...selectors) {
    for (const selector of selectors) await this.page.click(selector);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async example(title) {
    await this.click("#examples", `#cards button:has(b:text-is("${title}"))`);
    await this.sees("#work-title", title);
    await this.says();
  }

  /** Selects all of the text or the legend, and pastes over it. */
  async paste(box, text) {
    await this.click(`#tab-${box}`, `#${box} .cm-content`);
    await this.press("Control+a");
    await this.page.locator(`#${box} .cm-content`).evaluate((content, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async drop(files) {
    const entries = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of dropped) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, entries);
  }

  async works() {
    await this.page.locator('body[data-saved="true"]').waitFor();
    return this.page.evaluate(storedWorks);
  }

  async work() {
    const [works, name] = [await this.works(), await this.page.textContent("#work-title")];
    return works.find((work) => work.name === name);
  }

  async text() {
    const { files, file } = await this.work();
    return files[file];
  }

  async link() {
    await this.click("#share");
    await this.sees("#notice", "copied");
    await this.click("#dismiss");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async save(what) {
    await this.click("#save");
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.click(`#save-${what}`)]);
    return readFileSync(await saved.path());
  }

  /** Where a cell of a board of some size is on the screen, while the board is fitted. */
  async cell(x, y, columns, rows) {
    const box = await this.page.locator("#board").boundingBox();
    const fitting = Math.min((box.width - 24) / columns, (box.height - 24) / rows, 72);
    const side = fitting > 4 ? Math.floor(fitting) : fitting;
    return [
      box.x + box.width / 2 + (x + 0.5 - columns / 2) * side,
      box.y + box.height / 2 + (y + 0.5 - rows / 2) * side,
    ];
  }

  /** Drags a brush through some cells. */
  async stroke(brush, size, ...cells) {
    await this.click("#mode-paint", `#tools-paint button:text-is("${brush}")`);
    for (const [number, cell] of cells.entries()) {
      await this.page.mouse.move(...(await this.cell(...cell, ...size)), { steps: number === 0 ? 1 : 6 });
      if (number === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** What is drawn on the board. */
  picture() {
    return this.page.locator("#board").evaluate(async (canvas) => {
      for (let frame = 0; frame < 2; ++frame) await new Promise(requestAnimationFrame);
      return canvas.toDataURL();
    });
  }

  async newTab() {
    const tab = new Tab(await this.page.context().newPage());
    await tab.page.goto(address);
    await tab.says();
    return tab;
  }
}

/**
 * `before` may prepare the browser's context, and the test then waits for the first verdict itself. Any error in the
 * console fails the test, unless it matches `logs`.
 */
export function pageTest(name, body, { before, logs, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1|^data:/.test(request.url()) || faults.push(request.url()),
    );
    context.on("weberror", (error) => faults.push(error.error().stack));
    if (before) await before(context);
    else context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const tab = new Tab(await context.newPage());
    try {
      await tab.page.goto(address);
      if (!before) await tab.says("114 steps");
      await body(tab, tab.page);
    } catch (error) {
      error.message += `\nThe page says: ${await tab.page.innerText("#verdict")}\n${faults.join("\n")}`;
      throw error;
    } finally {
      await tab.page.evaluate(() => new Promise(requestAnimationFrame));
      if (process.env.KEYMAZE_SCREENSHOTS)
        await tab.page.screenshot({
          path: `${process.env.KEYMAZE_SCREENSHOTS}/${name.replaceAll(/\W+/g, "-")}.png`,
        });
      await context.close();
    }
    assert.deepEqual(
      faults.filter((fault) => !logs?.test(fault)),
      [],
    );
  });
}
