// Pictures of the puzzle at one step.

import { casesAt, data, html, lineage, svg } from './model.js';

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
 * An outcome as small tiles or pegs, where the game has them.
 * @param {string} outcome
 * @returns {(Node | string)[]}
 */
export function drawOutcome(outcome) {
  /** @param {string} kind */
  const mark = (kind) => html('span', `mark ${kind}`);
  if (data.board.kind === 'tiles') return [...outcome].map(mark);
  if (data.board.kind !== 'pegs') return [outcome];
  const [black, white] = outcome.split(/[bw]/).map(Number);
  return [`${outcome} `, ...[...Array(black).fill('black'), ...Array(white).fill('white')].map(mark)];
}

/**
 * Names apart by spaces, with runs of numbers as ranges.
 * @param {string} list
 */
function ballsOf(list) {
  return list.split(' ').flatMap((word) => {
    const [low, high] = word.split('-').map(Number);
    return word.includes('-') ? Array.from({ length: high - low + 1 }, (_, index) => String(low + index)) : [word];
  });
}

/**
 * @param {number} id
 * @param {string} all
 */
function drawScales(id, all) {
  const suspicions = new Set(casesAt(id).flatMap((name) => name.split(', ')));
  /** @param {string} name */
  const ball = (name) => {
    const arrows = (suspicions.has(`${name} heavy`) ? '↓' : '') + (suspicions.has(`${name} light`) ? '↑' : '');
    return html('span', arrows ? 'ball' : 'ball cleared', name + arrows);
  };
  /** @type {(classes: string, names: string[]) => HTMLElement} */
  const group = (classes, names) => {
    const more = names.length > MOST_BALLS ? [html('small', '', `and ${names.length - MOST_BALLS} more`)] : [];
    return html('div', classes, ...names.slice(0, MOST_BALLS).map(ball), ...more);
  };
  const pans = data.steps[id].asks ? data.steps[id].text.split(' vs ').map(ballsOf) : [];
  const weighed = new Set(pans.flat());
  const outline = 'M22 0h2v8h52v-8h2v12h-27l5 16h-12l5-16h-27z';
  const beam = svg('svg', { class: 'beam', viewBox: '0 0 100 28', preserveAspectRatio: 'none' }, svg('path', { d: outline }));
  return [
    ...(pans.length ? [html('div', 'scales', ...pans.map((names) => group('pan', names)), beam)] : []),
    group('balls', ballsOf(all).filter((name) => !weighed.has(name))),
    html('p', 'legend', '↓ may be heavy, ↑ may be light, dotted is cleared'),
  ];
}

/**
 * @param {number} id
 * @param {{width: number, height: number, first: number, north_is_up: boolean}} grid
 */
function drawGrid(id, { width, height, first, north_is_up }) {
  const [size, margin] = [Math.min(24, 270 / Math.max(width, height)), 26];
  /** @param {string} name */
  const centre = (name) => {
    const [x, y] = name.split(',').map((coordinate) => Number(coordinate) - first);
    return { x: margin + (x + 0.5) * size, y: margin + ((north_is_up ? height - 1 - y : y) + 0.5) * size };
  };
  const picture = svg('svg', { width: margin + width * size + 12, height: margin + height * size + 4, role: 'img' });
  picture.setAttribute('aria-label', 'The grid, north up, with the cells still possible shaded');
  // The cells left always form a rectangle.
  const cells = casesAt(id).map(centre);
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
  for (const column of ticks(width, labelled).map((index) => index + first)) {
    picture.append(svg('text', { class: 'small middle', x: centre(`${column},${first}`).x, y: 16 }, String(column)));
  }
  for (const row of ticks(height, labelled).map((index) => index + first)) {
    picture.append(svg('text', { class: 'small middle', x: 12, y: centre(`${first},${row}`).y }, String(row)));
  }
  for (const step of lineage(id).filter((step) => data.steps[step].asks)) {
    const { x: cx, y: cy } = centre(data.steps[step].text);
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
    const [symbols, outcome] = [[...data.steps[step].text], data.steps[path[index + 1]]?.outcome ?? ''];
    if (data.board.kind !== 'pegs') {
      return html('div', 'play', ...symbols.map((letter, place) => html('span', `tile ${outcome[place] ?? ''}`, letter)));
    }
    const colors = [...data.board.colors];
    /** @type {Record<string, number>} Initials that name a colour get that colour's hue. */
    const named = { R: 0, O: 30, Y: 55, G: 125, C: 180, B: 215, P: 280 };
    const pegs = symbols.map((symbol) => {
      const peg = html('span', 'peg', symbol);
      peg.style.background = `hsl(${named[symbol] ?? (360 * colors.indexOf(symbol)) / colors.length} 75% 72%)`;
      return peg;
    });
    return html('div', 'play', ...pegs, html('span', 'score', ...(outcome ? drawOutcome(outcome) : [])));
  });
}
