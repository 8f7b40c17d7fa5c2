// The strategy as oddball wrote it into the page.

import { byId } from './elements.js';

/**
 * The arrival of some cases at a question or an end, by one path. Steps are numbered as the tree is read.
 * @typedef {object} Step
 * @property {number} parent
 * @property {string} outcome What the parent's question showed.
 * @property {Mark[]} [marks] The same as tiles or pegs.
 * @property {[number, number]} [bearing] The same as a direction: to the right, and upward.
 * @property {Band} [band] The same as the numbers that a measurement gave.
 * @property {number[]} [liars] The cases for which that outcome is false.
 * @property {boolean} [planned] Its question follows the parent's in a fixed plan.
 * @property {boolean} [hits] That outcome is the hit of the parent's guess.
 * @property {'question' | 'solved' | 'gap' | 'fault'} look
 * @property {string} text
 * @property {boolean} [together] The answer names several rows that nothing separates.
 * @property {boolean} [repairs] Its question is a repair, or it is the end at which one has worked.
 * @property {Asking} [asks]
 * @property {string[]} [notes]
 * @property {number} taken The questions so far, with its own.
 * @property {number} [spent] What those before it cost.
 * @property {number} start Its cases are a range of `data.order`.
 * @property {number} end
 * @property {number[]} [chances] For each of them, the chance that it is the hidden one and comes here.
 * @property {Fault[]} [faults]
 */

/**
 * @typedef {object} Asking
 * @property {boolean} [prompted] The step's text is the file's own words.
 * @property {Piece} [piece]
 * @property {Gauge} [gauge]
 * @property {string[]} [setups]
 * @property {number} [cost]
 */

/**
 * @typedef {{name: string, unit: string, points: string}} Gauge What is measured. `points` has the marks that are sure to be
 *   decimal points in a number such as 1,250.
 * @typedef {([string, boolean] | null)[]} Band Its lower and upper end, if any: a decimal, and whether that lies within.
 * @typedef {{words: string | null, start: number, end: number, finding: number | null}} Fault
 * @typedef {{code: string, message: string, line: number | null, others: [number, string][], hints: string[]}} Finding
 * @typedef {'green' | 'yellow' | 'grey' | 'black' | 'white'} Mark
 * @typedef {{width: number, height: number, first: number, north_is_up: boolean}} Grid
 * @typedef {{categories: string[], values: string[]}} Chart
 * @typedef {{kind: 'list'} | {kind: 'tiles'} | {kind: 'pegs', colors: string[]} | {kind: 'scales', balls: string[]}
 *   | {kind: 'grid'} & Grid | {kind: 'chart'} & Chart} Board
 * @typedef {{pans?: number[][], odd?: {heavy: number[], light: number[]}, cell?: number, pegs?: number[], letters?: string[],
 *   values?: number[]}} Piece
 */

/**
 * @typedef {object} Data
 * @property {Step[]} steps
 * @property {number[]} order Cases by their number. One that can take several branches stands several times.
 * @property {string[]} cases The name of each.
 * @property {Piece[]} pieces Each on the board, if that shows cases.
 * @property {[string, [string, Band][], [string, number][]][]} expected For each gauge, the range of each case, in words and as
 *   numbers; and the units that it can be read in, each with the power of ten that leads to its own.
 * @property {string[]} caption The verdict is its last line.
 * @property {boolean} proved
 * @property {string} verb
 * @property {[string, string]} nouns What one question is called, and several.
 * @property {number | null} limit
 * @property {number} lies
 * @property {Board} board
 * @property {Mark[]} hit The marks of a guess that hits.
 * @property {Finding[]} findings
 * @property {[number, number][]} histogram
 * @property {number | null} depth How far to unfold the tree at first.
 * @property {number | null} lit The case to show at first.
 */

/** @type {Data} */
export const data = JSON.parse(byId('data').textContent ?? '');
export const { steps } = data;

const gauges = new Map(data.expected.map(([name, ranges, units]) => [name, { ranges, units }]));
/** @type {(gauge: string, hidden: number) => [string, Band]} */
export const expected = (gauge, hidden) => gauges.get(gauge)?.ranges[hidden] ?? ['', []];
/** @param {string} gauge */
export const unitsOf = (gauge) => gauges.get(gauge)?.units ?? [];
/** @param {string} gauge */
export const canBeNegative = (gauge) => gauges.get(gauge)?.ranges.some(([, band]) => band.some((end) => end?.[0].startsWith('-')));

/** @type {number[][]} */
export const children = steps.map(() => []);
steps.forEach((step, id) => id > 0 && children[step.parent].push(id));

/** The steps at which cases fail. */
export const faulty = steps.flatMap((step, id) => (step.faults ? [id] : []));

/**
 * The steps from the root to `id`.
 * @param {number} id
 */
export function lineage(id) {
  const ids = [id];
  while (id > 0) ids.push((id = steps[id].parent));
  return ids.reverse();
}

/** @param {{start: number, end: number}} range A step or a fault. */
export const casesOf = ({ start, end }) => data.order.slice(start, end);

/** @param {number} id */
export const piecesAt = (id) => casesOf(steps[id]).map((hidden) => data.pieces[hidden]);

/** @param {number} id */
export const chanceOf = (id) => steps[id].chances?.reduce((sum, chance) => sum + chance, 0);

/**
 * Every step that a case can come to.
 * @param {number} hidden
 */
export function stepsOf(hidden) {
  const ids = [0];
  for (const id of ids) children[id].forEach((child) => casesOf(steps[child]).includes(hidden) && ids.push(child));
  return ids;
}

/**
 * The step at which a case fails, or else the end of its longest path; of several, one with the fewest lies.
 * @param {number} hidden
 */
export function endOf(hidden) {
  const ends = stepsOf(hidden).filter((id) => children[id].length === 0);
  const failing = ends.filter((id) => steps[id].faults?.some((fault) => casesOf(fault).includes(hidden)));
  /** @param {number} id */
  const lies = (id) => lineage(id).filter((step) => steps[step].liars?.includes(hidden)).length;
  return greatest(failing.length > 0 ? failing : ends, (id) => steps[id].taken * (data.lies + 1) - lies(id));
}

/**
 * The first of some steps with the highest score; the root if there are none.
 * @param {Iterable<number>} ids
 * @param {(id: number) => number} score
 */
export function greatest(ids, score) {
  let [best, most] = [0, -Infinity];
  for (const id of ids) if (score(id) > most) [best, most] = [id, score(id)];
  return best;
}
