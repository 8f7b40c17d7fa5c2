// The page: what has been seen, what to look at next, and what is left.

import { byId, fill, html } from '../explorer/elements.js';
import { best, matches, sums } from './model.js';

/** @type {import('./model.js').Matrix} */
const matrix = JSON.parse(byId('data').textContent ?? '');
/** @type {Map<number, import('./model.js').Sighting>} */
const sightings = new Map();
/** The characters that cannot be seen on this specimen. @type {Set<number>} */
const skipped = new Set();
const finder = /** @type {HTMLInputElement} */ (byId('find'));
const [SUGGESTED, NEAREST, MOST_LISTED] = [3, 5, 200];

/** @param {string} id @param {string} words @param {() => void} act */
function control(id, words, act) {
  const element = Object.assign(html('button', '', words), { id });
  element.addEventListener('click', () => {
    act();
    show(id);
  });
  return element;
}

/** Several states may be chosen, by one who is not sure which it is. @param {number} number */
function choices(number) {
  const chosen = /** @type {number[]} */ (sightings.get(number) ?? []);
  return matrix.characters[number].states.map((words, state) => {
    const others = chosen.filter((other) => other !== state);
    const next = chosen.includes(state) ? others : [...chosen, state];
    const element = control(`s${number}-${state}`, words, () => (next.length > 0 ? sightings.set(number, next) : sightings.delete(number)));
    element.setAttribute('aria-pressed', String(chosen.includes(state)));
    return element;
  });
}

/** @param {number} number */
function measure(number) {
  const { name, unit } = matrix.characters[number];
  const value = String(sightings.get(number) ?? '');
  const input = Object.assign(document.createElement('input'), { id: `m${number}`, inputMode: 'decimal', value });
  const refusal = Object.assign(html('p', ''), { role: 'alert' });
  input.setAttribute('aria-label', name);
  const enter = () => {
    const text = input.value.trim().replace('−', '-');
    // `1,200` may be either of two numbers.
    if (text !== '' && (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(text) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))) {
      fill(refusal, 'Write one number, such as 4.5 or 1200.');
      return;
    }
    if (text === '') sightings.delete(number);
    else sightings.set(number, Number(text.replace(',', '.')));
    show(input.id);
  };
  input.addEventListener('keydown', (event) => event.key === 'Enter' && enter());
  const button = html('button', '', 'Enter');
  button.addEventListener('click', enter);
  return [input, unit, button, refusal];
}

/** @param {number} number @param {boolean} isSuggested */
function card(number, isSuggested = false) {
  const { name, states } = matrix.characters[number];
  const aside = sightings.has(number)
    ? control(`x${number}`, 'Forget', () => sightings.delete(number))
    : isSuggested
      ? control(`x${number}`, 'Cannot see', () => skipped.add(number))
      : null;
  aside?.classList.add('aside');
  return html('fieldset', '', html('legend', '', name), states.length > 0 ? choices(number) : measure(number), aside);
}

/** @param {number} share */
function percent(share) {
  return share < 0.005 ? 'under 1%' : share > 0.995 && share < 1 ? 'over 99%' : `${Math.round(100 * share)}%`;
}

/** @type {(count: number, things: string) => HTMLElement | null} */
const more = (count, things) => (count > MOST_LISTED ? html('p', '', `And ${count - MOST_LISTED} more ${things}.`) : null);

/** @param {import('./model.js').Match[]} all The best first. */
function showResults(all) {
  const nameOf = (/** @type {{row: number}} */ { row }) => matrix.taxa[row][0];
  const left = [...sums(all.filter((match) => match.misfits.length === 0).map((match) => [nameOf(match), match.weight]))];
  const whole = left.reduce((sum, [, weight]) => sum + weight, 0);
  const verdict = ['Nothing fits', `Only ${left[0]?.[0]} fits`][left.length] ?? `${left.length} are left`;
  [byId('verdict'), byId('status')].forEach((element) => fill(element, verdict));
  const listed = left.sort((a, b) => b[1] - a[1]).slice(0, MOST_LISTED);
  fill(byId('left'), listed.map(([name, weight]) => html('li', '', html('i', '', name), percent(weight / whole))), more(left.length, 'taxa'));

  // One character may have been misjudged, also where one taxon fits.
  const named = new Set(left.map(([name]) => name));
  const nearest = left.length > 1 ? [] : all.filter((match) => !named.has(nameOf(match)) && named.add(nameOf(match))).slice(0, NEAREST);
  const misfit = (/** @type {import('./model.js').Match} */ match) => {
    const names = match.misfits.map((number) => matrix.characters[number].name);
    return html('li', '', html('i', '', nameOf(match)), html('p', '', `Differs in: ${names.join('; ')}`));
  };
  fill(byId('nearest'), nearest.map(misfit));
  byId('nearest-part').hidden = nearest.length === 0;
}

/** @param {string} [focused] The id of the control that was used. */
function show(focused) {
  const all = matches(matrix, sightings);
  const leading = all.filter((match) => match.misfits.length === all[0].misfits.length);
  const suggested = best(matrix, leading, sightings).filter((number) => !skipped.has(number)).slice(0, SUGGESTED);
  fill(byId('seen'), [...sightings.keys()].map((number) => card(number)));
  fill(byId('best'), suggested.map((number) => card(number, true)));
  [byId('seen-part').hidden, byId('best-part').hidden] = [sightings.size === 0, suggested.length === 0];

  const isExcluded = (/** @type {[number, number[]]} */ [number, states]) => {
    const seen = sightings.get(number);
    return Array.isArray(seen) && seen.every((state) => states.includes(state));
  };
  const others = [...matrix.characters.keys()].filter((number) => {
    const { name, states, controls } = matrix.characters[number];
    const isSought = [name, ...states].join(' ').toLowerCase().includes(finder.value.trim().toLowerCase());
    return isSought && !sightings.has(number) && !suggested.includes(number) && !controls.some(isExcluded);
  });
  fill(byId('others'), others.slice(0, MOST_LISTED).map((number) => card(number)), more(others.length, 'characters, which the search finds'));
  showResults(all);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

finder.addEventListener('input', () => show());
byId('restart').addEventListener('click', () => {
  [sightings, skipped].forEach((kept) => kept.clear());
  finder.value = '';
  show();
});
show();
// In a frame that has no address, the link would lead to the outer page.
byId('status').onclick = (event) => (event.preventDefault(), byId('results').scrollIntoView());
