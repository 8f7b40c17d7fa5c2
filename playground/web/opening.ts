// Files and cells that the user chooses, drops or pastes. None leaves the browser.

import { unzipSync } from 'fflate';

import { mayBeChart, openChart, startsAsChart } from './charts';
import { choose, read } from './disk';
import { announce, button, byId, fill } from './dom';
import { isAllSelected } from './editor';
import { remark } from './findings';
import { baseName, CELLS, decode, encode, isYaml, MOST_BYTES, type Named, withFile } from './project';
import { Recorder, typingOf } from './recorder';
import { visit } from './session';
import { openDelta, openTable } from './tables';
import { wordleOf } from './words';
import { workspace } from './workspace';

const [dialog, field] = [byId<HTMLDialogElement>('spreadsheet'), byId<HTMLTextAreaElement>('cells')];
const recorder = new Recorder('Cells');
const alone = (cells: string) => ({ main: CELLS, files: new Map([[CELLS, encode(cells)]]) });

/** The files of an archive such as Download makes. Any other file stands for itself. */
function unpacked([name, bytes]: Named): Named[] {
  let size = 0;
  const filter = (file: { name: string; size: number; originalSize: number }) => {
    if ((size += Math.max(file.size, file.originalSize)) > MOST_BYTES) throw new Error('too large');
    return !/(^|\/)(\.[^/]*|)$/.test(file.name);
  };
  try {
    return /\.zip$/i.test(name) ? Object.entries(unzipSync(bytes, { filter })) : [[name, bytes]];
  } catch {
    announce(`${name} is damaged, or holds more than 32 MB. Unpack it, and open the files themselves.`);
    return [];
  }
}

/** The files go to the strategy that is open if it names them all. Otherwise they start a project. */
function open(chosen: Named[]): void {
  const given = chosen.flatMap(unpacked);
  const [first] = given;
  for (const each of document.querySelectorAll('dialog')) each.close();
  if (!first) return;
  const { main, files } = workspace.project;
  const named = [...workspace.missing, ...files.keys()].filter((path) => path !== main);
  const pathOf = (name: string) => named.find((path) => baseName(path) === name);
  if (given.every(([name]) => pathOf(name))) {
    const project = given.reduce((so, [name, bytes]) => withFile(so, pathOf(name) ?? name, bytes), workspace.project);
    workspace.change(project, { label: 'Newer file' });
    return remark(`${main} now reads the ${given.map(([name]) => name).join(' and ')} that you gave.`);
  }
  if (given.length === 1 && /\.jsonl$/i.test(first[0])) return workspace.emit('certify', first);
  const strategies = given.filter(([name]) => isYaml(name));
  const isNamed = (name: string) =>
    strategies.some(([other, bytes]) => other !== name && decode(bytes)?.replace(/#.*/g, '').includes(name));
  const [top] = strategies.find(([name]) => !isNamed(name)) ?? strategies[0] ?? [];
  if (top !== undefined) return visit({ main: top, files: new Map(given) });
  if (openDelta(given)) return;
  if (given.length === 1 && mayBeChart(first[0])) return openChart(first, () => openData(first, given));
  openData(first, given);
}

function openData(first: Named, given: Named[]): void {
  const wordle = wordleOf(given);
  if (wordle) return visit(wordle, 'play');
  if (given.length > 1) announce(`A key is made from one table, so only ${first[0]} was read.`);
  openTable(...first);
}

function openCells(cells: string): void {
  dialog.close();
  recorder.keep(alone(cells), 'Cells');
  openTable(CELLS, encode(cells), false);
}

function startDropping(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;
  const hover = (isOver: boolean) => document.body.classList.toggle('dropping', isOver);
  addEventListener('dragover', (event) => hover(hasFiles(event)) && event.preventDefault());
  addEventListener('dragleave', (event) => event.relatedTarget ?? hover(false));
  const drop = (event: DragEvent) => {
    hover(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void read([...(event.dataTransfer?.files ?? [])]).then(open);
  };
  // Before the editor, which would insert the file's text.
  addEventListener('drop', drop, { capture: true });
}

/** A spreadsheet copies cells as lines with tabs in them. A strategy may have those too. */
const areCells = (text: string) =>
  text.split('\n', 20).filter((line) => line.includes('\t')).length > 1 && !/^\s*puzzle\s*:/m.test(text);

function paste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const isTyping = event.target instanceof Element && event.target.closest('input, textarea, .cm-editor');
  if ((isTyping && !isAllSelected()) || !(areCells(text) || startsAsChart(text))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!startsAsChart(text)) return openCells(text);
  const otherwise = () => (areCells(text) ? openCells(text) : announce('That is no chart that oddball reads.'));
  openChart(['chart.txt', encode(text)], otherwise);
}

/** The dialog's cells are in the history too, from the first keystroke. */
function startDialog(): void {
  let before = field.value;
  const put = (cells: string) => {
    recorder.seal();
    field.value = before = cells;
  };
  field.oninput = () => {
    recorder.type(alone(before), alone(field.value), typingOf(before, field.value));
    before = field.value;
    fill(byId('cells-remark'));
  };
  workspace.on('listing', () => recorder.flush());
  workspace.on('cells', (cells) => {
    put(cells);
    dialog.showModal();
  });
  byId('show-spreadsheet').onclick = () => dialog.showModal();
  byId('cells-form').onsubmit = (event) => {
    event.preventDefault();
    openCells(field.value);
  };
  byId('sample').onclick = () => {
    const own = field.value;
    put(field.placeholder);
    const back = button('Bring my cells back', () => (put(own), fill(byId('cells-remark'))), 'link');
    if (own.trim() && own !== field.value) fill(byId('cells-remark'), back);
  };
}

export function startOpening(): void {
  startDialog();
  byId('open').onclick = byId('choose-table').onclick = () => choose(true, open);
  workspace.on('supply', (path) =>
    choose(false, (files) => files.forEach(([, bytes]) => workspace.write(path, bytes, { label: 'File added' }))),
  );
  addEventListener('paste', paste, { capture: true });
  startDropping();
}
