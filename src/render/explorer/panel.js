// The panel: the question in hand, its outcomes, the way so far and the cases left.

import { painter } from './boards/index.js';
import { bar, button, byId, fill, html } from './elements.js';
import { canBeNegative, casesOf, children, data, expected, faulty, greatest, lineage, steps } from './model.js';
import { casesLeft, isSupposed, measurements, numberFor, walk } from './walk.js';
import { SIGNS, capitalised, counted, decimal, heading, percentage } from './words.js';

const [CASES_AT_FIRST, FAILING_NAMED, MOST_BARS, GHOSTS] = [24, 6, 16, 50];
const LIES = ['lie', 'lies'];

/** @type {(id: string, rows: HTMLElement[]) => unknown} */
const fillSection = (id, rows) => fill(byId(id), rows).closest('section')?.toggleAttribute('hidden', rows.length === 0);
/** @param {number} id */
const drawOutcome = (id) => html('span', 'outcome', painter.outcome?.(id) ?? steps[id].outcome);
/** @param {number} id */
const lieTag = (id) => (walk.lit && steps[id].liars?.includes(walk.lit.hidden) ? html('span', 'tag', 'a lie') : null);

/** @param {{chance: number}[]} cases */
const jointChance = (cases) => cases.reduce((sum, { chance }) => sum + chance, 0);

/**
 * Beside an answer, what its rows give for the readings on the way.
 * @param {number} id
 */
function drawExpected(id) {
  const gauges = [...new Set(lineage(id).flatMap((step) => steps[step].asks?.gauge?.name ?? []))];
  if (gauges.length === 0) return null;
  return casesLeft(id).slice(0, FAILING_NAMED).map(({ hidden }) =>
    html('p', 'expected', `Expected for ${data.cases[hidden]}: ${gauges.map((gauge) => `${gauge} ${expected(gauge, hidden)[0]}`).join(', ')}`));
}

/** @param {number} id */
function progress(id) {
  const { look, taken, start, end, asks } = steps[id];
  if (start === end) return 'The puzzle has no case';
  if (look === 'question') return `${capitalised(data.nouns[0])} ${taken}${data.limit === null ? '' : `, with a limit of ${data.limit}`}`;
  if (look === 'solved') return `${isSupposed(id) ? 'Would be solved' : 'Solved'} in ${counted(taken, data.nouns)}`;
  return asks ? `Fails at ${data.nouns[0]} ${taken}` : `Fails after ${counted(taken, data.nouns)}`;
}

/** @param {number} id */
function drawQuestion(id) {
  const { look, asks, notes = [], spent, together } = steps[id];
  const [cost, earlier] = [asks?.cost ?? 0, asks?.gauge && measurements(asks.gauge.name, id).at(-1)];
  const isForeseen = look === 'solved' && isSupposed(id);
  const costs = look === 'question' ? `This costs ${decimal(cost)}; ${decimal(spent ?? 0)} so far` : `Cost ${decimal((spent ?? 0) + cost)} in all`;
  return [
    html('p', 'status', html('span', '', progress(id)), spent === undefined ? null : html('span', 'cost', costs)),
    (asks?.setups ?? []).map((setup) => html('p', 'setup', html('b', '', 'First: '), setup)),
    html('h2', `${isForeseen ? '' : look} ${heading(id).length > 50 ? 'long' : ''}`, (isForeseen ? 'Would end at: ' : SIGNS[look]) + heading(id)),
    earlier ? html('p', 'note', `Measured before: ${steps[earlier].outcome}`) : null,
    steps[id].look === 'solved' ? drawExpected(id) : null,
    together ? html('p', 'note', 'No test tells these apart.') : null,
    notes.map((note) => html('p', 'note', note)),
  ];
}

/** @type {(id: number, cases: {chance: number}[], whole: number) => HTMLElement} */
function drawChoice(id, cases, whole) {
  const { outcome, bearing, hits } = steps[id];
  const left = (hits ? 'a hit' : counted(cases.length)) + (whole ? ` · ${percentage(jointChance(cases) / whole)}` : '');
  const choice = button('answer', id, drawOutcome(id), html('small', '', left, lieTag(id)));
  choice.setAttribute('aria-label', `${outcome}, ${left}${lieTag(id) ? ', a lie' : ''}`);
  choice.classList.toggle('hit', hits ?? false);
  choice.classList.toggle('lit', walk.lit?.steps.has(id) ?? false);
  // An outcome that points somewhere always has the same place.
  if (bearing) choice.style.gridArea = `${2 - bearing[1]} / ${2 + bearing[0]}`;
  return choice;
}

/** @param {string} message A finding's own sentence, in which terms stand between backticks. */
function drawSentence(message) {
  const parts = `${capitalised(message)}.`.split('`');
  return parts.length % 2 === 0 ? parts.join('`') : parts.map((part, isTerm) => (isTerm % 2 ? html('code', '', part) : part));
}

/** @param {import('./model.js').Fault} fault */
function drawFault(fault) {
  const [cases, finding] = [casesOf(fault), fault.finding === null ? null : data.findings[fault.finding]];
  const named = cases.slice(0, FAILING_NAMED).map((hidden) => html('code', '', data.cases[hidden]));
  const more = cases.length > named.length ? ` and ${decimal(cases.length - named.length)} more` : '';
  /** @type {(term: string, ...content: import('./elements.js').Content[]) => HTMLElement[]} */
  const entry = (term, ...content) => [html('dt', '', term), html('dd', '', content)];
  return html('dl', 'finding',
    entry('Fails for', named.map((name, index) => [index ? ', ' : '', name]), more),
    entry('Why', drawSentence(finding?.message ?? `${fault.words ?? 'unfinished'}; \`oddball check\` says more`)),
    finding?.hints.map((hint) => entry('Fix', drawSentence(hint))) ?? null,
    finding?.line ? entry('Where', `Line ${finding.line} `, html('small', '', finding.code), finding.others.map(([line, label]) => html('div', '', `Line ${line}: ${label}`))) : null);
}

/** The questions asked, and those that a fixed plan will ask. */
function drawTrail() {
  const rows = lineage(walk.here).slice(1).map((id) => {
    const { parent } = steps[id];
    const number = numberFor(parent);
    const shown = number === undefined ? drawOutcome(id) : html('span', 'outcome', `${number} ${steps[parent].asks?.gauge?.unit}`);
    const { taken, text, asks } = steps[parent];
    const cost = asks?.cost === undefined ? null : html('span', 'cost', `cost ${decimal(asks.cost)}`);
    const row = button('step', parent, html('small', '', String(taken)), html('span', 'asked', text, cost), lieTag(id), shown);
    row.classList.toggle('supposed', isSupposed(id));
    row.setAttribute('aria-label', `Back to ${steps[parent].text}: ${steps[id].outcome}${lieTag(id) ? ', a lie' : ''}`);
    return row;
  });
  const ahead = [];
  /** @param {number} id */
  const next = (id) => children[id].find((child) => steps[child].planned && steps[child].asks);
  for (let id = next(walk.here); id !== undefined; id = next(id)) {
    ahead.push(html('div', '', html('small', '', String(steps[id].taken)), steps[id].text));
  }
  fillSection('trail', rows);
  fillSection('plan', ahead);
}

/** The likeliest first, or those that have needed the fewest lies. */
export function drawCases(most = CASES_AT_FIRST) {
  const left = casesLeft(walk.here);
  const [whole, told] = [jointChance(left), new Map()];
  for (const id of lineage(walk.here)) steps[id].liars?.forEach((hidden) => told.set(hidden, (told.get(hidden) ?? 0) + 1));
  const cases = left.map(({ hidden, chance }) => ({ hidden, lies: told.get(hidden) ?? 0, chance: whole ? chance / whole : 0 }));
  cases.sort((a, b) => b.chance - a.chance || a.lies - b.lies || a.hidden - b.hidden);
  const chips = cases.slice(0, most).map(({ hidden, lies, chance }) => {
    const chip = button('case', hidden, html('span', '', data.cases[hidden]), lies ? html('span', 'tag', `if ${counted(lies, LIES)}`) : null,
      whole ? [html('small', '', percentage(chance)), bar(chance)] : null);
    chip.classList.toggle('lit', hidden === walk.lit?.hidden);
    return chip;
  });
  const more = cases.length > most ? button('more', 10 * most, `and ${decimal(cases.length - most)} more…`) : null;
  fill(byId('cases'), chips, more).className = whole ? 'group ranked' : 'group';
  fill(byId('left'), `Still possible: ${decimal(cases.length)}`, data.lies ? `, with up to ${counted(data.lies, LIES)}` : '');
}

/** @param {boolean} isNew Whether the outcome that leads here has just been given. */
export function drawPanel(isNew) {
  const [id, { asks, faults = [] }] = [walk.here, steps[walk.here]];
  fill(byId('question'), drawQuestion(id));
  fill(byId('board'), painter.draw?.(id, isNew) ?? null);

  byId('supposing').hidden = !isSupposed(id);
  fill(byId('supposition'), html('b', '', walk.lit ? `Suppose it is ${data.cases[walk.lit.hidden]}. ` : 'A look ahead. '), 'The dashed steps below are not yours.');

  const gauge = asks?.gauge?.name ?? '';
  byId('measure').hidden = !asks?.gauge;
  byId('sign').hidden = !canBeNegative(gauge);
  /** @type {HTMLInputElement} */ (byId('number')).value = numberFor(id) ?? walk.typed.get(gauge) ?? '';
  fill(byId('unit'), asks?.gauge?.unit ?? '');
  fill(byId('refusal'), '');

  const left = casesLeft(id, asks?.gauge?.name);
  const choices = children[id].map((child) => ({ child, cases: casesLeft(child, asks?.gauge?.name) })).filter(({ cases }) => cases.length > 0);
  const whole = jointChance(left);
  const outcomes = fill(byId('outcomes'), choices.map(({ child, cases }) => drawChoice(child, cases, whole)));
  const longest = steps[greatest(children[id], (child) => steps[child].outcome.length)].outcome.length;
  outcomes.className = `group ${steps[children[id][0]]?.bearing ? 'compass' : longest > 24 ? 'wordy' : longest > 9 ? 'wide' : ''}`;
  const arrivals = choices.reduce((sum, { cases }) => sum + cases.length, 0);
  byId('overlap').hidden = arrivals <= left.length || data.lies > 0;
  fill(byId('faults'), faults.map(drawFault));
  drawTrail();
  drawCases();

  const place = faulty.indexOf(id) + 1;
  fill(byId('fault'), place > 0 ? `✗ ${decimal(place)} of ${decimal(faulty.length)}` : `✗ ${counted(faulty.length, ['fault', 'faults'])}`, ' ›');
  for (const name of ['back', 'restart']) byId(name).setAttribute('aria-disabled', String(id === 0));
}

/** Where there are many rows, neighbours share a bar, but never across the limit. */
function drawHistogram() {
  const span = Math.ceil(data.histogram.length / MOST_BARS);
  /** @type {{first: number, last: number, count: number, isLate: boolean}[]} */
  const rows = [];
  data.histogram.forEach(([taken, count], index) => {
    const [row, isLate] = [rows[rows.length - 1], taken > (data.limit ?? taken)];
    if (index % span > 0 && row.isLate === isLate) Object.assign(row, { last: taken, count: row.count + count });
    else rows.push({ first: taken, last: taken, count, isLate });
  });
  const tallest = Math.max(...rows.map(({ count }) => count));
  fill(byId('spread'), `Cases solved in so many ${data.nouns[1]}`);
  fillSection('histogram', rows.map(({ first, last, count, isLate }) =>
    html('div', isLate ? 'late' : '', html('span', '', first < last ? `${first}–${last}` : `${first}`), bar(count / tallest), html('span', '', decimal(count)))));
}

/** Draws what never changes. */
export function setUpPanel() {
  document.body.className = `on-${data.board.kind}`;
  fill(byId('puzzle'), data.caption.slice(0, -1).map(capitalised).join(' '));
  fill(byId('verdict'), SIGNS[data.proved ? 'solved' : 'fault'], data.caption.at(-1) ?? '').className = data.proved ? 'solved' : 'fault';
  byId('fault').hidden = faulty.length === 0;
  drawHistogram();

  // Unseen copies of the wordiest questions and the tallest board keep their room, so that the outcomes stay put.
  const lengths = steps.map(({ text, notes = [], asks }) => [text, ...notes, ...(asks?.setups ?? [])].reduce((sum, line) => sum + 50 + line.length, 0));
  const wordiest = [...steps.keys()].filter((id) => children[id].length > 0).sort((a, b) => lengths[b] - lengths[a]);
  byId('question').after(...wordiest.slice(0, GHOSTS).map((id) => html('div', 'ghost', drawQuestion(id))));
  byId('board').after(html('div', 'ghost', painter.draw?.(painter.tallest ?? 0, false) ?? null));
}
