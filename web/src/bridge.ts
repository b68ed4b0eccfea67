import create from "keymaze-wasm";
import { inflate } from "./inflate.js";
import type { Files, Limits } from "./types.js";

/** Bad input or a bad request. The message is the one that the command gives. */
export class KeymazeError extends Error {
  override name = "KeymazeError";
  /** Where the fault is. A legend is called "legend". Lines and columns count from 1; "" and 0 mean unknown. */
  file = "";
  line = 0;
  column = 0;
}

/** As the library reports an error. */
export type Fault = { error: string } & Partial<Pick<KeymazeError, "file" | "line" | "column">>;

export const errorOf = ({ error, ...where }: Fault) => Object.assign(new KeymazeError(error), where);

export interface Bridge {
  call<Value>(call: string, request?: object): Value;
  /** Lets the library see some files for as long as an action lasts. */
  withFiles<Value>(files: Files, action: () => Value): Value;
}

export async function connect(wasmUrl?: string): Promise<Bridge> {
  const wasm = await create({ inflate, ...(wasmUrl && { locateFile: () => wasmUrl }) });
  // So deep that a path may begin with a few steps up.
  const home = "/files/a/b/c/d/e/f/g";
  wasm.FS.mkdirTree(home);
  wasm.FS.chdir(home);

  return {
    call<Value>(call: string, { onProgress, ...request }: Limits = {}): Value {
      wasm.onProgress = onProgress;
      const address = wasm.stringToNewUTF8(JSON.stringify({ ...request, call }));
      const reply = JSON.parse(wasm.UTF8ToString(wasm._keymaze_call(address))) as { value: Value } | Fault;
      wasm._free(address);
      if ("error" in reply) throw errorOf(reply);
      return reply.value;
    },

    withFiles(files, action) {
      const written = new Set<string>();
      try {
        for (const [name, contents] of Object.entries(files)) {
          const path = decodeURIComponent(
            new URL(name.split("/").map(encodeURIComponent).join("/"), `file://${home}/`).pathname,
          );
          try {
            wasm.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            wasm.FS.writeFile(path, contents);
          } catch {
            throw new KeymazeError(`${name}: this cannot be the name of a file`);
          }
          written.add(path);
        }
        return action();
      } finally {
        for (const path of written) wasm.FS.unlink(path);
      }
    },
  };
}
