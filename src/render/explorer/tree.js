// The tree: folding, drawing and zooming. The browser scrolls it, and on a narrow screen it is part of the page.

import { byId, fill, scrollFor, svg } from './elements.js';
import { MARK, PAD, boxDetail, boxText, clipped, layOut } from './layout.js';
import { children, data, faulty, lineage, steps } from './model.js';
import { walk } from './walk.js';

const [BOX, MARGIN, MOST_LIT] = [28, 12, 150];
/** The least width at which a level of the tree can be read. */
const LEVEL = 130;
const [frame, canvas] = [byId('tree'), byId('canvas')];
/** As in the style sheet. */
export const narrow = matchMedia('(max-width: 719px)');
const touch = matchMedia('(pointer: coarse)');

const aboveFault = new Set(faulty);
for (const id of aboveFault) aboveFault.add(steps[id].parent);

/** @type {Set<number>} A folded step still shows the branches that are lit. */
export const unfolded = new Set();
/** @type {ReturnType<typeof layOut>} */
let layout = { places: new Map(), width: 0, height: 0 };
let scale = 1;

/** Whether the tree is drawn as an outline, for want of room for its levels or for those of the lit path. */
export const isOutline = () => narrow.matches || frame.offsetWidth < LEVEL * Math.max(4, walk.lit ? lineage(walk.lit.end).length : 0);

/**
 * Unfolds whole levels below `top` for as long as they add no more than `most` nodes, and at least one.
 * @param {number} top
 * @param {number} most
 */
export function unfoldBelow(top, most, levels = Infinity) {
  for (let level = [top], shown = 0; level.length > 0 && levels-- > 0; ) {
    const next = level.flatMap((id) => children[id]);
    if (shown > 0 && shown + next.length > most) return;
    level.forEach((id) => unfolded.add(id));
    [level, shown] = [next, shown + next.length];
  }
}

/** @type {(id: number, x: number, y: number) => SVGElement[]} */
function drawBranchLabel(id, x, y) {
  const { outcome, marks = [] } = steps[id];
  if (data.board.kind !== 'tiles') return [svg('text', { class: 'small', x, y }, clipped(outcome))];
  return marks.map((mark, index) => {
    const [inset, rx] = [mark === 'grey' ? 2 : 0, mark === 'yellow' ? 6 : 1];
    const side = 12 - 2 * inset;
    return svg('rect', { class: `mark ${mark}`, x: x + MARK * index + inset, y: y - 7 + inset, rx, width: side, height: side });
  });
}

export function drawTree() {
  const [outline, row] = [isOutline(), narrow.matches || touch.matches ? 44 : 36];
  const onward = walk.lit && lineage(walk.lit.end);
  const spine = onward?.includes(walk.here) ? onward : lineage(walk.here);
  const path = new Set(spine);
  const lit = walk.lit?.steps ?? path;
  const kept = lit.size > MOST_LIT ? path : lit;
  layout = layOut((id) => children[id].filter((child) => unfolded.has(id) || kept.has(child)), spine, { outline, row });

  /** @type {SVGElement[][]} Lit lines lie on top of the others. */
  const [lines, litLines, boxes] = [[], [], []];
  for (const [id, { x, y, width, label, toggle }] of layout.places) {
    const { look, parent, text } = steps[id];
    const from = id > 0 ? layout.places.get(parent) : undefined;
    const lighting = path.has(id) ? 'lit' : lit.has(id) ? 'lit aside' : '';
    if (from) {
      const d = outline ? `M${from.fork} ${from.y}V${y}H${label - 5}` : `M${from.x + from.width} ${from.y}H${from.fork}V${y}H${x}`;
      (lit.has(id) ? litLines : lines).push(svg('path', { class: `branch ${lighting}`, d }));
    }
    const left = outline ? label : x;
    boxes.push(
      svg('g', { class: `node ${look} ${steps[id].repairs && !steps[id].hits ? 'repair' : ''} ${lighting} ${id === walk.here ? 'here' : ''}`, 'data-step': id },
        svg('title', {}, text),
        svg('rect', { class: 'target', x: left, y: y - row / 2, width: Math.max(row, x + width - left), height: row }),
        svg('rect', { class: 'box', x, y: y - BOX / 2, width, height: BOX, rx: { solved: BOX / 2, fault: 0, gap: 6, question: 6 }[look] }),
        svg('text', { x: x + PAD, y }, boxText(id)),
        svg('text', { class: 'small', x: x + width - PAD, y, 'text-anchor': 'end' }, boxDetail(id, outline))),
      ...(from ? drawBranchLabel(id, label, outline ? y : y - 10) : []),
    );
    if (children[id].length === 0) continue;
    const isOpen = unfolded.has(id);
    boxes.push(
      svg('g', { class: !isOpen && aboveFault.has(id) ? 'toggle faulty' : 'toggle', 'data-toggle': id },
        svg('rect', { class: 'target', x: toggle - (outline ? row / 2 : 14), y: y - row / 2, width: row, height: row }),
        svg('circle', { cx: toggle, cy: y, r: 9 }),
        svg('path', { d: `M${toggle - 4} ${y}h8${isOpen ? '' : 'm-4 -4v8'}` })),
    );
  }
  fill(canvas, lines, litLines, boxes);
  resize(scale);
}

/** @param {number} wanted */
function resize(wanted) {
  scale = Math.min(2.5, Math.max(0.3, wanted));
  const [width, height] = [layout.width + 2 * MARGIN, layout.height + 2 * MARGIN];
  canvas.setAttribute('viewBox', `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  Object.assign(canvas.style, { width: `${width * scale}px`, height: `${height * scale}px` });
}

/** @param {{x: number, y: number}} point Of the layout. */
function onScreen({ x, y }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: left + (x + MARGIN) * scale, y: top + (y + MARGIN) * scale };
}

/** @type {(x: number, y: number) => void} */
function pan(x, y) {
  frame.scrollBy(x, y);
  if (narrow.matches) scrollBy(0, y);
}

/**
 * Makes a change while a step, or a point of the layout, keeps its place on the screen.
 * @param {number | {x: number, y: number}} anchor
 * @param {() => void} change
 */
export function steadily(anchor, change) {
  const where = () => {
    const point = typeof anchor === 'number' ? layout.places.get(anchor) : anchor;
    return point && onScreen(point);
  };
  const before = where();
  change();
  const after = where();
  if (before && after) pan(after.x - before.x, after.y - before.y);
}

/** Scrolls just far enough to show the step in hand, and as much of its branches as there is room for. */
export function reveal() {
  const place = layout.places.get(walk.here);
  if (!place) return;
  const shown = [place, ...children[walk.here].flatMap((child) => layout.places.get(child) ?? [])];
  /** @type {(edge: (place: import('./layout.js').Place) => number) => number} */
  const furthest = (edge) => shown.reduce((most, place) => Math.max(most, edge(place)), 0);
  const start = onScreen({ x: Math.max(Math.min(place.toggle, place.x) - 24, place.x - 120), y: place.y - BOX });
  const end = onScreen({ x: furthest(({ x, width }) => x + width) + 36, y: furthest(({ y }) => y) + BOX });
  const { left, top } = frame.getBoundingClientRect();
  const view = narrow.matches ? [byId('tools').offsetHeight, innerHeight] : [top, top + frame.clientHeight];
  pan(scrollFor([start.x, end.x], [left, left + frame.clientWidth]), scrollFor([start.y, end.y], view));
}

/** @param {number} factor */
export function zoom(factor) {
  steadily(walk.here, () => resize(scale * factor));
  reveal();
}

/**
 * Makes the tree fit its frame, or come as near as it can at the `smallest` scale.
 * @param {number} smallest
 * @param {'whole' | 'width'} what
 */
export function fit(smallest, what) {
  const across = (frame.clientWidth - 1) / (layout.width + 2 * MARGIN);
  const down = what === 'width' || narrow.matches ? 1 : (frame.clientHeight - 1) / (layout.height + 2 * MARGIN);
  resize(Math.max(smallest, Math.min(1, across, down)));
  frame.scrollTo(0, 0);
}

/** Dragging with a mouse pans, and Ctrl with the wheel, which is also what a touchpad's pinch sends, zooms. */
export function listenToPointer() {
  /** @type {{x: number, y: number} | null} */
  let held = null;
  let travelled = 0;
  frame.addEventListener('pointerdown', ({ pointerType, button, x, y, offsetX, offsetY, target }) => {
    const isOnScrollbar = target === frame && (offsetX >= frame.clientWidth || offsetY >= frame.clientHeight);
    [held, travelled] = [pointerType === 'mouse' && button === 0 && !isOnScrollbar ? { x, y } : null, 0];
  });
  addEventListener('pointermove', ({ x, y, buttons }) => {
    if (!held || buttons === 0) return void (held = null);
    travelled += Math.hypot(x - held.x, y - held.y);
    pan(held.x - x, held.y - y);
    held = { x, y };
  });
  frame.addEventListener('click', (event) => travelled > 5 && event.stopPropagation());
  frame.addEventListener('wheel', (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const origin = onScreen({ x: 0, y: 0 });
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150);
    steadily({ x: (event.x - origin.x) / scale, y: (event.y - origin.y) / scale }, () => resize(scale * factor));
  }, { passive: false });
}
