// A map, with the cells still possible shaded and the guesses numbered.

import { svg } from '../elements.js';
import { data, lineage, piecesAt, steps } from '../model.js';
import { walk } from '../walk.js';

/**
 * @param {import('../model.js').Grid} grid
 * @returns {import('./index.js').Painter}
 */
export function gridBoard({ width, height, first, north_is_up }) {
  const size = Math.min(28, 255 / height, 300 / width);
  const [left, top] = [8 + 7 * Math.max(String(first).length, String(first + height).length), 18];
  /** @param {number} cell */
  const centre = (cell) => {
    const [x, y] = [Math.floor(cell / height), cell % height];
    return { x: left + (x + 0.5) * size, y: top + ((north_is_up ? height - 1 - y : y) + 0.5) * size };
  };
  /** @type {(count: number, apart: number) => number[]} Lines or labels, at least so far apart. */
  const ticks = (count, apart) => {
    const every = Math.ceil(apart / size);
    return Array.from({ length: Math.ceil(count / every) }, (_, index) => index * every);
  };

  /** @param {number} id Cells that follow each other down a column make one strip, as there may be millions. */
  function shading(id) {
    const cells = Uint32Array.from(piecesAt(id), ({ cell }) => cell ?? 0).sort();
    const strips = [];
    for (let start = 0, end = 1; start < cells.length; end++) {
      if (cells[end] === cells[end - 1] + 1 && cells[end] % height > 0) continue;
      const [a, b] = [centre(cells[start]), centre(cells[end - 1])];
      strips.push(`M${a.x - size / 2} ${Math.min(a.y, b.y) - size / 2}h${size}v${(end - start) * size}h${-size}z`);
      start = end;
    }
    return strips.join('');
  }

  /** @param {number} id */
  function draw(id) {
    const lines = [
      ...ticks(width + 1, 5).map((column) => `M${left + column * size} ${top}v${height * size}`),
      ...ticks(height + 1, 5).map((row) => `M${left} ${top + row * size}h${width * size}`),
    ];
    const asked = lineage(id).filter((step) => steps[step].asks);
    const guesses = asked.map((step) => {
      const { x, y } = centre(steps[step].asks?.piece?.cell ?? 0);
      return svg('g', { class: step === asked.at(-1) ? `guess last ${steps[id].look}` : 'guess' },
        svg('circle', { cx: x, cy: y, r: 8 }), svg('text', { x, y }, String(steps[step].taken)));
    });
    const hidden = walk.lit && centre(data.pieces[walk.lit.hidden].cell ?? 0);
    const [across, down] = [left + width * size + 14, top + height * size + 10];
    return svg('svg', { class: 'map', width: across, viewBox: `0 0 ${across} ${down}`, role: 'img', 'aria-label': 'The grid, north up' },
      svg('path', { class: 'possible', d: shading(id) }),
      svg('path', { class: 'rules', d: lines.join('') }),
      ticks(width, 4 + 6.5 * String(first + width).length).map((column) => svg('text', { x: centre(column * height).x, y: 8 }, String(first + column))),
      ticks(height, 14).map((row) => svg('text', { x: left / 2 - 1, y: centre(row).y }, String(first + row))),
      guesses,
      hidden && svg('circle', { class: 'hidden', cx: hidden.x, cy: hidden.y, r: 11 }));
  }

  /** @param {number} id */
  function outcome(id) {
    const [x, y] = steps[id].bearing ?? [0, 0];
    const d = x || y ? 'M0 7V-7M-5 -2L0 -7L5 -2' : 'M-6 0l4 5l8 -10';
    const arrow = svg('path', { d, transform: `rotate(${(Math.atan2(x, y) * 180) / Math.PI})` });
    return [svg('svg', { class: 'icon', width: 16, height: 16, viewBox: '-9 -9 18 18', 'aria-hidden': 'true' }, arrow), steps[id].outcome];
  }

  return { draw, outcome };
}
