// Chromium, and a server for the playground.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { server } from "./server.js";

export { address } from "./server.js";
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

export async function close() {
  await browser.close();
  server.close();
}
