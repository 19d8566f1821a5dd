import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeSet, Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { CheckReply } from "../../engine/types/check.ts";
import type { Finding, Level, Span } from "../../engine/types/common.ts";
import { verdictLabels, worstFirst } from "../../report/verdict.ts";
import type { Reveal } from "../spotlight.ts";
import { hangingIndent } from "./hanging-indent.ts";
import { LineEnds } from "./line-ends.ts";

export interface EditorOptions {
  parent: HTMLElement;
  label: string;
  placeholder: string;
  /** `whole`: nothing of the last text is left. */
  onChange(text: string, whole: boolean): void;
  /** Undo or redo was asked for, and the text has none of its own left. */
  onHistoryEnd(direction: "undo" | "redo"): void;
  /** Undefined after a paste, which leaves the cursor at a place that the user did not choose. */
  onCursor(offset: number | undefined): void;
}

// Past these, underlining and colouring would take longer than a keystroke may.
const mostMarks = 200;
const longestColouredText = 200_000;
const mostTextsSetAside = 12;

const severities: Record<Level, Diagnostic["severity"]> = {
  refused: "error",
  fails: "error",
  risk: "warning",
  note: "info",
};

const languages: Partial<Record<string, Extension>> = { json: jsonLanguage, yaml: yamlLanguage };

const uncoloured: Extension = [];

const spotlightMark = Decoration.mark({ class: "cm-spotlight" });
const setSpotlight = StateEffect.define<Span[]>();
const spotlight = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, selection }) {
    const spans = effects.find((effect) => effect.is(setSpotlight))?.value;
    if (!spans) return docChanged || selection ? Decoration.none : marks;
    const ranges = spans.filter(({ from, to }) => from < to).map(({ from, to }) => spotlightMark.range(from, to));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function replacesAll(changes: ChangeSet, length: number): boolean {
  let all = false;
  changes.iterChangedRanges((from, to) => {
    all ||= from === 0 && to === length && length > 0;
  });
  return all;
}

/** CodeMirror behind the few operations that the page needs. This module loads only when an editor is shown. */
export class CodeEditor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  readonly #extensions: Extension;
  /** Texts that others took the place of, each with its own undo history, in case they come back. */
  #setAside: Array<{ text: string; state: EditorState }> = [];
  #text = "";
  #lineEnds = new LineEnds("");
  /** What is being brought in, before CodeMirror turns its line ends into LF. */
  #incoming?: string;

  constructor(options: EditorOptions) {
    const atHistoryEnd = (direction: "undo" | "redo") => () => {
      options.onHistoryEnd(direction);
      return true;
    };
    this.#extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      bracketMatching(),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      keymap.of([
        ...defaultKeymap,
        ...historyKeymap,
        { key: "Mod-z", run: atHistoryEnd("undo"), shift: atHistoryEnd("redo") },
        { key: "Mod-y", run: atHistoryEnd("redo") },
        ...lintKeymap,
      ]),
      placeholder(options.placeholder),
      spotlight,
      this.#language.of(uncoloured),
      EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) =>
        docChanged && newDoc.length > longestColouredText ? { effects: this.#colouring(startState, uncoloured) } : null,
      ),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
      EditorView.clipboardInputFilter.of((pasted) => {
        this.#incoming = pasted;
        return pasted;
      }),
      EditorView.updateListener.of(({ changes, docChanged, selectionSet, startState, state, transactions }) => {
        const was = (event: string): boolean => transactions.some((change) => change.isUserEvent(event));
        const whole = (was("input") || was("delete")) && replacesAll(changes, startState.doc.length);
        if (docChanged) options.onChange(this.#readText(state), whole);
        if (was("input.paste")) options.onCursor(undefined);
        else if (selectionSet) options.onCursor(this.#lineEnds.inText(state.selection.main.from));
      }),
    ];
    this.#view = new EditorView({ parent: options.parent, extensions: this.#extensions });
  }

  /** Shows another text, such as an example or another file. The undo history of the last one does not apply to it. */
  setText(text: string): void {
    if (text === this.#text) return;
    const known = this.#setAside.find((earlier) => earlier.text === text);
    const others = this.#setAside.filter((earlier) => earlier !== known);
    this.#setAside = [{ text: this.#text, state: this.#view.state }, ...others].slice(0, mostTextsSetAside);
    this.#view.setState(known?.state ?? EditorState.create({ doc: text, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTop = 0;
    [this.#text, this.#lineEnds] = [text, new LineEnds(text)];
  }

  /** Changes the text as typing would, in one step of its undo history, and keeps the view where it is. */
  amendText(text: string): void {
    if (text === this.#text) return;
    const [before, after] = [this.#view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) head += 1;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
    this.#incoming = text;
    this.#view.dispatch({
      changes: { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) },
      annotations: isolateHistory.of("full"),
    });
  }

  /** `findings` must be about the text as it is now. */
  annotate(findings: Finding[], syntax: CheckReply["syntax"]): void {
    const { state } = this.#view;
    const diagnostics = worstFirst(findings)
      .slice(0, mostMarks)
      .flatMap(({ from, to, level, message, advice }) =>
        from === undefined || to === undefined
          ? []
          : {
              ...this.#firstLineOf({ from, to }),
              severity: severities[level],
              message: `${verdictLabels[level]}: ${message} ${advice ?? ""}`,
            },
      );
    // Half-typed text has no syntax, and keeps its colours.
    const wanted = syntax ? languages[syntax] : this.#language.get(state);
    const language = (state.doc.length <= longestColouredText && wanted) || uncoloured;
    this.#view.dispatch(setDiagnostics(state, diagnostics), { effects: this.#colouring(state, language) });
  }

  reveal({ spans, focus }: Reveal): void {
    const shown = spans.slice(0, mostMarks).map((span) => this.#firstLineOf(span));
    const start = shown[0]?.from ?? 0;
    this.#view.dispatch({ selection: { anchor: start }, effects: setSpotlight.of(shown) });
    if (focus) {
      this.#view.focus();
      this.#view.dispatch({ effects: EditorView.scrollIntoView(start, { yMargin: 80 }) });
    } else {
      // Scrolls the editor alone: on a narrow screen the page must stay at what was clicked.
      const { scrollDOM } = this.#view;
      scrollDOM.scrollTop = this.#view.lineBlockAt(start).top - scrollDOM.clientHeight / 3;
    }
  }

  /** Carries on where the user was in the plain box. */
  takeOver(anchor: number, head: number): void {
    this.#view.dispatch({ selection: { anchor, head } });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Nothing if the language stays, since a new configuration is slow. */
  #colouring(state: EditorState, language: Extension): Array<StateEffect<unknown>> {
    return this.#language.get(state) === language ? [] : [this.#language.reconfigure(language)];
  }

  /** A text that was brought in whole stays as it came, and an edited one keeps its kind of line end. */
  #readText({ doc }: EditorState): string {
    const whole = this.#incoming?.replace(/\r\n?/g, "\n") === doc.toString() ? this.#incoming : undefined;
    this.#incoming = undefined;
    this.#text = whole ?? doc.sliceString(0, doc.length, this.#lineEnds.separator);
    this.#lineEnds = new LineEnds(this.#text);
    return this.#text;
  }

  /** A span around a whole state or definition would bury the text in underlines. */
  #firstLineOf({ from, to }: Span): Span {
    const { doc } = this.#view.state;
    const start = Math.min(this.#lineEnds.inEditor(from), doc.length);
    return { from: start, to: Math.min(this.#lineEnds.inEditor(to), doc.lineAt(start).to) };
  }
}
