// The works that this tab has open. Every change to a work goes through here, and only `edit` and `replace` can
// overwrite anything.
import { notify } from "./dom.js";
import { differences, Draft } from "./draft.js";
import { type Entry, Library, newEntry } from "./library.js";
import { keep, kept } from "./storage.js";
import type { Work } from "./work.js";

const tabKey = "keymaze-open-work";

export class Session {
  readonly library = new Library();
  /** Hears of each change to the open work, and of each change of the open work. */
  onChange = () => {};
  /** Hears when only the name, or whether the work is saved, has changed. */
  onSaved = () => {};
  draft!: Draft;
  private readonly drafts = new Set<Draft>();

  constructor() {
    const stashAll = () => [...this.drafts].filter((draft) => !draft.stash()).length === 0;
    addEventListener("pagehide", stashAll);
    addEventListener("beforeunload", (event) => stashAll() || event.preventDefault());
  }

  get work() {
    return this.draft.work;
  }

  /** Opens what this tab had open, or else the work that was used last. */
  async resume(first: Work) {
    const entries = await this.list();
    const entry = entries.find(({ id }) => id === kept(tabKey, "sessionStorage")) ?? entries[0];
    return entry ? this.open(entry) : this.create(first);
  }

  /** With those that the browser has refused to store. */
  async list(): Promise<Entry[]> {
    await Promise.all([...this.drafts].map((draft) => draft.settled()));
    const unsaved = [...this.drafts].filter((draft) => draft.hasUnsavedEdits).map(({ entry }) => entry);
    const stored = await this.library.list().catch(() => []);
    return [...unsaved, ...stored.filter(({ id }) => !unsaved.some((entry) => entry.id === id))];
  }

  /** A draft that is up to date is taken up again, with its history. */
  open(entry: Entry) {
    const known = [...this.drafts].find(
      (draft) => draft.entry.id === entry.id && draft.entry.revision === entry.revision,
    );
    this.show(known ?? this.draftOf(entry, true));
  }

  async create(work: Work) {
    await this.draft?.settled();
    const twin = await this.library.twinOf(work).catch(() => undefined);
    if (twin) this.open(twin);
    else this.show(this.draftOf(newEntry(work), false));
    if (work.file !== this.work.file || work.level !== this.work.level)
      this.look({ file: work.file, level: work.level });
    await this.draft.settled();
  }

  /** For what the user types or paints. */
  edit(work: Work, gesture?: unknown) {
    this.draft.edit(work, gesture);
    this.onChange();
  }

  /**
   * For a change that puts whole files or a whole legend in the place of others. If one of those had been edited on
   * the page, it exists nowhere else, so the work as it was stays in the library.
   */
  replace(work: Work) {
    const { entry } = this.draft;
    const replaced = differences(entry.work, work);
    const isLoss = replaced.some((name) => entry.edited.includes(name));
    if (isLoss)
      this.draftOf(
        newEntry({ ...entry.work, name: `${entry.work.name}, earlier` }, entry.edited),
        false,
      ).look({});
    this.draft.edit(
      work,
      undefined,
      entry.edited.filter((name) => !replaced.includes(name)),
    );
    this.onChange();
    if (isLoss)
      notify("That replaced edits which you made here. The earlier version is kept under Works.", "good");
  }

  travel(way: "undo" | "redo") {
    this.draft.travel(way);
    this.onChange();
  }

  look(place: Pick<Work, "file" | "level">) {
    this.draft.look(place);
    this.onChange();
  }

  /** Gives the work as it was at the last moment, which may be later than the entry that names it. */
  async remove(listed: Entry, first: Work): Promise<Entry> {
    const { id } = listed;
    const latest = (await this.list()).find((entry) => entry.id === id) ?? listed;
    for (const draft of this.drafts) if (draft.entry.id === id) this.drafts.delete(draft);
    await this.library.remove(id).catch(() => {});
    if (this.draft.entry.id === id) await this.resume(first);
    return latest;
  }

  /** Takes back a `remove`. */
  restore(entry: Entry) {
    this.show(this.draftOf(entry, false));
  }

  private draftOf(entry: Entry, isStored: boolean) {
    const draft = new Draft(this.library, entry, isStored);
    draft.onSaved = (outcome) => {
      if (outcome === "copied")
        notify(
          `Another tab has changed this work, so your edits here go on in a copy, “${draft.work.name}”.`,
          "good",
        );
      if (outcome === "refused") notify("This browser will not keep the work; save it or copy a link.");
      if (draft === this.draft) keep(tabKey, draft.entry.id, "sessionStorage");
      this.onSaved();
    };
    this.drafts.add(draft);
    return draft;
  }

  private show(draft: Draft) {
    this.draft = draft;
    keep(tabKey, draft.entry.id, "sessionStorage");
    draft.look({});
    this.onChange();
  }
}
