// Where the tree's boxes go. Only what is on show is laid out, so the size of the strategy does not matter.

import { chanceOf, data, steps } from './model.js';
import { SIGNS, counted, decimal, percentage } from './words.js';

/**
 * @typedef {object} Place
 * @property {number} x The left of the box.
 * @property {number} y Its middle.
 * @property {number} width
 * @property {number} depth
 * @property {number} label The x of the outcome that leads to it.
 * @property {number} toggle The x of the circle that folds it.
 * @property {number} fork The x at which its branches fan out.
 */

export const [PAD, MARK] = [10, 14];
const [STEM, INDENT] = [34, 18];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
ruler.font = '14px system-ui, sans-serif';

/** @type {(text: string, size: number) => number} */
const textWidth = (text, size) => (ruler.measureText(text).width * size) / 14;

/** @param {string} text */
export const clipped = (text) => (text.length > 48 ? `${[...text].slice(0, 47).join('')}…` : text);
/** @param {number} id */
export const boxText = (id) => SIGNS[steps[id].look] + clipped(steps[id].text);

/** @type {(id: number, isBrief: boolean) => string} */
export function boxDetail(id, isBrief) {
  const { look, start, end, asks, faults = [] } = steps[id];
  const [count, chance] = [end - start, id > 0 ? chanceOf(id) : undefined];
  const figures = [
    look !== 'solved' || count > 1 ? counted(count) : '',
    chance === undefined ? '' : percentage(chance),
    asks?.cost === undefined ? '' : `cost ${decimal(asks.cost)}`,
  ];
  const words = faults.map(({ words, start, end }) => (words && end - start < count ? `${words} for ${end - start}` : words));
  return [...(isBrief ? [] : figures), ...words].filter(Boolean).join(', ');
}

/** @param {number} id */
const outcomeWidth = (id) => (data.board.kind === 'tiles' ? MARK * (steps[id].marks?.length ?? 0) : textWidth(clipped(steps[id].outcome), 12));

/**
 * Levels side by side, or as an `outline`, a row for each box.
 * @param {(id: number) => number[]} below The branches on show.
 * @param {number[]} spine A path from the root, which is drawn straight.
 * @param {{outline: boolean, row: number}} style
 */
export function layOut(below, spine, { outline, row }) {
  /** @type {Map<number, Place>} */
  const places = new Map();
  /** @type {number[][]} The widest box and outcome of each level. */
  const [boxes, outcomes] = [[], []];
  const pending = [[0, 0]];
  let y = row / 2;
  for (let next; (next = pending.pop()); ) {
    const [id, depth] = next;
    const [detail, branches] = [boxDetail(id, outline), below(id)];
    const width = textWidth(boxText(id), 14) + (detail ? textWidth(detail, 12) + PAD : 0) + 2 * PAD;
    const toggle = row / 2 + depth * INDENT;
    places.set(id, { x: toggle + 16 + (id > 0 ? outcomeWidth(id) + 8 : 0), y, width, depth, label: toggle + 16, toggle, fork: toggle });
    // Beside its branches, a question stands level with the first, so that unfolding it does not move it.
    if (outline || branches.length === 0) y += row;
    boxes[depth] = Math.max(boxes[depth] ?? 0, branches.length > 0 ? width : 0);
    outcomes[depth] = Math.max(outcomes[depth] ?? 0, outcomeWidth(id) + 2 * PAD);
    branches.toReversed().forEach((child) => pending.push([child, depth + 1]));
  }
  if (!outline) {
    const columns = [0];
    boxes.forEach((width, depth) => columns.push(columns[depth] + width + STEM + (outcomes[depth + 1] ?? 0)));
    for (const place of places.values()) {
      const x = columns[place.depth];
      Object.assign(place, { x, label: x - outcomes[place.depth] + PAD, toggle: x + place.width + 14, fork: x + boxes[place.depth] + STEM });
    }
    const path = spine.flatMap((id) => places.get(id) ?? []);
    path.forEach((place) => (place.y = path[path.length - 1].y));
  }
  const width = [...places.values()].reduce((most, place) => Math.max(most, place.x + place.width + (outline ? 4 : STEM)), 0);
  return { places, width, height: y - row / 2 };
}
