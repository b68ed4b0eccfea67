// A box of CodeMirror, which shows one text at a time.
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Fault } from "./level.js";

const fromThePage = Annotation.define<boolean>();

/** The one stretch in which two texts differ, so that the caret and the editor's own history survive a change. */
function changeBetween(before: string, after: string) {
  let [from, kept] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (from < most && before[from] === after[from]) ++from;
  while (kept < most - from && before.at(-1 - kept) === after.at(-1 - kept)) ++kept;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

export class Editor {
  private readonly view: EditorView;
  private subject: unknown[] = [];
  private text = "";

  constructor(
    parent: HTMLElement,
    private readonly wraps: boolean,
    private readonly onEdit: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** `subject` says whose text it is. The editor begins afresh for another, with nothing to undo. */
  show(subject: unknown[], text: string, isReadOnly = false) {
    const isSame = [...subject, isReadOnly].every((part, index) => part === this.subject[index]);
    if (isSame && text === this.text) return;
    [this.subject, this.text] = [[...subject, isReadOnly], text];
    if (!isSame) return this.view.setState(this.stateOf(text, isReadOnly));
    this.view.dispatch({
      changes: changeBetween(this.view.state.doc.toString(), text.replaceAll(/\r\n?/g, "\n")),
      annotations: [fromThePage.of(true), Transaction.addToHistory.of(false)],
    });
  }

  mark(faults: Fault[]) {
    const diagnostics = faults.map((fault) => ({
      ...this.rangeOf(fault),
      severity: "error" as const,
      message: fault.message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(fault: Fault) {
    const { from } = this.rangeOf(fault);
    this.view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.view.focus();
  }

  /** The library counts columns in characters, and the editor in UTF-16 units. */
  private rangeOf({ line, column }: Fault) {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const characters = Array.from(text);
    if (column < 1 || column > characters.length) return { from, to };
    const before = characters.slice(0, column - 1).join("").length;
    return { from: from + before, to: from + before + characters[column - 1].length };
  }

  private stateOf(doc: string, isReadOnly: boolean) {
    const label = this.view.dom.parentElement?.dataset.label ?? "";
    return EditorState.create({
      doc,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ "aria-label": label }),
        this.wraps ? EditorView.lineWrapping : [],
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromThePage)))
            this.onEdit((this.text = state.doc.toString()));
        }),
      ],
    });
  }
}
