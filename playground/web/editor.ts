// The editor, with a tab for each file, and the findings at their lines. A table is shown as a grid, whose changes
// go through the same text, so that Undo serves both.

import { isolateHistory, redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

import { button, byId, fill, h } from './dom';
import { Engine, ifRefused } from './engine';
import { extensionsFor } from './extensions';
import { explanation } from './findings';
import { Grid, MOST_CELLS } from './grid';
import { decode, difference, encode, isYaml, keeping } from './project';
import type { Cells, Files, Finding, Place, Point } from './protocol';
import { typingOf } from './recorder';
import { workspace } from './workspace';

/** Each file that has been shown: the bytes that its text stands for, and its own history of changes. */
const buffers = new Map<string, { bytes: Uint8Array; state: EditorState }>();
const view = new EditorView({ parent: byId('editor') });
let current = '';
let findings: Finding[] = [];
let files: Files | null = null;

const engine = new Engine();
/** The grid on show, and the bytes that it stands for. */
let shown: { grid: Grid; name: string; bytes?: Uint8Array } | undefined;
let prefersText = false;
/** The file that was last changed in the text editor. */
let typed: string | undefined;
/** A place to go to, once the grid is there. */
let sought: Place | undefined;
/** The label of the cell in which Undo was pressed. The grid is made anew, and the focus must return to it. */
let undoneIn: string | null = null;

function stateFor(name: string, doc: string): EditorState {
  const listener = EditorView.updateListener.of(({ state, startState, docChanged, transactions }) => {
    const buffer = buffers.get(name);
    if (!buffer) return;
    buffer.state = state;
    showHistory();
    if (!docChanged || transactions.every((change) => change.isUserEvent('outside'))) return;
    const text = state.doc.toString();
    buffer.bytes = encode(text);
    if (shown && transactions.some((change) => change.isUserEvent('input.type.cell'))) shown.bytes = buffer.bytes;
    else typed = name;
    const isTaken = transactions.some((change) => change.isUserEvent('input.complete'));
    workspace.write(
      name,
      buffer.bytes,
      isTaken ? { label: 'Name corrected' } : { typing: typingOf(startState.doc.toString(), text) },
    );
  });
  return EditorState.create({ doc, extensions: [extensionsFor(name), listener] });
}

/** Shows a file as the workspace has it. A change from outside is one step to undo. */
function show(name: string): void {
  current = workspace.project.files.has(name) ? name : (others()[0] ?? workspace.project.main);
  const bytes = workspace.project.files.get(current);
  if (!bytes) return;
  showTabs();
  let buffer = buffers.get(current);
  const text = buffer?.bytes === bytes ? '' : decode(bytes);
  if (text !== undefined) {
    buffers.set(current, (buffer ??= { bytes, state: stateFor(current, text) }));
    if (view.state !== buffer.state) view.setState(buffer.state);
    if (buffer.bytes !== bytes) {
      buffer.bytes = bytes;
      // One change that spares the common ends lets the cursor and the scroll stay.
      const changes = difference(view.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
      view.dispatch({ changes, userEvent: 'outside', annotations: isolateHistory.of('full') });
    }
  }
  showCells(bytes, text !== undefined);
}

const others = () => [...workspace.project.files.keys()].filter((name) => name !== workspace.project.main);

function showAs(form: 'editor' | 'grid' | 'workbook'): void {
  for (const id of ['editor', 'grid', 'workbook']) byId(id).hidden = id !== form;
  if (form !== 'grid') shown = undefined;
  showHistory();
}

/** As a grid, if the library finds one in the file. */
function showCells(bytes: Uint8Array, isText: boolean): void {
  const [name, otherwise] = [current, isText ? 'editor' : 'workbook'] as const;
  engine.cancel();
  if (isYaml(name) || name === workspace.project.main) byId('as-text').hidden = true;
  if (isYaml(name) || name === workspace.project.main || (prefersText && isText)) return showAs(otherwise);
  // What is being typed as text stays text.
  if (view.hasFocus && !byId('editor').hidden && typed === name) return;
  const write = (text: string) =>
    view.dispatch({ changes: difference(view.state.doc.toString(), text), userEvent: 'input.type.cell' });
  const use = (cells: Cells | null) => {
    if (shown?.name === name && shown.bytes === bytes) shown.grid.starts = cells?.starts ?? [];
    else {
      byId('as-text').hidden = !cells || !isText;
      shown = cells ? { grid: new Grid(cells, write), name, bytes } : undefined;
      showAs(cells ? 'grid' : otherwise);
      mark();
    }
    if (undoneIn) byId('grid').querySelector<HTMLElement>(`[aria-label="${undoneIn}"]`)?.focus();
    undoneIn = null;
    if (sought) reveal(sought);
  };
  // The cells on show are not this text's, so they must not be written into it.
  byId('grid').inert = shown?.bytes !== bytes;
  const sheet = files?.table?.name === name ? files.table.sheet : null;
  const settle = (cells: Cells | null) => {
    byId('grid').inert = false;
    use(cells);
  };
  engine.ask('cells', { sheet, most: MOST_CELLS }, { ...workspace.project, main: name }).then(
    settle,
    ifRefused(() => settle(null)),
  );
}

/** A phone has no keys for these. */
function showHistory(): void {
  const isText = buffers.get(current)?.bytes === workspace.project.files.get(current);
  byId<HTMLButtonElement>('undo').disabled = !isText || undoDepth(view.state) === 0;
  byId<HTMLButtonElement>('redo').disabled = !isText || redoDepth(view.state) === 0;
}

function showTabs(): void {
  const { main } = workspace.project;
  const tab = (name: string) => {
    const made = button(name, () => {
      choose(name);
      view.focus();
    });
    const isIdle = files !== null && !files.named.includes(name) && name !== main;
    const title = isIdle ? 'The strategy does not name this file' : '';
    const remove = () =>
      workspace.change(
        keeping(workspace.project, (own) => own !== name),
        { label: `${name} removed` },
      );
    const cross =
      name !== main && Object.assign(button('×', remove), { ariaLabel: `Remove ${name}`, title: `Remove ${name}` });
    return h(
      'span',
      { className: isIdle ? 'idle' : '' },
      Object.assign(made, { ariaCurrent: String(name === current), title }),
      cross,
    );
  };
  const names = [main, ...others()];
  // Made anew at each keystroke, a tab would lose the click that is on its way.
  const key = JSON.stringify([names, current, files?.named]);
  if (byId('files').dataset.key !== key) fill(byId('files'), ...names.map(tab)).dataset.key = key;
}

function choose(name: string): void {
  typed = undefined;
  show(name);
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

function reveal(place: Place): void {
  sought = undefined;
  if (shown) return shown.grid.reveal(place);
  if (byId('editor').hidden) return;
  const { from, to } = range(place);
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  view.focus();
}

function mark(): void {
  shown?.grid.mark(findings.filter(({ place }) => place?.file === current));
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
  byId('as-text').onclick = () => {
    prefersText = !prefersText;
    byId('as-text').textContent = prefersText ? 'As a grid' : 'As text';
    choose(current);
  };
  byId('grid').onkeydown = (event) => {
    const step = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    if (!step || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const { ariaLabel } = event.target as HTMLElement;
    if (buffers.has(current) && step(view)) undoneIn = ariaLabel;
  };
  workspace.on('opened', () => {
    buffers.clear();
    [findings, files, shown] = [[], null, undefined];
    choose(workspace.project.main);
  });
  workspace.on('edited', () => {
    findings = [];
    show(current);
  });
  workspace.on('checked', (report) => {
    const isOtherSheet = report.files?.table?.sheet !== files?.table?.sheet;
    ({ findings, files } = report);
    if (isOtherSheet && !buffers.has(current)) {
      shown = undefined;
      show(current);
    }
    showTabs();
    mark();
  });
  workspace.on('reveal', (place) => {
    const isThere = place.file === current || isYaml(place.file) || prefersText;
    if (place.file !== current) choose(place.file);
    if (place.file === current && isThere) reveal(place);
    else if (place.file === current) sought = place;
  });
  workspace.on('replace', (place, insert) => {
    // The place is one in the text that was checked.
    if (findings.length === 0) return;
    choose(place.file);
    if (place.file === current && buffers.has(current))
      view.dispatch({ changes: { ...range(place), insert }, userEvent: 'input.complete' });
  });
}
