// The dialog that says what a table's columns are for, and which questions a key may ask.

import { byId, fill, h } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList, remark } from './findings';
import type { Offered } from './protocol';
import { workspace } from './workspace';

const [dialog, form] = [byId<HTMLDialogElement>('settings'), byId<HTMLFormElement>('settings-form')];
/** Each has the name of its setting. */
const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')];
/** Stands for a list or a mapping, which only the editor can change. */
const AS_WRITTEN = 'As in the file';

function show({ headings, given }: Offered): void {
  const values = new Map(given.map(([setting, value]) => [setting, value ?? AS_WRITTEN]));
  for (const field of fields) {
    const value = values.get(field.name) ?? '';
    if (field instanceof HTMLSelectElement) {
      field.querySelectorAll('.added').forEach((option) => option.remove());
      const names = new Set([...(field.classList.contains('column') ? headings : []), value]);
      for (const option of field.options) names.delete(option.value);
      field.append(...[...names].map((name) => h('option', { className: 'added', value: name }, name)));
    }
    field.value = field.dataset.was = value;
  }
  byId('column-settings').hidden = headings.length === 0;
  fill(byId('notice'));
  dialog.showModal();
}

export function startSettings(): void {
  const engine = new Engine();
  const refused = ifRefused((findings) => remark(findingList(findings)));
  byId('show-settings').onclick = () => void engine.ask('settings', {}, workspace.project).then(show, refused);
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const line = ({ name, value }: (typeof fields)[number]) =>
      value.trim() === '' ? name : `${name}: ${/^[\w.-]+$/.test(value) ? value : JSON.stringify(value)}`;
    // Where answers may be wrong, rows that look alike need no group.
    const mayErr = fields.some(({ name, value }) => ['odds', 'penalty'].includes(name) && value !== '');
    const changed = fields.filter(({ value, dataset }) => value !== dataset.was).map(line);
    workspace.emit('apply', mayErr ? [...changed, 'ties'] : changed, true);
  };
}
