import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";

const deepestIndent = 24;

/** By the number of leading spaces. CodeMirror sets them through the style object, which a strict policy allows. */
const hangs = Array.from({ length: deepestIndent + 1 }, (_, spaces) =>
  Decoration.line({ attributes: { style: `--hang: ${spaces > 0 ? spaces + 2 : 0}ch` } }),
);

function indents({ viewportLineBlocks, state }: EditorView): DecorationSet {
  const lines = viewportLineBlocks.flatMap(({ from }) => {
    const spaces = /^ */.exec(state.sliceDoc(from, from + deepestIndent))?.[0].length ?? 0;
    return hangs[spaces]?.range(from) ?? [];
  });
  return Decoration.set(lines);
}

/** Starts the wrapped part of a line under its own indentation, so that a long ARN does not hide the structure. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = indents(view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
