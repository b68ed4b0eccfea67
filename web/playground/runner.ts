import type { Progress } from "../src/types.js";
import { messageOf, notify } from "./dom.js";
import { readsAlike, type Work } from "./work.js";
import type { Calls } from "./worker.js";

/** Ends a job that is no longer wanted. */
export class Stopped extends Error {}

/** The browser could not run the library at all. */
export class CannotStart extends Error {
  constructor() {
    super(
      "The solver could not be started. Check that keymaze.wasm came through whole, and reload. The page needs a web server, and a browser of 2023 or later.",
    );
  }
}

/** Runs jobs on a worker, one at a time. A new job takes the place of any other. */
export class Runner {
  /** Hears of the call that is being answered, and of no other. */
  private onProgress?: (progress: Progress) => void;
  private worker: Worker | null = null;
  private reading: { work: Work; result: ReturnType<Calls["read"]> } | null = null;
  private waiting: { resolve(value: never): void; reject(error: Error): void } | null = null;
  private next: (() => Promise<void>) | null = null;
  private isBusy = false;

  run(job: () => Promise<void>) {
    this.next = job;
    if (!this.isBusy) void this.drain();
  }

  /** Drops the job at hand. It ends as soon as its worker is heard from. */
  cancel() {
    if (this.isBusy) this.next = async () => {};
  }

  /** A search cannot be interrupted, so its worker is replaced. */
  stop() {
    this.worker?.terminate();
    this.worker = this.reading = null;
    this.waiting?.reject(new Stopped());
  }

  /** Rejects with `Stopped` once another job is waiting, so that no job acts on an answer that is out of date. */
  async ask<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    if (this.next) throw new Stopped();
    this.worker ??= this.start();
    this.worker.postMessage([name, values]);
    try {
      return await new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
    } finally {
      this.onProgress = undefined;
    }
  }

  /** The next `ask` reports its progress to the listener. */
  hearing(listener: (progress: Progress) => void) {
    this.onProgress = listener;
    return this;
  }

  /** Has the worker read a work, unless it has just done so. */
  async read(work: Work) {
    if (this.next) throw new Stopped();
    if (this.reading && readsAlike(this.reading.work, work)) return this.reading.result;
    this.reading = null;
    const result = await this.ask("read", work);
    this.reading = { work, result };
    return result;
  }

  private async drain() {
    this.isBusy = true;
    for (let job; (job = this.next);) {
      this.next = null;
      await job().catch((error) => error instanceof Stopped || notify(messageOf(error)));
    }
    this.isBusy = false;
  }

  private start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const giveUp = () => {
      this.waiting?.reject(new CannotStart());
      this.stop();
    };
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => {
      if (worker !== this.worker) return;
      if (data.cannotStart) return giveUp();
      // Only a long search reports progress, so only that is worth a new worker.
      if (data.progress) return this.next ? this.stop() : this.onProgress?.(data.progress);
      if (this.next) this.waiting?.reject(new Stopped());
      else if ("error" in data) this.waiting?.reject(new Error(data.error));
      else this.waiting?.resolve(data.value as never);
    };
    return worker;
  }
}
