// A balance, and what is known of each ball.

import { html, svg } from '../elements.js';
import { data, greatest, piecesAt, steps } from '../model.js';
import { decimal, folded } from '../words.js';

const [MOST_IN_PAN, MOST_IN_RACK] = [15, 42];
const SUSPICIONS = { either: 'heavy or light', heavy: 'may be heavy', light: 'may be light', cleared: 'cleared' };
/** @type {Map<string, 'heavy' | 'light'>} */
const WAYS = new Map([['heavy', 'heavy'], ['heavier', 'heavy'], ['h', 'heavy'], ['light', 'light'], ['lighter', 'light'], ['l', 'light']]);
const FILLERS = /^(balls?|coins?|the|odd|it|is|are|and|none|)$/;

/**
 * @param {string[]} names
 * @returns {import('./index.js').Painter}
 */
export function scalesBoard(names) {
  /** @param {number} id */
  const pansAt = (id) => steps[id].asks?.piece?.pans ?? [];

  /** @type {(id: number, isNew: boolean) => import('../elements.js').Content} */
  function draw(id, isNew) {
    const pieces = piecesAt(id);
    const [heavy, light] = /** @type {const} */ (['heavy', 'light']).map((way) => new Set(pieces.flatMap(({ odd }) => odd?.[way] ?? [])));
    const states = names.map((_, ball) => (heavy.has(ball) ? (light.has(ball) ? 'either' : 'heavy') : light.has(ball) ? 'light' : 'cleared'));
    /** @type {(ball: number, classes?: string) => HTMLElement} */
    const drawBall = (ball, classes = '') =>
      Object.assign(html('span', `ball ${states[ball]} ${classes}`, names[ball]), { title: SUSPICIONS[states[ball]] });
    /** @param {number[]} balls */
    const drawPan = (balls) => {
      const shown = balls.length > MOST_IN_PAN ? balls.slice(0, MOST_IN_PAN - 3) : balls;
      return html('div', 'pan', shown.map((ball) => drawBall(ball)), shown !== balls ? html('small', '', `+${decimal(balls.length - shown.length)}`) : null);
    };
    /** @type {(at: number, tilt: number, classes: string) => HTMLElement} */
    const drawScales = (at, tilt, classes) => {
      const scales = html('div', `scales ${classes}`, pansAt(at).map(drawPan), html('div', 'beam'), html('div', 'foot'));
      scales.style.setProperty('--tilt', String(tilt));
      return scales;
    };
    // At an end, the last weighing stays on show.
    const { asks, parent, bearing } = steps[id];
    const last = bearing ? drawScales(parent, bearing[0], isNew ? 'tipping' : '') : null;
    const weighed = new Set(pansAt(id).flat());
    const hasRack = names.length <= MOST_IN_RACK;
    const legend = Object.entries(SUSPICIONS).map(([state, words]) =>
      html('span', '', html('span', `ball ${state}`), words, hasRack ? null : `: ${decimal(states.filter((own) => own === state).length)}`));
    return [
      asks ? drawScales(id, 0, '') : last,
      hasRack ? html('div', 'rack', names.map((_, ball) => drawBall(ball, weighed.has(ball) ? 'away' : ''))) : null,
      html('div', hasRack ? 'legend' : 'legend counts', legend),
    ];
  }

  /** @param {number} id */
  function outcome(id) {
    const tilt = steps[id].bearing?.[0] ?? 0;
    const pans = `M2 ${6 - 4 * tilt}h10M24 ${6 + 4 * tilt}h10M7 ${6 - 4 * tilt}v4L29 ${10 + 4 * tilt}v-4M18 10l-4 10h8z`;
    return [svg('svg', { class: 'icon', width: 36, height: 22, 'aria-hidden': 'true' }, svg('path', { d: pans })), steps[id].outcome];
  }

  /** @param {string} text Such as `8l`, `-8` or `balls 4 and 5 are light`. */
  function read(text) {
    const known = names.map(folded);
    const [balls, ways] = [new Set(), new Set()];
    for (const word of text.split(/[ ,]/)) {
      const readings = [
        [word, ''],
        [word.slice(1), { '+': 'heavy', '-': 'light' }[word[0]]],
        [word.slice(0, -1), WAYS.get(word.slice(-1))],
      ];
      const [name, way] = readings.find(([name, way]) => way !== undefined && known.includes(name ?? '')) ?? ['', WAYS.get(word.replace(/\.$/, ''))];
      if (name) balls.add(known.indexOf(name));
      if (way) ways.add(way);
      if (!name && !way && !FILLERS.test(word)) return null;
    }
    if (balls.size === 0 && !text.includes('none')) return null;
    return (/** @type {number} */ hidden) => {
      const { heavy = [], light = [] } = data.pieces[hidden].odd ?? {};
      const odd = [...heavy, ...light];
      return odd.length === balls.size && odd.every((ball) => balls.has(ball)) && !ways.has(heavy.length > 0 ? 'light' : 'heavy');
    };
  }

  /** @param {number} id */
  const load = (id) => Math.max(0, ...pansAt(id).map((balls) => balls.slice(0, MOST_IN_PAN).reduce((sum, ball) => sum + 3 + names[ball].length, 0)));
  return { draw, outcome, read, tallest: greatest(steps.keys(), load) };
}
