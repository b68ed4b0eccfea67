// The dialog that lists the user's works.
import { counted, element, make, onClick, press } from "./dom.js";
import { examples } from "./gallery.js";
import type { Entry } from "./library.js";
import type { Session } from "./session.js";

export function bindWorks(session: Session) {
  const dialog = element<HTMLDialogElement>("works");
  const name = element<HTMLInputElement>("work-name");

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
    // A deleted work keeps its row while the dialog is open, so that it can be put back.
    remove.onclick = async () => {
      remove.disabled = true;
      if (open.disabled) session.restore(entry);
      else entry = await session.remove(entry, examples[0].work);
      open.disabled = !open.disabled;
      Object.assign(remove, { disabled: false, textContent: open.disabled ? "Put back" : "Delete" });
      name.value = session.work.name;
    };
    return make("li", {}, open, remove);
  }

  async function list() {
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
