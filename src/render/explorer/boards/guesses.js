// Rows of tiles or pegs: the guesses so far with their marks, the next one, and room for the rest.

import { html } from '../elements.js';
import { data, greatest, lineage, steps } from '../model.js';
import { folded } from '../words.js';

/** @typedef {import('../model.js').Mark} Mark */

const MOST_ROWS = 6;
const DARK = /^(black|blue|brown|gr[ae]y|green|indigo|maroon|navy|purple|red|teal|dark.*)$/i;
/** By the initials that name them, in the order in which other colours get them. Each has an ink that shows on it. */
const PEG_COLOURS = new Map([
  ['R', ['#d42a2a', '#fff']], ['B', ['#1f5fd6', '#fff']], ['Y', ['#ffdd33', '#000']], ['G', ['#12803c', '#fff']],
  ['O', ['#ff9326', '#000']], ['W', ['#ffffff', '#000']], ['P', ['#8e35c9', '#fff']], ['C', ['#5fdcec', '#000']],
  ['K', ['#16181c', '#fff']], ['M', ['#ff9ad5', '#000']],
]);

/**
 * @param {(piece: import('../model.js').Piece, marks: Mark[] | undefined) => import('../elements.js').Content} drawRow
 * @returns {import('./index.js').Painter}
 */
function rowsBoard(drawRow) {
  const count = Math.min(MOST_ROWS, steps[greatest(steps.keys(), (id) => steps[id].taken)].taken);
  return {
    draw(id) {
      const path = lineage(id);
      const rows = path.flatMap((step, index) => {
        const [{ asks, look }, next] = [steps[step], steps[path[index + 1]]];
        const marks = next ? (next.marks ?? []) : look === 'solved' ? data.hit : undefined;
        return asks ? [html('div', marks ? 'play' : 'play next', drawRow(asks.piece ?? {}, marks))] : [];
      });
      while (rows.length < count) rows.push(html('div', 'play', drawRow({}, undefined)));
      return rows.slice(-count);
    },
    read: (text) => (hidden) => folded(data.cases[hidden]) === text.replace(/[ ,]/g, ''),
  };
}

/** @returns {import('./index.js').Painter} */
export function tilesBoard() {
  return {
    ...rowsBoard(({ letters }, marks) => data.hit.map((_, place) => html('span', `tile ${marks?.[place] ?? ''}`, letters?.[place] ?? ''))),
    outcome: (id) => html('span', 'marks', (steps[id].marks ?? []).map((mark) => html('span', `mark ${mark}`))),
  };
}

/**
 * @param {string[]} colors
 * @returns {import('./index.js').Painter}
 */
export function pegsBoard(colors) {
  const named = colors.map((name) =>
    CSS.supports('color', name) ? [name, DARK.test(name) ? '#fff' : '#000'] : PEG_COLOURS.get(name.toUpperCase()));
  const paints = named.every(Boolean) && new Set(named).size === named.length ? named : [...PEG_COLOURS.values()];
  /** @param {number | undefined} color */
  const drawPeg = (color) => {
    if (color === undefined) return html('span', 'peg hole');
    const peg = html('span', 'peg', [...colors[color]].slice(0, 2).join(''));
    peg.title = colors[color];
    [peg.style.background, peg.style.color] = paints[color] ?? [`hsl(${color * 137.5} 55% 75%)`, '#000'];
    return peg;
  };
  /** @param {Mark[] | undefined} marks */
  const drawKeys = (marks) => html('span', marks ? 'keys' : 'keys unset', data.hit.map((_, place) => html('span', `key ${marks?.[place] ?? ''}`)));
  return {
    ...rowsBoard(({ pegs }, marks) => [data.hit.map((_, place) => drawPeg(pegs?.[place])), drawKeys(marks)]),
    outcome: (id) => [drawKeys(steps[id].marks ?? []), steps[id].outcome],
  };
}
