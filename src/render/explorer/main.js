// The panel, and what the user's actions do.

import { drawBoard, drawOutcome } from './boards.js';
import { SIGNS, byId, casesAt, children, data, endOf, faults, html, lineage } from './model.js';
import { drawTree, fit, listen, reveal, unfoldBelow, unfolded, zoom } from './tree.js';

const MOST_CASES = 60;
const field = /** @type {HTMLInputElement} */ (byId('case'));
/** The step in hand, and the end of the highlighted path, which lies at or below it. */
let [current, goal] = [0, 0];

/**
 * @param {() => void} action
 * @param {...(Node | string)} content
 */
function button(action, ...content) {
  const element = html('button', '', ...content);
  element.addEventListener('click', action);
  return element;
}

/** @param {number} id */
function go(id) {
  const focusWasInPanel = document.activeElement?.closest('#outcomes, #trail, #cases');
  [current, goal] = [id, lineage(goal).includes(id) ? goal : id];
  lineage(id).forEach((step) => unfolded.add(step));
  show();
  reveal(id);
  // The pressed button has just been replaced, which would send the keyboard back to the top of the page.
  if (focusWasInPanel) (byId('outcomes').querySelector('button') ?? byId('back')).focus({ preventScroll: true });
}

/** @param {number} id */
function toggle(id) {
  if (!unfolded.delete(id)) unfolded.add(id);
  else if (lineage(current).includes(id)) current = id;
  show();
}

function show() {
  const [step, lit] = [data.steps[current], new Set(lineage(goal))];
  const verb = data.verb === 'ask' ? '' : `${data.verb[0].toUpperCase()}${data.verb.slice(1)} `;
  byId('step').textContent = SIGNS[step.look] + (step.asks ? verb + step.text + (verb || step.text.endsWith('?') ? '' : '?') : step.text);
  byId('step').className = step.look;
  const [taken, count] = [lineage(current).length - 1, step.end - step.start];
  const hit = step.asks && step.solved > 0 ? (count > 1 ? '; it may hit' : '; it hits') : '';
  byId('status').textContent = (step.asks ? `Step ${taken + 1}${hit}` : `After ${taken} ${taken === 1 ? 'step' : 'steps'}`) + (step.detail ? ` (${step.detail})` : '');
  byId('board').replaceChildren(...(count > 0 ? drawBoard(current) : []));
  byId('trail').replaceChildren(
    ...lineage(current).slice(1).map((id) => {
      const { parent } = data.steps[id];
      return button(() => go(parent), `${data.steps[parent].text}: `, ...drawOutcome(id));
    }),
  );
  byId('outcomes').replaceChildren(
    ...children[current].map((id) => {
      const { outcome, start, end } = data.steps[id];
      const choice = button(() => go(id), ...drawOutcome(id), html('small', '', String(end - start)));
      choice.setAttribute('aria-label', `${outcome}, ${end - start} left`);
      choice.classList.toggle('lit', lit.has(id));
      return choice;
    }),
  );
  const names = casesAt(current).slice(0, 5000).sort(new Intl.Collator('en', { numeric: true }).compare).slice(0, MOST_CASES);
  byId('left').textContent = `Still possible: ${count.toLocaleString('en')}`;
  byId('cases').replaceChildren(
    ...names.map((name) => button(() => find(name), name)),
    count > names.length ? html('small', '', `and ${(count - names.length).toLocaleString('en')} more`) : '',
  );
  const number = faults.indexOf(current) + 1;
  byId('fault').textContent = `✗ Next fault (${number > 0 ? `${number} of ` : ''}${faults.length})`;
  byId('back').toggleAttribute('disabled', current === 0);
  drawTree(current, lit);
}

/** @param {string} name */
const squeezed = (name) => name.normalize().toLowerCase().replace(/[()]/g, '').trim().split(/[\s,]+/).join(' ');
/** @param {string} text */
const matching = (text) => {
  const start = squeezed(text);
  return data.cases.filter((name) => squeezed(name).startsWith(start) || squeezed(name).replace(/ (?=\D)/, '').startsWith(start));
};

/** @param {string} text */
function find(text) {
  const candidates = data.cases.includes(text) ? [text] : matching(text);
  const name = candidates.length === 1 ? candidates[0] : candidates.find((name) => squeezed(name) === squeezed(text));
  if (name === undefined) {
    const examples = (candidates.length ? candidates : data.cases).slice(0, 3).join('; ');
    byId('found').textContent = `${candidates.length ? 'Several cases start so' : 'No case has that name'}. Try: ${examples}`;
    return;
  }
  field.value = name;
  goal = endOf(data.cases.indexOf(name));
  byId('found').textContent = `The path of ${name} is lit.`;
  go(goal);
}

/** @param {number} by */
function sibling(by) {
  const siblings = current === 0 ? [] : children[data.steps[current].parent];
  current = siblings[siblings.indexOf(current) + by] ?? current;
  goal = current;
  show();
  reveal(current);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => go(data.steps[current].parent),
  ArrowRight: () => go(children[current].find((id) => lineage(goal).includes(id)) ?? children[current][0] ?? current),
  ArrowUp: () => sibling(-1),
  ArrowDown: () => sibling(1),
  Home: () => go((goal = 0)),
  Enter: () => toggle(current),
  ' ': () => toggle(current),
  '+': () => zoom(1.25),
  '=': () => zoom(1.25),
  '-': () => zoom(0.8),
  0: () => fit(),
};

/** @type {Record<string, () => void>} */
const BUTTONS = {
  back: KEYS.ArrowLeft,
  restart: KEYS.Home,
  closer: KEYS['+'],
  further: KEYS['-'],
  fit: KEYS[0],
  fault: () => go(faults[(faults.indexOf(current) + 1) % faults.length]),
  unfold: () => {
    unfoldBelow(current, 3000);
    show();
  },
  fold: () => {
    unfolded.clear();
    go(current);
  },
};

Object.entries(BUTTONS).forEach(([id, action]) => byId(id).addEventListener('click', action));
byId('tree').addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId('find').addEventListener('submit', (event) => {
  event.preventDefault();
  find(field.value);
});
field.addEventListener('input', () => byId('names').replaceChildren(...matching(field.value).slice(0, 12).map((name) => new Option(name))));
listen((target) => {
  const [node, switcher] = [target.closest('[data-step]'), target.closest('[data-toggle]')];
  if (node) go(Number(node.getAttribute('data-step')));
  if (switcher) toggle(Number(switcher.getAttribute('data-toggle')));
});

const tallest = data.histogram.reduce((most, [, count]) => Math.max(most, count), 1);
for (const [steps, count] of data.histogram) {
  const bar = html('span', 'bar');
  bar.style.width = `${(100 * count) / tallest}%`;
  byId('histogram').append(html('span', '', String(steps)), bar, html('span', '', count.toLocaleString('en')));
}
byId('spread').textContent = `Cases solved in so many ${data.unit}`;
byId('caption').textContent = data.caption.join('\n');
byId('fault').hidden = faults.length === 0;
field.placeholder = data.cases[0] ?? '';
if (data.depth === null) unfoldBelow(0, 40);
else data.steps.forEach((_, id) => lineage(id).length <= Number(data.depth) && unfolded.add(id));
show();
fit(0.75);
if (data.case !== null) find(data.case);
