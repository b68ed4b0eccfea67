// Files that go out: the whole work, a picture, the open file and the legend.
import { strToU8, zipSync } from "fflate";
import { make } from "./dom.js";
import { withMendedReferences } from "./references.js";
import { builtInFormat, filesOfSort, legendInUse, type Work } from "./work.js";

const legendFile = "keymaze.toml";

const quoted = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** What gives the page's answers, in the folder into which the archive is unpacked. */
export function commandFor(work: Work): string {
  const format = builtInFormat(work);
  const options = legendInUse(work) ? ["--legend", legendFile] : format ? ["--format", format] : [];
  const texts = filesOfSort(work.files, "text").sort();
  const levels = [
    ...(filesOfSort(work.files, "map").length > 0 ? ["."] : []),
    ...texts.map((name) => name.replace(/^-/, "./-")),
  ];
  return ["keymaze", "check", ...options, ...levels].map(quoted).join(" ");
}

/** A name from a link may try to lead out of the folder into which it is unpacked. */
const inside = (path: string) => path.replaceAll(/(?<=^|[\\/])\.\.(?=[\\/])|^[\\/]|^[a-z]:/gi, "_");

export function archiveOf(work: Work): Blob {
  const files = {
    ...withMendedReferences(work.files),
    ...(work.legend.trim() && { [legendFile]: work.legend }),
  };
  const entries = Object.entries(files).map(([name, contents]) => [
    inside(name),
    typeof contents === "string" ? strToU8(contents) : contents,
  ]);
  return new Blob([zipSync(Object.fromEntries(entries)) as BlobPart]);
}

export function download(name: string, contents: Blob) {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function pngOf(svg: Blob): Promise<Blob> {
  const image = make("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")!.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
