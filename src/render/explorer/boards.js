// Pictures of the puzzle at one step.

import { data, html, lineage, piecesAt, svg } from './model.js';

const MOST_BALLS = 60;

/**
 * @param {number} id
 * @returns {Node[]}
 */
export function drawBoard(id) {
  switch (data.board.kind) {
    case 'scales':
      return drawScales(id, data.board.balls);
    case 'grid':
      return [drawGrid(id, data.board)];
    case 'tiles':
    case 'pegs':
      return drawGuesses(id);
    default:
      return [];
  }
}

/**
 * The outcome that leads to a step, as small tiles or pegs where the game has them.
 * @param {number} id
 * @returns {(Node | string)[]}
 */
export function drawOutcome(id) {
  const { outcome, marks } = data.steps[id];
  const shapes = marks.map((mark) => html('span', `mark ${mark}`));
  return data.board.kind === 'tiles' ? shapes : [shapes.length ? `${outcome} ` : outcome, ...shapes];
}

/**
 * @param {number} id
 * @param {string[]} names
 */
function drawScales(id, names) {
  /** @param {'heavy' | 'light'} way */
  const suspects = (way) => new Set(piecesAt(id).flatMap(({ odd }) => odd?.[way] ?? []));
  const [heavy, light] = [suspects('heavy'), suspects('light')];
  /** @param {number} number */
  const ball = (number) => {
    const arrows = (heavy.has(number) ? '↓' : '') + (light.has(number) ? '↑' : '');
    return html('span', arrows ? 'ball' : 'ball cleared', names[number] + arrows);
  };
  /** @type {(classes: string, balls: number[]) => HTMLElement} */
  const group = (classes, balls) => {
    const more = balls.length > MOST_BALLS ? [html('small', '', `and ${balls.length - MOST_BALLS} more`)] : [];
    return html('div', classes, ...balls.slice(0, MOST_BALLS).map(ball), ...more);
  };
  const pans = data.steps[id].piece?.pans ?? [];
  const weighed = new Set(pans.flat());
  const outline = 'M22 0h2v8h52v-8h2v12h-27l5 16h-12l5-16h-27z';
  const beam = svg('svg', { class: 'beam', viewBox: '0 0 100 28', preserveAspectRatio: 'none' }, svg('path', { d: outline }));
  return [
    ...(pans.length ? [html('div', 'scales', ...pans.map((balls) => group('pan', balls)), beam)] : []),
    group('balls', [...names.keys()].filter((number) => !weighed.has(number))),
    html('p', 'legend', '↓ may be heavy, ↑ may be light, dotted is cleared'),
  ];
}

/**
 * @param {number} id
 * @param {{width: number, height: number, first: number, north_is_up: boolean}} grid
 */
function drawGrid(id, { width, height, first, north_is_up }) {
  const [size, margin] = [Math.min(24, 270 / Math.max(width, height)), 26];
  /** @param {number} cell */
  const centre = (cell) => {
    const [x, y] = [Math.floor(cell / height), cell % height];
    return { x: margin + (x + 0.5) * size, y: margin + ((north_is_up ? height - 1 - y : y) + 0.5) * size };
  };
  const picture = svg('svg', { width: margin + width * size + 12, height: margin + height * size + 4, role: 'img' });
  picture.setAttribute('aria-label', 'The grid, north up, with the cells still possible shaded');
  // The cells left always form a rectangle.
  const cells = piecesAt(id).map(({ cell }) => centre(cell ?? 0));
  /** @type {(axis: 'x' | 'y', pick: (a: number, b: number) => number) => number} */
  const edge = (axis, pick) => cells.reduce((most, cell) => pick(most, cell[axis]), cells[0][axis]);
  const [x, y] = [edge('x', Math.min) - size / 2, edge('y', Math.min) - size / 2];
  const extent = { width: edge('x', Math.max) + size / 2 - x, height: edge('y', Math.max) + size / 2 - y };
  picture.append(svg('rect', { x, y, ...extent, fill: 'var(--question-edge)', opacity: 0.4 }));
  /** @type {(count: number, every: number) => number[]} */
  const ticks = (count, every) => Array.from({ length: Math.ceil(count / every) }, (_, index) => index * every);
  const [ruled, labelled] = [Math.ceil(5 / size), Math.ceil(17.5 / size + (size < 10 ? 10 / size : 0))];
  const lines = [
    ...ticks(width + 1, ruled).map((column) => `M${margin + column * size} ${margin}v${height * size}`),
    ...ticks(height + 1, ruled).map((row) => `M${margin} ${margin + row * size}h${width * size}`),
  ];
  picture.append(svg('path', { d: lines.join(''), stroke: 'var(--line)' }));
  for (const column of ticks(width, labelled)) {
    picture.append(svg('text', { class: 'small middle', x: centre(column * height).x, y: 16 }, String(first + column)));
  }
  for (const row of ticks(height, labelled)) {
    picture.append(svg('text', { class: 'small middle', x: 12, y: centre(row).y }, String(first + row)));
  }
  for (const step of lineage(id).filter((step) => data.steps[step].asks)) {
    const { x: cx, y: cy } = centre(data.steps[step].piece?.cell ?? 0);
    const [r, fill] = step === id ? [Math.max(4, size * 0.38), 'var(--lit)'] : [Math.max(2, size * 0.2), 'var(--soft)'];
    picture.append(svg('circle', { cx, cy, r, fill }));
  }
  return picture;
}

/**
 * The guesses so far with their outcomes, and the next one.
 * @param {number} id
 */
function drawGuesses(id) {
  const path = lineage(id);
  return path.filter((step) => data.steps[step].asks).map((step, index) => {
    const [{ letters = [], pegs: code = [] }, next] = [data.steps[step].piece ?? {}, path[index + 1]];
    if (data.board.kind !== 'pegs') {
      return html('div', 'play', ...letters.map((letter, place) => html('span', `tile ${data.steps[next]?.marks[place] ?? ''}`, letter)));
    }
    const { colors } = data.board;
    /** @type {Record<string, number>} Initials that name a colour get that colour's hue. */
    const named = { R: 0, O: 30, Y: 55, G: 125, C: 180, B: 215, P: 280 };
    const pegs = code.map((color) => {
      const peg = html('span', 'peg', colors[color]);
      peg.style.background = `hsl(${named[colors[color]] ?? (360 * color) / colors.length} 75% 72%)`;
      return peg;
    });
    return html('div', 'play', ...pegs, html('span', 'score', ...(next ? drawOutcome(next) : [])));
  });
}
