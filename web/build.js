// Bundles the npm package into dist, and the playground into ../build/playground.
import { build } from "esbuild";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const common = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
  alias: { "keymaze-wasm": "../build/wasm/keymaze.mjs", "dungeon-tileset": "../examples/levels/dungeon.tsx" },
  external: ["module"], // Only Node.js asks for it, and package.json tells bundlers for browsers so.
  loader: Object.fromEntries([".txt", ".toml", ".tmx"].map((ending) => [ending, "text"])),
  plugins: [
    {
      name: "tilesets", // Tiled's .tsx is XML.
      setup: (bundler) =>
        bundler.onLoad({ filter: /examples.*\.tsx$/ }, ({ path }) => ({
          contents: readFileSync(path),
          loader: "text",
        })),
    },
  ],
};

/** Writes the notices of the code in the WebAssembly module, and of each npm package that a bundle took in. */
function writeNotices(folder, { metafile }) {
  const names = Object.keys(metafile.inputs).map(
    (file) => /node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1],
  );
  const rule = "=".repeat(78);
  const notices = [...new Set(names.filter(Boolean))].map(
    (name) => `\n${rule}\n${name}\n${rule}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
  );
  const file = "THIRD-PARTY-NOTICES.txt";
  writeFileSync(`${folder}/${file}`, readFileSync(`../build/wasm/${file}`, "utf8") + notices.join(""));
}

const site = "../build/playground";
for (const folder of ["dist", site]) rmSync(folder, { recursive: true, force: true });
const library = await build({ ...common, entryPoints: ["src/index.ts"], outdir: "dist" });
const playground = await build({
  ...common,
  entryPoints: ["main.ts", "worker.ts", "style.css"].map((name) => `playground/${name}`),
  outdir: site,
});
writeNotices("dist", library);
writeNotices(site, playground);
for (const name of ["index.html", "icon.svg"]) copyFileSync(`playground/${name}`, `${site}/${name}`);
for (const folder of ["dist", site]) copyFileSync("../build/wasm/keymaze.wasm", `${folder}/keymaze.wasm`);
