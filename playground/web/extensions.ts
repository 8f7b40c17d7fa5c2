// How the text editor looks and behaves, for a strategy and for any other file.

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, foldGutter, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import type { Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

import { isYaml } from './project';

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: 'var(--key)' },
  { tag: tags.comment, color: 'var(--soft)', fontStyle: 'italic' },
  { tag: [tags.string, tags.labelName], color: 'var(--good)' },
  { tag: [tags.separator, tags.bracket, tags.punctuation], color: 'var(--soft)' },
]);

/** A line that wraps goes on below its own indentation, which in YAML has a meaning. */
const wrapping = [
  EditorView.lineWrapping,
  EditorView.decorations.of(({ viewport, state: { doc } }) => {
    const lines = [];
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const { from, text } = doc.line(number);
      const hang = Math.min(text.search(/[^ ]|$/), 20) + 2;
      lines.push(
        Decoration.line({
          attributes: { style: `text-indent: -${hang}ch; padding-left: calc(${hang}ch + 6px)` },
        }).range(from),
      );
    }
    return Decoration.set(lines);
  }),
];

const AN_HOUR_MS = 3_600_000;
/** Someone who only tabs through the page must not indent the file. Any other key, or a click, ends this. */
const passingThrough = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(AN_HOUR_MS),
  click: (_, view) => view.setTabFocusMode(false),
});

export function extensionsFor(name: string): Extension {
  return [
    [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), history()],
    isYaml(name)
      ? [yaml(), syntaxHighlighting(colours), foldGutter(), bracketMatching(), wrapping, passingThrough]
      : [],
    // In a table, Tab may part the cells, so it is left to move the focus.
    keymap.of([
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
      ...(isYaml(name) ? [indentWithTab] : []),
    ]),
    EditorView.contentAttributes.of({ 'aria-label': `${name}. To leave the editor, press Escape and then Tab.` }),
  ];
}
