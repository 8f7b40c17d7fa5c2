// Where the reader is, and the same as an address: #walk/left/balance?case=8+light&measured=rail=4.4

import { casesOf, children, data, endOf, expected, lineage, steps, stepsOf } from './model.js';
import { DECIMAL, isWithin, readNumber } from './readings.js';

const MOST_RANGES = 8;

export const walk = {
  here: 0,
  /** @type {{hidden: number, steps: Set<number>, end: number} | null} The case whose paths are lit. It can come `here`. */
  lit: null,
  /** @type {Map<string, string>} The number typed for each gauge. All fit the path to `here`, and some case there. */
  numbers: new Map(),
  /** @type {Map<string, string>} What was last typed for each gauge, which the field shows again after Back. */
  typed: new Map(),
  /** How far the reader's own outcomes have led. A look at a case or at a node of the tree moves only `here`. */
  own: { here: 0, numbers: new Map() },
};

/**
 * Whether the way to a step has outcomes that the reader has not given.
 * @param {number} id
 */
export const isSupposed = (id) => !lineage(walk.own.here).includes(id);

const settle = () => (walk.own = { here: walk.here, numbers: new Map(walk.numbers) });

/** Returns to the reader's own step. */
export function resume() {
  [walk.lit, walk.numbers] = [null, new Map(walk.own.numbers)];
  moveTo(walk.own.here);
}

export function restart() {
  walk.lit = null;
  walk.typed.clear();
  returnTo(0);
}

/**
 * Goes to an earlier step, to take its outcome back.
 * @param {number} id
 */
export function returnTo(id) {
  if (isSupposed(id)) return moveTo(id);
  walk.numbers = new Map(walk.own.numbers);
  moveTo(id);
  settle();
}

/** @param {number} id */
const gaugeAt = (id) => steps[id].asks?.gauge?.name;

/**
 * The steps on the way to `id` that were reached by measuring this.
 * @type {(gauge: string | undefined, id: number) => number[]}
 */
export const measurements = (gauge, id) => lineage(id).filter((step) => steps[step].band && gaugeAt(steps[step].parent) === gauge);

/**
 * The number typed for the question at a step, if any.
 * @param {number} id
 */
export const numberFor = (id) => (steps[id].asks?.gauge ? walk.numbers.get(steps[id].asks.gauge.name) : undefined);

/**
 * The cases at a step that can give the numbers typed, each with its chance.
 * @param {number} id
 * @param {string} [except] A gauge whose number is to be given anew.
 */
export function casesLeft(id, except) {
  const numbers = [...walk.numbers].filter(([gauge]) => gauge !== except);
  const cases = casesOf(steps[id]).map((hidden, place) => ({ hidden, chance: steps[id].chances?.[place] ?? 0 }));
  return cases.filter(({ hidden }) => numbers.every(([gauge, number]) => isWithin(number, expected(gauge, hidden)[1])));
}

/** @type {(id: number, number: string | undefined) => number | undefined} */
const branchFor = (id, number) => children[id].find((child) => number !== undefined && isWithin(number, steps[child].band));

/**
 * Goes to a step, and forgets whatever is not true of it.
 * @param {number} id
 */
export function moveTo(id) {
  walk.here = id;
  for (const [gauge, number] of walk.numbers) {
    const made = measurements(gauge, id);
    if (made.length === 0 || !made.every((step) => isWithin(number, steps[step].band))) walk.numbers.delete(gauge);
  }
  if (casesLeft(id).length === 0) walk.numbers.clear();
  if (!casesLeft(id).some(({ hidden }) => hidden === walk.lit?.hidden)) walk.lit = null;
}

/**
 * Takes an outcome, and passes the questions that a number typed earlier settles.
 * @param {number} id
 */
export function answer(id) {
  const isOwn = !isSupposed(walk.here);
  moveTo(id);
  for (let next; (next = branchFor(walk.here, numberFor(walk.here))) !== undefined; ) moveTo(next);
  if (isOwn) settle();
}

/** Goes to the last question that the reader answered. */
export function back() {
  let id = steps[walk.here].parent;
  while (numberFor(id) !== undefined && measurements(gaugeAt(id), id).length > 0) id = steps[id].parent;
  returnTo(id);
}

/**
 * Answers the question in hand with a typed number, or says why not.
 * @param {string} text
 */
export function measure(text) {
  const { gauge } = steps[walk.here].asks ?? {};
  if (!gauge) return '';
  const read = readNumber(text, gauge);
  if ('problem' in read) return read.problem;
  const next = branchFor(walk.here, read.number);
  const agrees = measurements(gauge.name, walk.here).every((step) => isWithin(read.number, steps[step].band));
  if (!agrees) return `No case that fits the outcomes so far has ${gauge.name} at ${read.number}. Measure it again, or go back.`;
  const left = casesLeft(walk.here, gauge.name).map(({ hidden }) => hidden);
  const fits = left.some((hidden) => isWithin(read.number, expected(gauge.name, hidden)[1]));
  if (next === undefined || !fits) return misfit(gauge, read.number, left);
  walk.numbers.set(gauge.name, read.number);
  walk.typed.set(gauge.name, text);
  answer(next);
  return '';
}

/** @type {(gauge: import('./model.js').Gauge, number: string, left: number[]) => string} */
function misfit({ name, unit }, number, left) {
  const ranges = left.slice(0, MOST_RANGES).map((hidden) => `${expected(name, hidden)[0]} for ${data.cases[hidden]}`);
  const all = ranges.join(', ') + (left.length > ranges.length ? ` and ${left.length - ranges.length} more` : '');
  return `${number}${unit && ` ${unit}`} fits no row that is left. Expected ${all}. Measure it again, or go back.`;
}

/**
 * Lights the paths of a case, and goes to its end.
 * @param {number} hidden
 */
export function light(hidden) {
  walk.lit = { hidden, steps: new Set(stepsOf(hidden)), end: endOf(hidden) };
  walk.numbers.clear();
  moveTo(walk.lit.end);
}

/** Outcomes and names outlast a change to the file, as the numbers of steps would not. */
export function address() {
  const query = new URLSearchParams(walk.lit ? { case: data.cases[walk.lit.hidden] } : {});
  if (walk.own.here !== walk.here) query.set('own', addressOf(walk.own));
  return addressOf(walk, query);
}

/** @type {(place: typeof walk.own, query?: URLSearchParams) => string} */
function addressOf({ here, numbers }, query = new URLSearchParams()) {
  numbers.forEach((number, gauge) => query.append('measured', `${gauge}=${number}`));
  const outcomes = lineage(here).slice(1).map((id) => `/${encodeURIComponent(steps[id].outcome)}`);
  return `#walk${outcomes.join('')}${query.size > 0 ? `?${query}` : ''}`;
}

/**
 * Follows an address as far as the strategy does.
 * @param {string} hash
 */
export function restore(hash) {
  follow(new URLSearchParams(hash.split('?')[1]).get('own') ?? hash);
  settle();
  follow(hash);
}

/** @param {string} hash */
function follow(hash) {
  const [path, search] = hash.split('?');
  const query = new URLSearchParams(search);
  const hidden = data.cases.indexOf(/** @type {string} */ (query.get('case')));
  walk.lit = null;
  if (hidden >= 0) light(hidden);
  const pairs = query.getAll('measured').map((pair) => /** @type {[string, string]} */ (pair.split(/=(?=[^=]*$)/)));
  walk.numbers = new Map(pairs.filter(([, number]) => DECIMAL.test(number)));
  let id = 0;
  for (const segment of path.split('/').slice(1)) {
    // Unlike `decodeURIComponent`, this takes an address that was cut short.
    const outcome = new URLSearchParams(`o=${segment}`).get('o');
    const next = children[id].find((child) => steps[child].outcome === outcome);
    if (next === undefined) break;
    id = next;
  }
  moveTo(id);
}
