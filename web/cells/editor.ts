import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export type { EditorView };

const TIME_TO_PRESS_TAB_MS = 60_000;

// Pygments' classes, so that the code looks the same before and after the editor arrives.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);

export function createEditor(code: string, onChange: (code: string) => void): EditorView {
  return new EditorView({
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorView.lineWrapping,
      // CodeMirror turns off spell checking and autocorrection, and with them curly quotes.
      EditorView.contentAttributes.of({
        "aria-label": "Python code. Shift+Enter runs it. Escape then Tab leaves the editor.",
      }),
      keymap.of([
        // The cell runs on this key; the editor must only not add a line.
        { key: "Shift-Enter", run: () => true },
        { key: "Escape", run: releaseTab },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
}

function releaseTab(view: EditorView): boolean {
  view.setTabFocusMode(TIME_TO_PRESS_TAB_MS);
  return true;
}
