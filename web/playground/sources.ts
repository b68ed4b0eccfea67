// The text, the legend and the list of files, beside the board.
import type { Analysis } from "./analysis.js";
import { counted, element, make, onClick, press } from "./dom.js";
import type { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import type { Fault } from "./level.js";
import type { Session } from "./session.js";
import { filesOfSort, legendInUse, mazeText, withFile } from "./work.js";

const tabs = ["text", "legend", "files"] as const;
type Tab = (typeof tabs)[number];

/** The page's Undo takes back typing a burst at a time. */
const burst = (name: string) => `${name} ${Math.floor(performance.now() / 2000)}`;

export class Sources {
  private readonly format = element<HTMLSelectElement>("format");
  private readonly text = new Editor(element("text"), false, (text) =>
    this.session.edit(withFile(this.session.work, this.shownFile, text), burst(`text ${this.shownFile}`)),
  );
  private readonly legend = new Editor(element("legend"), true, (legend) =>
    this.session.edit({ ...this.session.work, format: "legend", legend }, burst("legend")),
  );
  /** A file that was picked from the list, which is shown in place of the open level's own. */
  private picked: string | null = null;
  private builtInLegend = "";
  private shown: { draft: Draft; file: string } | null = null;

  constructor(private readonly session: Session) {
    this.format.onchange = () => {
      const { work } = session;
      const format = this.format.value;
      session.edit({
        ...work,
        format,
        legend: format === "legend" && !work.legend.trim() ? this.builtInLegend : work.legend,
      });
    };
    for (const tab of tabs) onClick(`tab-${tab}`, () => this.open(tab));
    this.setFormats([]);
  }

  /** The legend that reads the work as the page does. */
  get legendText() {
    return legendInUse(this.session.work) ?? this.builtInLegend;
  }

  private get shownFile() {
    const { files, file } = this.session.work;
    return this.picked !== null && Object.hasOwn(files, this.picked) ? this.picked : file || "maze.txt";
  }

  setFormats(names: string[]) {
    const { value } = this.format;
    this.format.replaceChildren(
      new Option("Detect the dialect", "auto"),
      new Option("By the legend", "legend"),
      ...names.map((name) => new Option(name)),
    );
    this.format.value = this.shown ? this.session.work.format : value;
  }

  showWork() {
    const { draft, work } = this.session;
    if (draft !== this.shown?.draft) {
      this.builtInLegend = "";
      this.open(mazeText(work) === null && work.file ? "legend" : "text");
    }
    if (draft !== this.shown?.draft || work.file !== this.shown.file) this.picked = null;
    this.shown = { draft, file: work.file };

    const contents = work.files[this.shownFile] ?? "";
    const isText = typeof contents === "string";
    this.text.show(
      [draft, this.shownFile],
      isText ? contents : "This file is not UTF-8 text, so it cannot be edited here.",
      !isText,
    );
    element("source-name").textContent = this.shownFile;
    this.showLegend();
    this.format.value = work.format;
    element<HTMLButtonElement>("propose").disabled = filesOfSort(work.files, "map").length === 0;
    this.listFiles();
  }

  showAnalysis({ levels, fault, builtInLegend }: Analysis) {
    this.builtInLegend = builtInLegend ?? this.builtInLegend;
    this.showLegend();
    const faults = [...new Set([fault, ...levels.map((level) => level.fault)])].filter(
      (one) => one !== undefined,
    );
    this.text.mark(faults.filter(({ file, line }) => file === this.shownFile && line > 0));
    this.legend.mark(faults.filter(({ file }) => file === null));
  }

  goTo(fault: Fault) {
    if (fault.file !== null) this.pick(fault.file);
    else this.open("legend");
    const editor = fault.file === null ? this.legend : this.text;
    editor.mark([fault]);
    editor.goTo(fault);
  }

  /** A built-in legend becomes the user's own once it is edited. That must not overwrite one that they have. */
  private showLegend() {
    const { draft, work } = this.session;
    const isOwn = work.format === "legend";
    const isReadOnly = !isOwn && work.legend.trim() !== "";
    this.legend.show([draft], isOwn ? work.legend : this.builtInLegend, isReadOnly);
    element("legend-name").textContent = isOwn
      ? "Your legend"
      : isReadOnly
        ? "Built in. Choose “By the legend” for your own."
        : "Built in, until you edit it";
  }

  private open(tab: Tab) {
    for (const name of tabs) {
      press(element(`tab-${name}`), name === tab);
      element(`panel-${name}`).hidden = name !== tab;
    }
  }

  private pick(file: string) {
    this.picked = file;
    this.open("text");
    this.showWork();
  }

  private listFiles() {
    const { work } = this.session;
    const remove = (name: string) => {
      const files = Object.fromEntries(
        Object.entries(this.session.work.files).filter(([other]) => other !== name),
      );
      const { file } = this.session.work;
      const next = [...filesOfSort(files, "map"), ...filesOfSort(files, "text")][0] ?? "";
      this.session.replace({ ...this.session.work, files, ...(name === file && { file: next, level: 0 }) });
    };
    const names = Object.keys(work.files).sort();
    const list = element("files");
    element("file-count").textContent = counted(names.length, "file");
    if (list.dataset.names === JSON.stringify(names)) return;
    list.dataset.names = JSON.stringify(names);
    list.replaceChildren(
      ...names.map((name) =>
        make(
          "li",
          {},
          make("button", { onclick: () => this.pick(name) }, name),
          make("button", { onclick: () => remove(name), ariaLabel: `Remove ${name}` }, "Remove"),
        ),
      ),
    );
  }
}
