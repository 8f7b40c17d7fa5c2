// The strategy as oddball wrote it into the page, and helpers for making elements.

/**
 * The arrival of some cases at a node, by one path.
 * @typedef {object} Step
 * @property {number} parent
 * @property {string} outcome What the parent's question showed.
 * @property {Mark[]} marks The same as tiles or pegs, where the game has them.
 * @property {Piece | null} piece Its own question on the board.
 * @property {'question' | 'solved' | 'gap' | 'fault'} look
 * @property {string} text
 * @property {string} detail
 * @property {boolean} asks
 * @property {number} start Its cases are a range of `data.cases`.
 * @property {number} end
 * @property {number} solved How many of them, from the first, end well here.
 */

/**
 * @typedef {{kind: 'list'} | {kind: 'tiles'} | {kind: 'pegs', colors: string[]} | {kind: 'scales', balls: string[]}
 *   | {kind: 'grid', width: number, height: number, first: number, north_is_up: boolean}} Board
 * @typedef {'green' | 'yellow' | 'grey' | 'black' | 'white'} Mark
 * @typedef {{pans?: number[][], odd?: {heavy: number[], light: number[]}, cell?: number, pegs?: number[], letters?: string[]}} Piece
 */

/** @type {{caption: string[], verb: string, unit: string, board: Board, cases: string[], pieces: Piece[], steps: Step[],
 *   histogram: [number, number][], depth: number | null, case: string | null}} */
export const data = JSON.parse(byId('data').textContent ?? '');

/** @type {number[][]} */
export const children = data.steps.map(() => []);
data.steps.forEach((step, id) => id > 0 && children[step.parent].push(id));

/** The steps at which cases fail, in reading order. */
export const faults = data.steps.flatMap((step, id) => (step.look === 'gap' || step.look === 'fault' ? [id] : []));
faults.sort((a, b) => data.steps[a].start - data.steps[b].start);

export const SIGNS = { question: '', solved: '✓ ', gap: '? ', fault: '✗ ' };

/**
 * The steps from the root to `id`.
 * @param {number} id
 */
export function lineage(id) {
  const ids = [id];
  while (id > 0) ids.push((id = data.steps[id].parent));
  return ids.reverse();
}

/**
 * The step at which the case at this place in `data.cases` ends.
 * @param {number} place
 */
export function endOf(place) {
  for (let id = 0; ; ) {
    const next = children[id].find((child) => data.steps[child].start <= place && place < data.steps[child].end);
    if (next === undefined) return id;
    id = next;
  }
}

/** @param {number} id */
export function casesAt(id) {
  return data.cases.slice(data.steps[id].start, data.steps[id].end);
}

/** @param {number} id */
export function piecesAt(id) {
  return data.pieces.slice(data.steps[id].start, data.steps[id].end);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Strings become text nodes, so users' text is never read as markup.
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} content
 */
export function html(tag, classes, ...content) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...content);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} content
 */
export function svg(tag, attributes, ...content) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.append(...content);
  return element;
}
