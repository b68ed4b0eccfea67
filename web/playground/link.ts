// A work as the part of a link after its `#`. docs/compatibility.md has the format.
import { checkedWork, type Work } from "./work.js";

const version = 2;
const mostBytes = 64 << 20;

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (digits: string) => Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0));

export async function toFragment(work: Work): Promise<string> {
  const json = new Blob([
    JSON.stringify(work, (_, value) => (value instanceof Uint8Array ? [toBase64(value)] : value)),
  ]);
  if (json.size > mostBytes) throw new Error("the work is past a link's limit of 64 MB; save it instead");
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const digits = toBase64(new Uint8Array(packed));
  return `${version}.${digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<Work> {
  const [, given, digits] = /^(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (Number(given) > version)
    throw new Error(`the link has format version ${given}; it needs a later release of keymaze`);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (piece, out) => ((size += piece.length) > mostBytes ? out.error() : out.enqueue(piece)),
  });
  try {
    const packed = new Blob([fromBase64(digits.replaceAll("-", "+").replaceAll("_", "/"))]);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    const json = await new Response(unpacked).text();
    return checkedWork(JSON.parse(json, (_, value) => (Array.isArray(value) ? fromBase64(value[0]) : value)));
  } catch {
    throw new Error(
      size > mostBytes ? "the link is past the limit of 64 MB" : "the link is damaged or cut off",
    );
  }
}
