// Takes the picture of the playground that the docs show.
import { address, browser, close } from "./tests/browser.js";

const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
await page.goto(address);
await page.locator("#clock", { hasText: "step" }).waitFor();
await page.locator("#measures td").first().waitFor();
await page.screenshot({ path: process.argv[2] });
await close();
