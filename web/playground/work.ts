// A work is what the user has made: a set of files with a legend. It is immutable, so that two works which share
// their `files` are known to have the same ones.

/** Text, or the bytes of a file that is not UTF-8. */
export type Contents = string | Uint8Array;

export interface Work {
  readonly name: string;
  /** By path, with `/` between folders. */
  readonly files: Readonly<Record<string, Contents>>;
  /** "auto", "legend" or the name of a built-in format. */
  readonly format: string;
  readonly legend: string;
  /** The level that is open: its file, and its place there from 0. */
  readonly file: string;
  readonly level: number;
}

/** A part is a file that a map refers to, such as a tileset. */
export type FileSort = "map" | "part" | "text";

export function sortOf(name: string, contents: Contents): FileSort {
  if (/\.(tmx|tmj|ldtk|world)$/i.test(name)) return "map";
  if (/\.(tsx|tsj|tx|tj|ldtkl|tiled-project|xml)$/i.test(name)) return "part";
  if (!/\.json$/i.test(name) || typeof contents !== "string" || !/^\s*\{/.test(contents)) return "text";
  return contents.includes('"orientation"') && contents.includes('"layers"') ? "map" : "part";
}

export const filesOfSort = (files: Work["files"], sort: FileSort) =>
  Object.keys(files).filter((name) => sortOf(name, files[name]) === sort);

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const stemOf = (path: string) => baseName(path).replace(/(?<=.)\.[^.]*$/, "");

/** The open file's text, if that is a maze in text. */
export function mazeText(work: Work): string | null {
  const contents = work.files[work.file];
  return typeof contents === "string" && sortOf(work.file, contents) === "text" ? contents : null;
}

export const withFile = (work: Work, name: string, contents: Contents): Work => ({
  ...work,
  files: { ...work.files, [name]: contents },
});

/** The user's own legend, if it is the one in use. */
export const legendInUse = (work: Work) =>
  work.format === "legend" && work.legend.trim() ? work.legend : undefined;

export const builtInFormat = (work: Work) =>
  ["auto", "legend"].includes(work.format) ? undefined : work.format;

export function textWork(name: string, text: string, legend = ""): Work {
  const file = `${name.toLowerCase().replaceAll(/[^a-z\d]+/g, "-")}.txt`;
  return { name, file, files: { [file]: text }, format: legend ? "legend" : "auto", legend, level: 0 };
}

export const isSameContents = (one?: Contents, other?: Contents) =>
  one === other ||
  (one instanceof Uint8Array &&
    other instanceof Uint8Array &&
    one.length === other.length &&
    one.every((byte, index) => byte === other[index]));

/** Whether the library would read two works alike. */
export const readsAlike = (one: Work, other: Work) =>
  one.format === other.format &&
  one.legend === other.legend &&
  (one.files === other.files ||
    Object.keys({ ...one.files, ...other.files }).every((name) =>
      isSameContents(one.files[name], other.files[name]),
    ));

/** A work from a link or from storage, of any version. Throws if it is none. */
export function checkedWork(value: unknown): Work {
  const { file, files, format, legend, level, name = stemOf(file) } = value as Work;
  const isWhole =
    [name, file, format, legend].every((text) => typeof text === "string") &&
    Object.values(files).every((one) => typeof one === "string" || one instanceof Uint8Array) &&
    Number.isInteger(level) &&
    level >= 0;
  if (!isWhole) throw new TypeError("this is no work");
  return { name, file, files, format, legend, level };
}
