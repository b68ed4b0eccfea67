// The dialog that lists the user's works.
import { counted, element, make, onClick, press } from "./dom.js";
import { examples } from "./gallery.js";
import type { Entry } from "./library.js";
import type { Session } from "./session.js";

export function bindWorks(session: Session) {
  const dialog = element<HTMLDialogElement>("works");
  const name = element<HTMLInputElement>("work-name");
  /** Those that were deleted while the dialog is open. They keep their rows, and can be put back. */
  const deleted = new Set<Entry>();

  function rowOf(entry: Entry) {
    const { work, usedAt } = entry;
    const about = `${counted(Object.keys(work.files).length, "file")}, ${new Date(usedAt).toLocaleString()}`;
    const open = make(
      "button",
      { type: "button", className: "work" },
      make("b", {}, work.name),
      make("span", {}, about),
    );
    const remove = make("button", { type: "button" }, "Delete");
    press(open, entry.id === session.draft.entry.id);
    open.onclick = () => {
      session.open(entry);
      dialog.close();
    };
    remove.onclick = async () => {
      open.disabled = !deleted.delete(entry);
      remove.textContent = open.disabled ? "Put back" : "Delete";
      if (open.disabled) await session.remove((deleted.add(entry), entry), examples[0].work);
      else session.restore(entry);
      name.value = session.work.name;
    };
    return make("li", {}, open, remove);
  }

  async function list() {
    deleted.clear();
    name.value = session.work.name;
    element("work-list").replaceChildren(...(await session.list()).map(rowOf));
  }

  onClick("show-works", async () => {
    await list();
    dialog.showModal();
  });
  name.onchange = () => {
    if (name.value.trim()) session.draft.rename(name.value.trim());
    const label = dialog.querySelector('[aria-pressed="true"] b');
    if (label) label.textContent = session.work.name;
  };
}
