// One work as this tab has it: its history, and its way into the library.
import { dropStash, type Entry, type Library, newId, stash } from "./library.js";
import { isSameContents, type Work } from "./work.js";

const longestHistory = 200;

/** The files that differ between two works, with "" for the legend. */
export const differences = (one: Work, other: Work) => [
  ...(one.legend === other.legend ? [] : [""]),
  ...Object.keys({ ...one.files, ...other.files }).filter(
    (name) => !isSameContents(one.files[name], other.files[name]),
  ),
];

export class Draft {
  readonly past: Work[] = [];
  readonly future: Work[] = [];
  /** Hears the outcome of each attempt to save. */
  onSaved: (outcome: "saved" | "copied" | "refused") => void = () => {};
  private gesture: unknown;
  /** The entry as it was last saved. */
  private saved: Entry | null;
  private saving: Promise<void> | null = null;

  constructor(
    private readonly library: Library,
    public entry: Entry,
    isStored: boolean,
  ) {
    this.saved = isStored ? entry : null;
  }

  get work() {
    return this.entry.work;
  }

  get hasUnsavedEdits() {
    return this.entry.revision !== this.saved?.revision;
  }

  /** Edits that give the same gesture, one after another, are undone together. */
  edit(work: Work, gesture?: unknown, edited = [...this.entry.edited, ...differences(this.work, work)]) {
    if (gesture === undefined || gesture !== this.gesture) this.past.push(this.work);
    this.past.splice(0, this.past.length - longestHistory);
    this.future.length = 0;
    this.gesture = gesture;
    this.update({ work, revision: newId(), edited: [...new Set(edited)] });
  }

  travel(way: "undo" | "redo") {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.gesture = undefined;
    const edited = [...new Set([...this.entry.edited, ...differences(this.work, work)])];
    this.update({ work: { ...work, name: this.work.name }, revision: newId(), edited });
  }

  /** Opens another level, which is no edit. */
  look(place: Partial<Pick<Work, "file" | "level">>) {
    this.update({ work: { ...this.work, ...place } });
  }

  rename(name: string) {
    this.update({ work: { ...this.work, name }, revision: newId() });
  }

  /** For a page that is being closed. False if some edits would be lost. */
  stash() {
    return !this.hasUnsavedEdits || stash(this.entry, this.saved?.revision ?? null);
  }

  /** Resolves once nothing is left to save, or the browser has refused. */
  async settled() {
    await this.saving;
  }

  private update(change: Partial<Entry>) {
    this.entry = { ...this.entry, ...change, usedAt: Date.now() };
    this.saving ??= this.save().finally(() => (this.saving = null));
  }

  /** Edits that come while one is being saved are saved together after it. */
  private async save() {
    try {
      while (this.saved !== this.entry) {
        const sent = this.entry;
        const stored = await this.library.save(sent, this.saved?.revision ?? null);
        dropStash(sent.id);
        // The library may have given the work another id and another name.
        const name = this.work.name === sent.work.name ? stored.work.name : this.work.name;
        this.entry =
          this.entry === sent ? stored : { ...this.entry, id: stored.id, work: { ...this.work, name } };
        this.saved = stored;
        this.onSaved(stored.id === sent.id ? "saved" : "copied");
      }
    } catch {
      this.onSaved("refused");
    }
  }
}
