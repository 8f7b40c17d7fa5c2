// A table of entities, with the values that each may still have.

import { html } from '../elements.js';
import { data, piecesAt, steps } from '../model.js';
import { folded } from '../words.js';

const [MOST_ENTITIES, MOST_VALUES] = [12, 3];

/**
 * @param {import('../model.js').Chart} chart
 * @returns {import('./index.js').Painter}
 */
export function chartBoard({ categories, values }) {
  const [width, length] = [categories.length, data.pieces[0]?.values?.length ?? 0];
  const starts = Array.from({ length: length / width }, (_, row) => row * width);

  /** @param {number} id The values that each cell has in some case. */
  function possible(id) {
    const cells = Array.from({ length }, () => /** @type {Set<number>} */ (new Set()));
    for (const piece of piecesAt(id)) piece.values?.forEach((value, cell) => cells[cell].add(value));
    return cells;
  }

  /** @param {number} id */
  function draw(id) {
    const [now, before] = [possible(id), possible(steps[id].parent)];
    /** @param {number} cell */
    const drawCell = (cell) => {
      const names = [...now[cell]].sort((a, b) => a - b).map((value) => values[value]);
      const classes = names.length > 1 ? 'open' : before[cell].size > 1 ? 'learnt' : '';
      const text = names.length > MOST_VALUES ? `one of ${names.length}` : names.join(' / ');
      return Object.assign(html(cell % width ? 'td' : 'th', classes, text), { title: names.join(' / ') });
    };
    const rows = starts.map((start) => html('tr', '', categories.map((_, column) => drawCell(start + column))));
    return html('table', 'chart', html('thead', '', html('tr', '', categories.map((name) => html('th', '', name)))), html('tbody', '', rows));
  }

  /** @param {string} text A solution's number, or facts such as `ann is cat and the dog is not 2`. */
  function read(text) {
    if (/^\d+$/.test(text)) return (/** @type {number} */ hidden) => hidden === Number(text) - 1;
    const known = values.map(folded);
    /** @param {string} words */
    const named = (words) => {
      const plain = words.replace(/^(an?|the) /, '').replace(/^[^:]+:|["']/g, '');
      return known.flatMap((name, value) => (name === words || name === plain ? [value] : []));
    };
    const facts = text.split(' and ').map((fact) => {
      const [, subject = '', not, object = ''] = /^(.+?) (?:is|has|uses) (not )?(.+)$/.exec(fact) ?? [];
      return { pair: [subject, object].map(named), holds: !not };
    });
    if (facts.some(({ pair }) => pair.some((meant) => meant.length === 0))) return null;
    return (/** @type {number} */ hidden) => {
      const rows = starts.map((start) => data.pieces[hidden].values?.slice(start, start + width) ?? []);
      return facts.every(({ pair, holds }) => holds === rows.some((row) => pair.every((meant) => meant.some((value) => row.includes(value)))));
    };
  }

  return { draw: length > 0 && starts.length <= MOST_ENTITIES ? draw : undefined, read };
}
