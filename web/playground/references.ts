// A browser hands over loose files without their folders, and a map may name its tileset by a path on somebody
// else's disk. So references that lead nowhere are pointed at the file that they must mean. The library and a saved
// archive get the mended text, and the work keeps the user's own.
import { baseName, sortOf, type Work } from "./work.js";

const reference = /(["'])([^"\n<>]{1,400}?\.(?:tsx|tsj|tx|tj|tmx|tmj|ldtkl|json|xml))\1/gi;
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const isAbsolute = (path: string) => /^([a-z]:)?\//i.test(path);

/** The path from the work's own folder. It opens with `..` if it leads out of that. */
export function resolved(from: string, path: string): string {
  path = path.replaceAll("\\", "/");
  if (isAbsolute(path)) return path;
  const parts: string[] = [];
  for (const part of [...from.split("/").slice(0, -1), ...path.split("/")]) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

function relative(from: string, to: string) {
  const [folders, parts] = [from.split("/").slice(0, -1), to.split("/")];
  while (folders.length > 0 && parts.length > 1 && folders[0] === parts[0])
    [folders, parts].forEach((one) => one.shift());
  return [...folders.map(() => ".."), ...parts].join("/");
}

function decoded(text: string, isJson: boolean): string {
  if (!isJson) return text.replaceAll(/&(\w+);/g, (whole, name: string) => entities[name] ?? whole);
  return text.replaceAll(/\\(u[\da-f]{4}|[\\/])/gi, (whole) => JSON.parse(`"${whole}"`));
}

const encoded = (path: string, isJson: boolean) =>
  isJson ? JSON.stringify(path) : `"${path.replaceAll(/[&<"]/g, (one) => `&#${one.charCodeAt(0)};`)}"`;

/** How many names two paths share at their ends. */
function sharedTail(one: string, other: string) {
  const [first, second] = [one, other].map((path) => path.split("/").reverse());
  const count = first.findIndex((part, index) => part !== second[index]);
  return count < 0 ? first.length : count;
}

/**
 * The one file that a path which leads nowhere must mean. A file in another folder than the path names is a
 * different file, unless the path leads out of the work, where its folders are unknown.
 */
function meantBy(path: string, namesakes: string[]): string | undefined {
  const leadsOut = isAbsolute(path) || path.startsWith("../");
  const fitting = namesakes.filter((name) => leadsOut || sharedTail(name, path) === name.split("/").length);
  const most = Math.max(...fitting.map((name) => sharedTail(name, path)));
  const best = fitting.filter((name) => sharedTail(name, path) === most);
  return best.length === 1 ? best[0] : undefined;
}

export function withMendedReferences(files: Work["files"]): Work["files"] {
  const byBaseName = new Map<string, string[]>();
  for (const name of Object.keys(files))
    byBaseName.set(baseName(name), [...(byBaseName.get(baseName(name)) ?? []), name]);

  function mended(name: string, text: string) {
    const isJson = /^\s*\{/.test(text);
    const pathOf = (written: string) => resolved(name, decoded(written, isJson));
    const paths = new Set(Array.from(text.matchAll(reference), (match) => pathOf(match[2])));
    const fileFor = (path: string) =>
      Object.hasOwn(files, path) ? path : meantBy(path, byBaseName.get(baseName(path)) ?? []);
    // One file cannot stand for two, as `map.tmx` would for both `cave/map.tmx` and `forest/map.tmx`.
    const uses = new Map<string | undefined, number>([[name, 1]]);
    for (const path of paths) uses.set(fileFor(path), (uses.get(fileFor(path)) ?? 0) + 1);
    return text.replaceAll(reference, (whole, _, written: string) => {
      const file = fileFor(pathOf(written));
      return file && file !== pathOf(written) && uses.get(file) === 1
        ? encoded(relative(name, file), isJson)
        : whole;
    });
  }

  return Object.fromEntries(
    Object.entries(files).map(([name, contents]) => [
      name,
      typeof contents === "string" && sortOf(name, contents) !== "text" ? mended(name, contents) : contents,
    ]),
  );
}
