// Files that come in, and the work that they join or begin.
import { notify } from "./dom.js";
import { mechanics } from "./gallery.js";
import type { Runner } from "./runner.js";
import type { Session } from "./session.js";
import { baseName, type Contents, filesOfSort, legendInUse, sortOf, stemOf, type Work } from "./work.js";

export interface Arrival {
  /** With the folder that was dropped, if one was. */
  path: string;
  file: File;
}

interface Delivery {
  name: string;
  files: Record<string, Contents>;
  legend?: string;
}

const mostBytes = 256 << 20;
const isPicture = (path: string) => /\.(png|jpe?g|gif|bmp|webp|svg|ase|aseprite)$/i.test(path);
const isOfAGame = (path: string) =>
  /\.(tm[xj]|ts[xj]|t[xj]|world|ldtkl?|tiled-project|json|xml|toml|txt|in)$/i.test(path) &&
  !/(^|\/)(\.|backups\/|node_modules\/)/.test(path);

/** The files of a drop, with those in its folders. It must be called during the event. */
export async function arrivalsIn(transfer: DataTransfer): Promise<Arrival[]> {
  async function below(entry: FileSystemEntry): Promise<Arrival[]> {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [{ path: entry.fullPath.slice(1), file }];
    }
    const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Arrival[][]];
    for (
      let some;
      (some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject)))
        .length > 0;
    )
      found.push(...(await Promise.all(some.map(below))));
    return found.flat();
  }
  const each = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? below(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(each)).flat();
}

async function contentsOf({ path, file }: Arrival): Promise<Contents> {
  if (file.size > mostBytes) throw new Error(`${path}: the file is past the page's limit of 256 MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

async function deliveryOf(arrivals: Arrival[]): Promise<Delivery> {
  const wanted = arrivals.filter(({ path }) => (path.includes("/") ? isOfAGame(path) : !isPicture(path)));
  const top = wanted[0]?.path.split("/")[0];
  const isOneFolder = wanted.every(({ path }) => path.startsWith(`${top}/`));
  const read = await Promise.all(
    wanted.map(
      async (one) =>
        [isOneFolder ? one.path.slice(top.length + 1) : one.path, await contentsOf(one)] as const,
    ),
  );
  const hasMaps = read.some(([name, contents]) => sortOf(name, contents) === "map");

  // A folder may hold other TOML than a legend, and a game's text files are its notes.
  const isToml = (name: string) => /\.toml$/i.test(name);
  const legends = read.filter(
    ([name, text]) => isToml(name) && (!isOneFolder || /^\s*(\[\[rule\]\]|rule\s*=)/m.test(String(text))),
  );
  if (legends.length > 1)
    throw new Error(`${legends[0][0]} and ${legends[1][0]} are both legends; give one of them`);
  if (legends[0]?.[1] instanceof Uint8Array)
    throw new Error(`${legends[0][0]}: the legend is not UTF-8 text`);
  const files = read.filter(
    ([name, contents]) => !isToml(name) && !(isOneFolder && hasMaps && sortOf(name, contents) === "text"),
  );
  if (files.length + legends.length === 0)
    throw new Error("there is no maze, map or legend among these files; pictures are not needed");
  return {
    name: isOneFolder ? top : "",
    files: Object.fromEntries(files),
    legend: legends[0]?.[1] as string | undefined,
  };
}

/** The file to open first: the one that holds the most of a game. */
function firstLevel(files: Work["files"]): string | undefined {
  const maps = filesOfSort(files, "map").sort();
  return (
    maps.find((name) => /\.(world|ldtk)$/i.test(name)) ?? maps[0] ?? filesOfSort(files, "text").sort()[0]
  );
}

/** A loose file takes the place of the one of its name, or of the one that is missing, in whatever folder that is. */
function placed(name: string, work: Work, missing: string[]): string {
  if (name.includes("/") || Object.hasOwn(work.files, name)) return name;
  const inside = missing.filter((path) => !/^(\.\.\/|\/|[a-z]:)/i.test(path));
  const places = [...new Set([...inside, ...Object.keys(work.files)])].filter(
    (path) => baseName(path) === name,
  );
  return places.length === 1 ? places[0] : name;
}

const hasSymbols = (legend: string) => /^[^#\n]*\bsymbols\s*=/m.test(legend);
const hasRulesForMaps = (legend: string) => /^[^#\n]*\b(layer|class|value|properties)\s*=/m.test(legend);

export class Intake {
  constructor(
    private readonly session: Session,
    private readonly runner: Runner,
  ) {}

  /** Files join the open work if the user says so, if they hold no level, or if it has or lacks one of them. */
  async take(arrivals: Arrival[], missing: string[], mustJoin = false) {
    const delivery = await deliveryOf(arrivals);
    const { work } = this.session;
    const names = Object.keys(delivery.files).filter((name) => sortOf(name, delivery.files[name]) !== "part");
    const isKnown = (name: string) =>
      Object.hasOwn(work.files, placed(name, work, missing)) ||
      missing.some((path) => baseName(path) === baseName(name));
    if (mustJoin || names.length === 0 || names.some(isKnown) || !firstLevel(work.files))
      await this.join(delivery, missing);
    else await this.begin(delivery);
  }

  /** For a work whose maps have no legend yet, since a file was missing. */
  async proposed(work: Work): Promise<Work> {
    await this.runner.read(work);
    return { ...work, format: "legend", legend: await this.runner.ask("starterLegend") };
  }

  private async join({ files, legend }: Delivery, missing: string[]) {
    const joinedTo = (work: Work): Work => {
      const added = Object.fromEntries(
        Object.entries(files).map(([name, contents]) => [placed(name, work, missing), contents]),
      );
      const file = Object.hasOwn(work.files, work.file) ? work.file : (firstLevel(added) ?? "");
      return {
        ...work,
        file,
        files: { ...work.files, ...added },
        ...(legend !== undefined && { format: "legend", legend }),
      };
    };
    const { draft, work } = this.session;
    const withLegend = await this.withLegend(joinedTo(work));
    // The user may have gone on while the legend was proposed.
    if (this.session.draft !== draft) return this.session.create(withLegend);
    this.session.replace(this.session.work === work ? withLegend : joinedTo(this.session.work));
  }

  private async begin({ name, files, legend }: Delivery) {
    const before = this.session.work;
    const file = firstLevel(files)!;
    const work: Work = { name: name || stemOf(file), files, file, level: 0, format: "auto", legend: "" };
    if (legend !== undefined) return this.session.create({ ...work, format: "legend", legend });
    const heir = { ...work, format: before.format, legend: before.legend };
    const inherits = await this.suits(heir);
    await this.session.create(inherits ? heir : await this.withLegend(work));
    if (inherits)
      notify(
        `This is read ${legendInUse(before) ? "by the legend" : "in the format"} of “${before.name}”. To change that, see Legend.`,
        "good",
      );
  }

  /**
   * The legend or the format at hand stays for the next level, if it is for that sort of file. The examples' legend is
   * not the user's choice, so it stays only if it reads the level.
   */
  private async suits(work: Work) {
    const legend = legendInUse(work);
    const isText = filesOfSort(work.files, "map").length === 0;
    if (!legend) return isText && !["auto", "legend"].includes(work.format);
    if (legend === mechanics)
      return isText && (await this.runner.read(work)).levels.every(({ facts }) => facts);
    return isText
      ? hasSymbols(legend) || !hasRulesForMaps(legend)
      : hasRulesForMaps(legend) || !hasSymbols(legend);
  }

  /** Maps that have no legend begin with the proposed one, once all their files are there. */
  private async withLegend(work: Work) {
    const needsOne =
      work.format === "auto" &&
      !work.legend &&
      filesOfSort(work.files, "map").length > 0 &&
      filesOfSort(work.files, "text").length === 0;
    return needsOne ? this.proposed(work).catch(() => work) : work;
  }
}
