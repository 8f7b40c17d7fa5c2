// A table as a grid of cells. The library cuts the text into them, and each change writes them out as text again.

import { button, byId, fill, h } from './dom';
import { Engine, ifRefused } from './engine';
import { encode } from './project';
import type { Cells, Finding, Place, Point } from './protocol';
import { workspace } from './workspace';

/** Each is a field of its own, and more would slow the page. */
export const MOST_CELLS = 10_000;

const [engine, frame] = [new Engine(), byId('grid')];

export function asText(rows: string[][], delimiter: string): string {
  const quoted = (cell: string) =>
    cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => `${row.map(quoted).join(delimiter)}\n`).join('');
}

export class Grid {
  private readonly rows: string[][];
  private inputs: HTMLInputElement[][] = [];
  /** Where the cells start in the text, as the library last read it. */
  starts: Point[][];

  constructor(
    private readonly cells: Cells,
    private readonly write: (text: string) => void,
  ) {
    [this.rows, this.starts] = [cells.rows, cells.starts];
    this.draw();
  }

  private get width(): number {
    return Math.max(...this.rows.map((row) => row.length));
  }

  private save(): void {
    this.write(this.cells.lead + asText(this.rows, this.cells.delimiter));
  }

  private put(row: number, column: number, text: string): void {
    while (this.rows.length <= row) this.rows.push(Array<string>(this.width).fill(''));
    const cells = this.rows[row] ?? [];
    while (cells.length < column) cells.push('');
    cells[column] = text;
  }

  /** Changes the shape, and goes to a cell. */
  private reshape(change: () => void, row: number, column: number): void {
    change();
    this.save();
    this.draw();
    this.inputs[Math.min(row, this.rows.length - 1)]?.[Math.min(column, this.width - 1)]?.select();
  }

  /** Several cells, as a spreadsheet copies them. */
  private paste(event: ClipboardEvent, top: number, left: number): void {
    const text = (event.clipboardData?.getData('text/plain') ?? '').replace(/\r?\n$/, '');
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const spread = (pasted: Cells | null) => {
      const rows = pasted?.rows ?? text.split(/\r?\n/).map((line) => line.split('\t'));
      const change = () =>
        rows.forEach((row, down) => row.forEach((cell, across) => this.put(top + down, left + across, cell)));
      if (frame.contains(this.inputs[0]?.[0] ?? null)) this.reshape(change, top, left);
    };
    const files = new Map([['pasted', encode(`sep=\t\n${text}`)]]);
    engine.ask('cells', { sheet: null, most: MOST_CELLS }, { main: 'pasted', files }).then(
      spread,
      ifRefused(() => spread(null)),
    );
  }

  private move(event: KeyboardEvent, row: number, column: number): void {
    const { selectionStart, selectionEnd, value } = event.target as HTMLInputElement;
    const [isAtStart, isAtEnd] = [selectionEnd === 0, selectionStart === value.length];
    const down = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key] ?? 0;
    const across = { ArrowLeft: -Number(isAtStart), ArrowRight: Number(isAtEnd) }[event.key] ?? 0;
    const next = (down || across) && !event.isComposing && this.inputs[row + down]?.[column + across];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  private cell(row: number, column: number): HTMLInputElement {
    const input = h('input', {
      value: this.rows[row]?.[column] ?? '',
      ariaLabel: `Row ${row + 1}, column ${column + 1}`,
      readOnly: this.cells.isWorkbook,
      spellcheck: false,
      autocapitalize: 'off',
      onkeydown: (event) => this.move(event, row, column),
      onpaste: (event) => this.cells.isWorkbook || this.paste(event, row, column),
    });
    const fit = () => (input.style.minWidth = `calc(${Math.min(Math.max(input.value.length, 4), 32)}ch + 18px)`);
    input.oninput = () => {
      fit();
      this.put(row, column, input.value);
      this.save();
    };
    fit();
    return input;
  }

  private draw(): void {
    const { rows, width } = this;
    const columns = [...Array(width).keys()];
    const remove = (what: string, count: number, act: () => void) =>
      !this.cells.isWorkbook &&
      count > 2 &&
      Object.assign(button('×', act), { ariaLabel: `Remove ${what}`, title: `Remove ${what}`, tabIndex: -1 });
    const removeColumn = (at: number) =>
      remove(`column ${at + 1}`, width, () => this.reshape(() => rows.forEach((row) => row.splice(at, 1)), 0, at));
    const removeRow = (at: number) =>
      remove(`row ${at + 1}`, rows.length, () => this.reshape(() => rows.splice(at, 1), at, 0));
    this.inputs = rows.map((_, row) => columns.map((column) => this.cell(row, column)));
    const line = (inputs: HTMLInputElement[], at: number) =>
      h(
        'tr',
        {},
        h('th', {}, String(at + 1)),
        ...inputs.map((input) => h('td', {}, input)),
        h('th', {}, removeRow(at)),
      );
    const foot = h('tr', {}, h('th'), ...columns.map((at) => h('th', {}, removeColumn(at))));
    const tools = this.cells.isWorkbook
      ? [
          button('Edit a copy here', () => workspace.emit('copy', rows)),
          h('small', {}, 'Or change the workbook, and drop it on the page again.'),
        ]
      : [
          button('Add a row', () => this.reshape(() => this.put(rows.length, 0, ''), rows.length, 0)),
          button('Add a column', () => this.reshape(() => this.put(0, width, ''), 0, width)),
        ];
    fill(frame, h('table', {}, ...this.inputs.map(line), foot), h('div', { className: 'row' }, ...tools));
  }

  private at({ from: [line, column] }: Place): HTMLInputElement | undefined {
    const isBefore = ([own, across]: Point) => own < line || (own === line && across <= column);
    const row = this.starts.filter(([first]) => first && isBefore(first)).length - 1;
    return this.inputs[row]?.[(this.starts[row] ?? []).filter(isBefore).length - 1];
  }

  mark(findings: Finding[]): void {
    for (const input of this.inputs.flat()) Object.assign(input, { className: '', title: '', ariaInvalid: null });
    for (const { place, severity, message } of [...findings].reverse()) {
      const input = place && this.at(place);
      if (input)
        Object.assign(input, { className: severity, title: message, ariaInvalid: String(severity === 'error') });
    }
  }

  reveal(place: Place): void {
    this.at(place)?.focus();
    this.at(place)?.select();
  }
}
