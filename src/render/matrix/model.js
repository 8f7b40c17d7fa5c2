// What is left of a matrix, given what has been seen.

/**
 * @typedef {[number, boolean] | null} End The number, and whether the range has it.
 * @typedef {'inapplicable' | 'unknown' | {states: [number, number][]} | {range: [End, End]}} Cell
 * @typedef {object} Character
 * @property {string} name
 * @property {number} cost
 * @property {string[]} states None for a measurement.
 * @property {string} unit
 * @property {Cell[]} cells For each row.
 * @property {[number, number[]][]} controls It does not apply where one of these characters has one of these states.
 * @typedef {{taxa: [string, number][], characters: Character[]}} Matrix A taxon may have several rows, each with its weight.
 * @typedef {number[] | number} Sighting The states of which it is one, or the measurement.
 * @typedef {{row: number, weight: number, misfits: number[]}} Match `misfits` are the characters that it cannot show.
 */

/**
 * How likely a cell is to show this. For a measurement, only whether it can.
 * @param {Character} character @param {Cell} cell @param {Sighting} seen
 */
function likelihood(character, cell, seen) {
  if (cell === 'inapplicable') return 0;
  if (typeof seen === 'number') {
    if (cell === 'unknown' || !('range' in cell)) return 1;
    const [low, high] = cell.range;
    const isAbove = !low || seen > low[0] || (seen === low[0] && low[1]);
    return isAbove && (!high || seen < high[0] || (seen === high[0] && high[1])) ? 1 : 0;
  }
  if (cell === 'unknown' || !('states' in cell)) return seen.length / character.states.length;
  return cell.states.reduce((sum, [state, chance]) => sum + (seen.includes(state) ? chance : 0), 0);
}

/**
 * Every row, the best first.
 * @param {Matrix} matrix @param {Map<number, Sighting>} sightings @returns {Match[]}
 */
export function matches({ taxa, characters }, sightings) {
  const all = taxa.map(([, prior], row) => {
    /** @type {Match} */
    const match = { row, weight: Math.max(prior, 1e-9), misfits: [] };
    for (const [number, seen] of sightings) {
      const chance = likelihood(characters[number], characters[number].cells[row], seen);
      if (chance > 0) match.weight *= chance;
      else match.misfits.push(number);
    }
    return match;
  });
  return all.sort((a, b) => a.misfits.length - b.misfits.length || b.weight - a.weight);
}

/** @template T @param {Iterable<[T, number]>} pairs The sum for each key. */
export function sums(pairs) {
  /** @type {Map<T, number>} */
  const totals = new Map();
  for (const [key, amount] of pairs) totals.set(key, (totals.get(key) ?? 0) + amount);
  return totals;
}

/** The doubt that some weights leave, times their sum. @param {Iterable<number>} weights */
function doubt(weights) {
  const term = (/** @type {number} */ weight) => (weight > 0 ? weight * Math.log(weight) : 0);
  let [whole, terms] = [0, 0];
  for (const weight of weights) [whole, terms] = [whole + weight, terms + term(weight)];
  return term(whole) - terms;
}

/** The things that a character may show: its states, or a few measurements. @param {Character} character @param {Match[]} left */
function prospects({ states, cells }, left) {
  if (states.length > 0) return states.map((_, state) => [state]);
  const ranges = left.flatMap(({ row }) => (typeof cells[row] === 'object' && 'range' in cells[row] ? [cells[row].range] : []));
  const middles = ranges.map(([low, high]) => (low && high ? (low[0] + high[0]) / 2 : (low?.[0] ?? 0) + (high?.[0] ?? 0) + (low ? 1 : -1)));
  const stride = Math.ceil(middles.length / 16);
  return [...new Set(middles.sort((a, b) => a - b).filter((_, place) => place % stride === 0))];
}

/**
 * Whether a character is sure to apply.
 * @param {Matrix} matrix @param {Character} character @param {Match[]} left @param {Map<number, Sighting>} sightings
 */
function applies({ characters }, { cells, controls }, left, sightings) {
  const mayExclude = (/** @type {[number, number[]]} */ [number, states]) => {
    const [control, seen] = [characters[number], sightings.get(number)];
    const open = Array.isArray(seen) ? states.filter((state) => seen.includes(state)) : states;
    return left.some(({ row }) => likelihood(control, control.cells[row], open) > 0);
  };
  return left.every(({ row }) => cells[row] !== 'inapplicable') && !controls.some(mayExclude);
}

/**
 * The numbers of the characters that tell something of the taxon, with the most for their cost first.
 * @param {Matrix} matrix @param {Match[]} left @param {Map<number, Sighting>} sightings
 */
export function best(matrix, left, sightings) {
  const whole = left.reduce((sum, match) => sum + match.weight, 0);
  const byTaxon = (/** @type {(match: Match, place: number) => number} */ share) =>
    doubt(sums(left.map((match, place) => [matrix.taxa[match.row][0], (match.weight / whole) * share(match, place)])).values());
  const before = byTaxon(() => 1);
  const scores = matrix.characters.map((character, number) => {
    if (sightings.has(number) || !applies(matrix, character, left, sightings)) return 0;
    const chances = prospects(character, left).map((seen) => left.map(({ row }) => likelihood(character, character.cells[row], seen)));
    const totals = left.map((_, place) => chances.reduce((sum, own) => sum + own[place], 0));
    const share = (/** @type {number[]} */ own, /** @type {number} */ place) => (totals[place] > 0 ? own[place] / totals[place] : 1 / chances.length);
    const after = chances.reduce((sum, own) => sum + byTaxon((_, place) => share(own, place)), 0);
    return chances.length > 0 && before - after > 1e-9 ? (before - after) / Math.max(character.cost, 1e-9) : 0;
  });
  return [...scores.keys()].filter((number) => scores[number] > 0).sort((a, b) => scores[b] - scores[a]);
}
