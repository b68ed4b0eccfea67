// The works that the browser keeps, in IndexedDB. Any number of tabs may use them at once.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { forget, keep, kept, keptKeys } from "./storage.js";
import { checkedWork, readsAlike, type Work } from "./work.js";

export interface Entry {
  readonly id: string;
  readonly work: Work;
  /** Changes with each edit, and not when another level is merely opened. */
  readonly revision: string;
  /** The files that were edited on the page, and so are in no folder of the user's. "" is the legend. */
  readonly edited: readonly string[];
  readonly usedAt: number;
}

interface Schema extends DBSchema {
  works: { key: string; value: Entry };
  /** What has been taken over from version 1. */
  imported: { key: string; value: string };
}

type Transaction = IDBPTransaction<Schema, ["works", "imported"], "readwrite">;

const version1Key = "keymaze-work-1";
const stashPrefix = "keymaze-unsaved-";

/** `randomUUID` would do, but browsers offer it only to pages that come by HTTPS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const newEntry = (work: Work, edited: Entry["edited"] = []): Entry => ({
  id: newId(),
  work,
  revision: newId(),
  edited,
  usedAt: Date.now(),
});

async function withOwnName(transaction: Transaction, entry: Entry): Promise<Entry> {
  const taken = new Set((await transaction.objectStore("works").getAll()).map(({ work }) => work.name));
  let { name } = entry.work;
  for (let number = 2; taken.has(name); ++number)
    name = `${entry.work.name.replace(/ \(\d+\)$/, "")} (${number})`;
  return { ...entry, work: { ...entry.work, name } };
}

/** Stores an entry that was made from the revision `base`, and returns it as it was stored. */
async function write(transaction: Transaction, entry: Entry, base: string | null): Promise<Entry> {
  const works = transaction.objectStore("works");
  const stored = await works.get(entry.id);
  if (stored && stored.revision !== base && stored.revision !== entry.revision) {
    // Another tab has edited the work meanwhile. Its edits stay, and those of this tab become a copy.
    if (entry.revision === base) return entry;
    entry = await withOwnName(transaction, { ...entry, id: newId() });
  } else if (!stored) {
    entry = await withOwnName(transaction, entry);
  }
  await works.put(entry);
  return entry;
}

/** Each method rejects if the browser refuses, as it may in a private window or with a full disk. */
export class Library {
  private readonly database: Promise<IDBPDatabase<Schema>> = this.connect();

  /** The most recently used first. */
  async list(): Promise<Entry[]> {
    return (await (await this.database).getAll("works")).sort((a, b) => b.usedAt - a.usedAt);
  }

  /** The entry that comes back has another id if it had to become a copy. */
  async save(entry: Entry, base: string | null): Promise<Entry> {
    return transact(await this.database, (transaction) => write(transaction, entry, base));
  }

  async remove(id: string) {
    await (await this.database).delete("works", id);
  }

  /** An unedited work that is the same as this one, so that an example which is opened twice is listed once. */
  async twinOf(work: Work): Promise<Entry | undefined> {
    return (await this.list()).find(
      (entry) => entry.edited.length === 0 && entry.work.name === work.name && readsAlike(entry.work, work),
    );
  }

  private async connect() {
    const database = await openDB<Schema>("keymaze", 1, {
      upgrade(created) {
        created.createObjectStore("works", { keyPath: "id" });
        created.createObjectStore("imported");
      },
    });
    await transact(database, importVersion1);
    for (const key of keptKeys().filter((name) => name.startsWith(stashPrefix))) {
      const stashed = parsed(kept(key), (value) => value as { entry: Entry; base: string | null });
      if (stashed) await transact(database, (transaction) => write(transaction, stashed.entry, stashed.base));
      forget(key);
    }
    return database;
  }
}

async function transact<Value>(
  database: IDBPDatabase<Schema>,
  action: (transaction: Transaction) => Promise<Value>,
) {
  const transaction = database.transaction(["works", "imported"], "readwrite");
  return (await Promise.all([action(transaction), transaction.done]))[0];
}

function parsed<Value>(text: string | null, check: (value: unknown) => Value): Value | null {
  try {
    return check(
      JSON.parse(text ?? "", (_, value) =>
        value?.bytes instanceof Array ? Uint8Array.from(value.bytes) : value,
      ),
    );
  } catch {
    return null;
  }
}

/** Version 1 kept one work in localStorage. That stays as it is, since a tab of version 1 may still be open. */
async function importVersion1(transaction: Transaction) {
  const text = kept(version1Key);
  const work = parsed(text, checkedWork);
  const imported = transaction.objectStore("imported");
  if (!text || !work || (await imported.get(version1Key)) === text) return;
  await write(transaction, newEntry(work, ["", ...Object.keys(work.files)]), null);
  await imported.put(text, version1Key);
}

/**
 * A page that is being closed cannot wait for IndexedDB. So what is not yet saved goes to localStorage, and the next
 * visit takes it from there. False if it does not fit.
 */
export const stash = (entry: Entry, base: string | null) =>
  keep(
    stashPrefix + entry.id,
    JSON.stringify({ entry, base }, (_, value) =>
      value instanceof Uint8Array ? { bytes: [...value] } : value,
    ),
  );

export const dropStash = (id: string) => forget(stashPrefix + id);
