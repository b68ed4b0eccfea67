declare module "keymaze-wasm" {
  export interface Wasm {
    _keymaze_call(request: number): number;
    _free(address: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    FS: {
      mkdirTree(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, contents: string | Uint8Array): void;
      unlink(path: string): void;
    };
    onProgress?: ((progress: import("./types.js").Progress) => void) | undefined;
  }
  export default function create(options: object): Promise<Wasm>;
}
