// The tree: folding, layout, panning and zooming. Only what is unfolded is laid out, so size does not matter.

import { SIGNS, byId, children, data, faults, lineage, svg } from './model.js';

const [ROW, BOX, STEM, PAD] = [36, 26, 30, 10];
const frame = byId('tree');
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
const aboveFault = new Set(faults.flatMap(lineage));
const camera = { x: 0, y: 0, zoom: 1 };

/** @type {Set<number>} */
export const unfolded = new Set();
/** @type {Map<number, {x: number, y: number, width: number, depth: number}>} */
let places = new Map();

/**
 * Unfolds whole levels below `top` for as long as they add no more than `most` nodes, and at least one.
 * @param {number} top
 * @param {number} most
 */
export function unfoldBelow(top, most) {
  for (let level = [top], shown = 0; level.length > 0; ) {
    const next = level.flatMap((id) => children[id]);
    if (shown > 0 && shown + next.length > most) return;
    level.forEach((id) => unfolded.add(id));
    [level, shown] = [next, shown + next.length];
  }
}

/** @type {(text: string, size: number) => number} */
function textWidth(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/** @param {string} text */
const clipped = (text) => (text.length > 48 ? `${text.slice(0, 47)}…` : text);
/** @param {number} id */
const label = (id) => SIGNS[data.steps[id].look] + clipped(data.steps[id].text);
/** @param {number} id */
const shownBelow = (id) => (unfolded.has(id) ? children[id] : []);

/** Returns, for each level, the x at which its branches fan out. */
function layOut() {
  places = new Map();
  /** @type {number[][]} */
  const [widths, labels] = [[], []];
  const pending = [[0, 0]];
  for (let next = pending.pop(), row = 0; next; next = pending.pop()) {
    const [id, depth] = next;
    const { detail, outcome } = data.steps[id];
    const width = textWidth(label(id), 14) + (detail ? textWidth(detail, 12) + PAD : 0) + 2 * PAD;
    // A question stands level with its first branch, so that unfolding it does not move it.
    places.set(id, { x: 0, y: ROW * (shownBelow(id).length ? row : row++), width, depth });
    widths[depth] = Math.max(widths[depth] ?? 0, shownBelow(id).length ? width : 0);
    const marks = data.board.kind === 'tiles' ? 14 * data.steps[id].marks.length : textWidth(clipped(outcome), 12);
    labels[depth] = Math.max(labels[depth] ?? 0, marks + 2 * PAD);
    shownBelow(id).toReversed().forEach((child) => pending.push([child, depth + 1]));
  }
  const columns = [0];
  widths.forEach((width, depth) => columns.push(columns[depth] + width + STEM + (labels[depth + 1] ?? 0)));
  places.forEach((place) => (place.x = columns[place.depth]));
  return widths.map((width, depth) => columns[depth] + width + STEM);
}

/** @type {(id: number, x: number, y: number) => SVGElement[]} */
function drawBranchLabel(id, x, y) {
  const { outcome, marks } = data.steps[id];
  if (data.board.kind !== 'tiles') return [svg('text', { class: 'small', x, y: y - 9 }, clipped(outcome))];
  return marks.map((mark, index) => {
    const [inset, rx] = [mark === 'grey' ? 2 : 0, mark === 'yellow' ? 6 : 1];
    const side = 12 - 2 * inset;
    return svg('rect', { class: `mark ${mark}`, x: x + 14 * index + inset, y: y - 16 + inset, rx, style: `width:${side}px;height:${side}px` });
  });
}

/**
 * @param {number} here The step in hand.
 * @param {Set<number>} lit The steps on the path to highlight.
 */
export function drawTree(here, lit) {
  const forks = layOut();
  const [lines, boxes] = [svg('g', {}), svg('g', {})];
  for (const [id, { x, y, width, depth }] of places) {
    const { look, detail, parent, text } = data.steps[id];
    const from = places.get(parent);
    if (id > 0 && from) {
      const d = `M${from.x + from.width} ${from.y}H${forks[depth - 1]}V${y}H${x}`;
      const line = svg('path', { class: lit.has(id) ? 'branch lit' : 'branch', d });
      // The lit line lies on top of the others.
      if (lit.has(id)) lines.append(line);
      else lines.prepend(line);
      boxes.append(...drawBranchLabel(id, forks[depth - 1] + PAD - 2, y));
    }
    const classes = `node ${look}${lit.has(id) ? ' lit' : ''}${id === here ? ' here' : ''}`;
    boxes.append(
      svg('g', { class: classes, 'data-step': id },
        svg('title', {}, text),
        svg('rect', { x, y: y - BOX / 2, width, height: BOX, rx: { solved: 13, fault: 0, gap: 5, question: 5 }[look] }),
        svg('text', { x: x + PAD, y }, label(id)),
        svg('text', { class: 'small', x: x + width - PAD, y, 'text-anchor': 'end' }, detail)),
    );
    if (children[id].length > 0) {
      const [cx, open] = [x + width + 13, unfolded.has(id)];
      boxes.append(
        svg('g', { class: !open && aboveFault.has(id) ? 'toggle faulty' : 'toggle', 'data-toggle': id },
          svg('circle', { cx, cy: y, r: 9 }),
          svg('text', { class: 'small middle', x: cx, y }, open ? '−' : '+')),
      );
    }
  }
  byId('canvas').replaceChildren(lines, boxes);
}

function aim() {
  byId('canvas').setAttribute('transform', `translate(${camera.x} ${camera.y}) scale(${camera.zoom})`);
}

/**
 * Zooms about a point of the frame; by default its middle.
 * @param {number} factor
 */
export function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  const ratio = Math.min(3, Math.max(0.02, camera.zoom * factor)) / camera.zoom;
  Object.assign(camera, { x: x - (x - camera.x) * ratio, y: y - (y - camera.y) * ratio, zoom: camera.zoom * ratio });
  aim();
}

/** Shows the whole tree, or as much as can be seen at the `smallest` zoom. */
export function fit(smallest = 0.02) {
  const all = [...places.values()];
  const width = all.reduce((most, place) => Math.max(most, place.x + place.width), 0) + 70;
  const height = all.reduce((most, place) => Math.max(most, place.y), 0) + 30;
  const scale = Math.min(1.2, frame.clientWidth / width, (frame.clientHeight - 90) / height);
  Object.assign(camera, { x: 20, y: 76, zoom: Math.max(smallest, scale) });
  aim();
}

/**
 * Pans just far enough to show a step and the start of its branches.
 * @param {number} id
 */
export function reveal(id) {
  const place = places.get(id);
  if (!place) return;
  const [x, y] = [camera.x + place.x * camera.zoom, camera.y + place.y * camera.zoom];
  const reach = (place.width + (children[id].length ? 260 : 30)) * camera.zoom;
  camera.x += Math.max(20 - x, Math.min(0, frame.clientWidth - reach - x));
  if (y < 60 || y > frame.clientHeight - 60) camera.y += frame.clientHeight / 3 - y;
  aim();
}

/**
 * Dragging pans, and the wheel or a pinch zooms. Anything else is a click.
 * @param {(target: Element) => void} click
 */
export function listen(click) {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let travelled = 0;
  /** @type {(factor: number, x: number, y: number) => void} */
  const zoomAt = (factor, x, y) => zoom(factor, x - frame.getBoundingClientRect().left, y - frame.getBoundingClientRect().top);
  frame.addEventListener('pointerdown', (event) => {
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled = 0;
  });
  addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(pointerId, { x, y });
    travelled += Math.hypot(x - last.x, y - last.y);
    if (other) return zoomAt(Math.hypot(x - other.x, y - other.y) / (Math.hypot(last.x - other.x, last.y - other.y) || 1), other.x, other.y);
    Object.assign(camera, { x: camera.x + x - last.x, y: camera.y + y - last.y });
    aim();
  });
  addEventListener('pointerup', (event) => pointers.delete(event.pointerId));
  addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));
  frame.addEventListener('click', (event) => travelled < 5 && click(/** @type {Element} */ (event.target)));
  frame.addEventListener('wheel', (event) => {
    event.preventDefault();
    zoomAt(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), event.clientX, event.clientY);
  }, { passive: false });
}
