// The editor, with a tab for each file, and the findings at their lines.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, foldGutter, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Text } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';

import { button, byId, fill } from './dom';
import { explanation } from './findings';
import { decode, encode, isYaml } from './project';
import type { Finding, Place, Point } from './protocol';
import { workspace } from './workspace';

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

/** Each file that has been shown: the bytes that its text stands for, and its own history of changes. */
const buffers = new Map<string, { bytes: Uint8Array; state: EditorState }>();
const view = new EditorView({ parent: byId('editor') });
let current = '';
let findings: Finding[] = [];

function stateFor(name: string, doc: string): EditorState {
  const listener = EditorView.updateListener.of(({ state, docChanged, transactions }) => {
    const buffer = buffers.get(name);
    if (!buffer) return;
    buffer.state = state;
    showHistory();
    if (!docChanged || transactions.every((change) => change.isUserEvent('outside'))) return;
    workspace.write(name, (buffer.bytes = encode(state.doc.toString())));
  });
  const extensions = [
    [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), history(), listener],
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
  return EditorState.create({ doc, extensions });
}

/** Shows a file as the workspace has it. A change from outside is one step to undo. */
function show(name: string): void {
  const bytes = workspace.project.files.get(name);
  if (!bytes) return;
  current = name;
  showTabs();
  let buffer = buffers.get(name);
  if (buffer?.bytes === bytes && view.state === buffer.state && !byId('editor').hidden) return;
  const text = decode(bytes);
  byId('editor').hidden = text === undefined;
  byId('workbook').hidden = text !== undefined;
  if (text === undefined) return;
  buffers.set(name, (buffer ??= { bytes, state: stateFor(name, text) }));
  if (view.state !== buffer.state) view.setState(buffer.state);
  if (buffer.bytes !== bytes) {
    buffer.bytes = bytes;
    const changes = difference(view.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
    view.dispatch({ changes, userEvent: 'outside', annotations: isolateHistory.of('full') });
  }
}

/** One change that spares the common ends, so that the cursor and the scroll stay. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, text.length);
  let [from, end] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from, to: old.length - end, insert: text.slice(from, text.length - end) };
}

/** A phone has no keys for these. */
function showHistory(): void {
  const isText = !byId('editor').hidden;
  byId<HTMLButtonElement>('undo').disabled = !isText || undoDepth(view.state) === 0;
  byId<HTMLButtonElement>('redo').disabled = !isText || redoDepth(view.state) === 0;
}

function showTabs(): void {
  const { main, files } = workspace.project;
  const tab = (name: string) => {
    const made = button(name, () => {
      choose(name);
      view.focus();
    });
    return Object.assign(made, { ariaCurrent: String(name === current) });
  };
  fill(byId('files'), ...[...new Set([main, ...files.keys()])].map(tab));
}

function choose(name: string): void {
  show(name);
  showHistory();
  mark();
}

function offset(doc: Text, [line, column]: Point): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  // The library counts characters, and the editor UTF-16 units.
  return (
    from +
    Array.from(text.slice(0, 2 * column))
      .slice(0, column - 1)
      .join('').length
  );
}

const range = ({ from, to }: Place) => ({ from: offset(view.state.doc, from), to: offset(view.state.doc, to) });

function mark(): void {
  if (byId('editor').hidden) return;
  const marks = findings.flatMap((finding): Diagnostic[] => {
    const { place, severity, message } = finding;
    return place?.file === current
      ? [{ ...range(place), severity, message, renderMessage: () => explanation(finding) }]
      : [];
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** Whether typing now would take the place of the whole strategy. */
export const isAllSelected = (): boolean =>
  view.hasFocus &&
  current === workspace.project.main &&
  view.state.selection.main.to - view.state.selection.main.from === view.state.doc.length;

export function startEditor(): void {
  byId('undo').onclick = () => undo(view);
  byId('redo').onclick = () => redo(view);
  workspace.on('opened', () => {
    buffers.clear();
    findings = [];
    choose(workspace.project.main);
  });
  workspace.on('edited', () => show(current));
  workspace.on('checked', (report) => {
    findings = report.findings;
    mark();
  });
  workspace.on('reveal', (place) => {
    choose(place.file);
    if (place.file !== current || byId('editor').hidden) return;
    const { from, to } = range(place);
    view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.focus();
  });
}
