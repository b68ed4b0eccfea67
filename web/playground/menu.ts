// The ways in and out: examples, files, links and pictures.
import type { Method, View } from "../src/types.js";
import type { Analysis } from "./analysis.js";
import { element, messageOf, notify, onClick } from "./dom.js";
import { showGallery } from "./gallery.js";
import { type Arrival, arrivalsIn, Intake } from "./intake.js";
import { openIndex } from "./level.js";
import { fromFragment, toFragment } from "./link.js";
import { Runner } from "./runner.js";
import { archiveOf, commandFor, download, pngOf } from "./saving.js";
import type { Session } from "./session.js";
import { baseName, stemOf } from "./work.js";

interface Page {
  analysis(): Analysis;
  legend(): string;
  picture(): [View, Method];
  onFormats(names: string[]): void;
}

const runner = new Runner();
let queue = Promise.resolve();

/** The user's requests take turns, and none takes the place of another. */
const inTurn = (job: () => Promise<unknown>) =>
  (queue = queue.then(job).then(
    () => {},
    (error) => notify(messageOf(error)),
  ));

function bindOpening(session: Session, page: Page) {
  const intake = new Intake(session, runner);
  const take = (arrivals: Arrival[] | Promise<Arrival[]>, mustJoin = false) =>
    inTurn(async () => {
      const { levels } = await runner.read(session.work);
      await intake.take(
        await arrivals,
        levels.flatMap(({ fault }) => fault?.missing ?? []),
        mustJoin,
      );
    });
  for (const [button, id] of [
    ["open", "chooser"],
    ["add-files", "file-adder"],
    ["add-folder", "folder-adder"],
  ]) {
    const chooser = element<HTMLInputElement>(id);
    onClick(button, () => chooser.click());
    chooser.onchange = () => {
      const arrivals = [...(chooser.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
      }));
      if (arrivals.length > 0) take(arrivals, button !== "open");
      chooser.value = "";
    };
  }
  // The page hears of a drop before an editor does, which would paste the file's text.
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take(arrivalsIn(event.dataTransfer));
    };
    addEventListener(name, listener, { capture: true });
  }
  onClick("examples", () => showGallery((work) => inTurn(() => session.create(work))));
  onClick("propose", () =>
    inTurn(async () => {
      const { work } = session;
      const proposed = await intake.proposed(work);
      if (session.work === work) session.replace(proposed);
    }),
  );
  inTurn(() => runner.ask("formats").then(page.onFormats, () => {}));
}

function bindSaving(session: Session, page: Page) {
  const savePicture = (ending: string, convert: (svg: Blob) => Blob | Promise<Blob>) => {
    const [{ work }, picture] = [session, page.picture()];
    inTurn(async () => {
      const svg = await runner.ask("draw", openIndex((await runner.read(work)).levels, work), ...picture);
      download(`${stemOf(work.file)}.${ending}`, await convert(new Blob([svg], { type: "image/svg+xml" })));
    });
  };
  onClick("save", () => {
    element("command").textContent = commandFor(session.work);
    for (const id of ["save-svg", "save-png"])
      element<HTMLButtonElement>(id).disabled = page.analysis().grid === undefined;
    element<HTMLButtonElement>("save-legend").disabled = !page.legend();
    element<HTMLDialogElement>("saving").showModal();
  });
  onClick("save-work", () => download(`${session.work.name}.zip`, archiveOf(session.work)));
  onClick("save-svg", () => savePicture("svg", (svg) => svg));
  onClick("save-png", () => savePicture("png", pngOf));
  onClick("save-text", () =>
    download(
      baseName(session.work.file),
      new Blob([(session.work.files[session.work.file] ?? "") as BlobPart]),
    ),
  );
  onClick("save-legend", () => download(`${stemOf(session.work.file)}.toml`, new Blob([page.legend()])));
}

function bindLinks(session: Session) {
  const address = () => location.href.split("#")[0];
  onClick("share", () =>
    toFragment(session.work).then(
      (fragment) =>
        Promise.resolve()
          .then(() => navigator.clipboard.writeText(`${address()}#${fragment}`))
          .then(
            () => notify("The link is copied. It carries the whole work, so nothing was uploaded.", "good"),
            () => notify(`Copy this link: ${address()}#${fragment}`, "good"),
          ),
      (error) => notify(messageOf(error)),
    ),
  );
  addEventListener("hashchange", () => inTurn(() => followLink(session)));
}

/** A link leaves the address bar only once its work is stored, so that a reload neither loses it nor opens it anew. */
export async function followLink(session: Session) {
  const { hash } = location;
  if (hash.length < 2) return;
  await session.create(await fromFragment(hash.slice(1)));
  if (!session.draft.hasUnsavedEdits && location.hash === hash)
    history.replaceState(null, "", location.href.split("#")[0]);
}

export function bindMenu(session: Session, page: Page) {
  bindOpening(session, page);
  bindSaving(session, page);
  bindLinks(session);
}
