// What the reader's actions do.

import { byId, fill, scrollFor } from './elements.js';
import { focusMember, makeTabStop, neighbour } from './groups.js';
import { children, data, faulty, lineage, steps } from './model.js';
import { drawCases, drawPanel, setUpPanel } from './panel.js';
import { casesMeant } from './spelling.js';
import { drawTree, fit, isOutline, listenToPointer, narrow, reveal, steadily, unfoldBelow, unfolded, zoom } from './tree.js';
import { address, answer, back, light, measure, moveTo, restart, restore, resume, returnTo, walk } from './walk.js';
import { decimal } from './words.js';

const [DOUBLE_CLICK, MOST_UNFOLDED] = [500, 3000];
const [caseField, numberField] = /** @type {HTMLInputElement[]} */ ([byId('case'), byId('number')]);
/** What is on the screen. */
let drawn = { here: 0, lit: walk.lit, isOutline: isOutline() };

/** The whole of a case's path is worth smaller print. */
function fitToRead() {
  if (walk.lit && !narrow.matches) fit(0.55, isOutline() ? 'whole' : 'width');
  else fit(isOutline() ? 1 : 0.8, 'width');
}

function refit() {
  drawn.isOutline = isOutline();
  drawTree();
  fitToRead();
  if (!narrow.matches) reveal();
}

function draw() {
  const { here, lit } = walk;
  const isNewCase = lit !== null && lit.hidden !== drawn.lit?.hidden;
  if (isNewCase) unfolded.clear();
  // In an outline the branches beside a case's path would push it out of view.
  if (!lit || !isOutline()) lineage(here).forEach((id) => unfolded.add(id));
  drawPanel(here > 0 && steps[here].parent === drawn.here);
  drawTree();
  if (isNewCase || isOutline() !== drawn.isOutline) fitToRead();
  if (lit?.hidden !== drawn.lit?.hidden) caseField.value = lit ? data.cases[lit.hidden] : '';
  const paths = lit ? [...lit.steps].filter((id) => children[id].length === 0).length : 0;
  fill(byId('found'), lit && (paths > 1 ? `The ${decimal(paths)} paths of ${data.cases[lit.hidden]} are lit.` : `The path of ${data.cases[lit.hidden]} is lit.`));
  document.querySelectorAll('.group').forEach((group) => makeTabStop(group.querySelector('.lit') ?? group.firstElementChild));
  drawn = { here, lit, isOutline: isOutline() };
}

/** @param {'pushState' | 'replaceState'} how */
function remember(how) {
  // A sandboxed frame has no address. The page around it can keep the walk, and give it back as the frame's name.
  if (parent !== window) parent.postMessage({ walk: address() }, '*');
  try {
    history[how](null, '', address());
  } catch {
    // Such a frame may not change the history.
  }
}

/** Draws the walk after a change in the panel, and keeps the question in view. */
function showInPanel() {
  draw();
  if (!narrow.matches) reveal();
  const [scroller, top] = narrow.matches ? [window, 0] : [byId('panel'), byId('panel').getBoundingClientRect().top];
  const start = byId('question').getBoundingClientRect().top - byId('moves').offsetHeight;
  scroller.scrollBy(0, scrollFor([start, start], [top, Infinity]));
}

/** The same after a change in the tree. */
function showInTree() {
  steadily(walk.here, draw);
  byId('panel').scrollTo(0, 0);
  reveal();
}

/** The same after a search, whose path starts at the top of the tree. */
function showFound() {
  draw();
  byId('panel').scrollTo(0, 0);
  if (narrow.matches) scrollBy(0, byId('whole').getBoundingClientRect().top);
  reveal();
}

/** @type {(show: () => void) => (change: () => void) => void} */
const acting = (show) => (change) => {
  const before = address();
  change();
  show();
  if (address() !== before) remember('pushState');
};
const [inPanel, inTree] = [showInPanel, showInTree].map(acting);

/**
 * The pressed button has been replaced, which would send the keyboard back to the top of the page.
 * @param {boolean} isTyping Otherwise a phone's keyboard is left shut.
 */
function focusOnChoice(isTyping) {
  const choice = isTyping && !byId('measure').hidden ? numberField : byId('outcomes').querySelector('[tabindex="0"]');
  /** @type {HTMLElement} */ (choice ?? byId('question')).focus({ preventScroll: true });
}

/** @param {number} id */
function toggleFold(id) {
  if (!unfolded.delete(id)) unfolded.add(id);
  steadily(id, drawTree);
}

/** @param {() => void} change To what is folded. */
function refold(change) {
  change();
  steadily(walk.here, drawTree);
  reveal();
}

/** @param {number} by */
function toSibling(by) {
  const siblings = walk.here === 0 ? [] : children[steps[walk.here].parent];
  moveTo(siblings[siblings.indexOf(walk.here) + by] ?? walk.here);
}

function findCase() {
  const meant = casesMeant(caseField.value);
  if (meant.length === 1) return acting(showFound)(() => light(meant[0]));
  const examples = (meant.length > 0 ? meant.slice(0, 3).map((hidden) => data.cases[hidden]) : data.cases.slice(0, 3)).join('; ');
  fill(byId('found'), `${meant.length > 0 ? `That could be ${decimal(meant.length)} cases` : 'No case has that name'}. Try: ${examples}`);
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  back: () => inPanel(back),
  restart: () => inPanel(restart),
  return: () => (inPanel(resume), focusOnChoice(false)),
  resume: () => (inTree(resume), steadily(walk.here, () => fit(1, 'width')), reveal()),
  sign: () => {
    numberField.value = `-${numberField.value.trim().replace('−', '-')}`.replace('--', '');
    numberField.focus();
  },
  fault: () => inPanel(() => moveTo(faulty.find((id) => id > walk.here) ?? faulty[0])),
  closer: () => zoom(1.25),
  further: () => zoom(0.8),
  fit: () => (fit(0, 'whole'), reveal()),
  unfold: () => refold(() => unfoldBelow(walk.here, MOST_UNFOLDED)),
  fold: () => refold(() => unfolded.clear()),
};

/** @type {Record<string, () => void>} */
const TREE_KEYS = {
  ArrowLeft: () => inTree(() => moveTo(steps[walk.here].parent)),
  ArrowRight: () => inTree(() => moveTo(children[walk.here].find((id) => walk.lit?.steps.has(id)) ?? children[walk.here][0] ?? walk.here)),
  ArrowUp: () => inTree(() => toSibling(-1)),
  ArrowDown: () => inTree(() => toSibling(1)),
  Home: () => inTree(() => moveTo(0)),
  Enter: () => toggleFold(walk.here),
  ' ': () => toggleFold(walk.here),
  '+': BUTTONS.closer,
  '=': BUTTONS.closer,
  '-': BUTTONS.further,
  0: BUTTONS.fit,
};

let lastClick = -Infinity;
document.addEventListener('click', (event) => {
  const target = /** @type {Element} */ (event.target).closest('button, [data-step], [data-toggle]');
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (target.id in BUTTONS) return BUTTONS[target.id]();
  // What the second half of a double click lands on was put there by the first.
  if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK) return;
  lastClick = event.timeStamp;
  const [action, text] = Object.entries(target.dataset)[0] ?? [];
  const number = Number(text);
  if (action === 'toggle') toggleFold(number);
  else if (target instanceof SVGElement) inTree(() => moveTo(number));
  else if (action === 'more') {
    const place = byId('cases').children.length - 1;
    drawCases(number);
    focusMember(byId('cases').children[place]);
  } else if (action) {
    inPanel(() => (action === 'case' ? light : action === 'answer' ? answer : returnTo)(number));
    focusOnChoice(event.detail === 0);
  }
});

document.addEventListener('keydown', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLInputElement) return;
  const next = target.matches('.group > *') ? neighbour(target, event.key) : null;
  if (target === byId('tree') && event.key in TREE_KEYS) TREE_KEYS[event.key]();
  else if (next) focusMember(next);
  else if (event.key === 'Backspace' && target.closest('#panel')) {
    inPanel(back);
    focusOnChoice(false);
  } else return;
  event.preventDefault();
});

/**
 * A sandboxed frame submits no form, so a field has a button and the Enter key instead.
 * @type {(field: HTMLElement, button: string, action: () => void) => void}
 */
function onEntry(field, button, action) {
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    action();
  });
  byId(button).addEventListener('click', action);
}

onEntry(caseField, 'show', findCase);
onEntry(numberField, 'enter', () => {
  const refusal = measure(numberField.value);
  if (refusal) return void fill(byId('refusal'), refusal);
  showInPanel();
  remember('pushState');
  focusOnChoice(true);
});
caseField.addEventListener('input', () => fill(byId('names'), casesMeant(caseField.value).slice(0, 12).map((hidden) => new Option(data.cases[hidden]))));
addEventListener('popstate', () => (restore(location.hash), showInPanel()));
let width = innerWidth;
// A phone changes the height as its toolbars come and go, which is no reason to redraw.
addEventListener('resize', () => width !== (width = innerWidth) && refit());
listenToPointer();

setUpPanel();
caseField.placeholder = data.cases.length > 0 ? `A case, such as ${data.cases[0]}` : '';
const given = [location.hash, window.name].find((text) => text.startsWith('#walk'));
if (given) restore(given);
else if (data.lit !== null) light(data.lit);
drawn.here = walk.here;
draw();
if (data.depth !== null) unfoldBelow(0, Infinity, data.depth);
else if (!walk.lit) unfoldBelow(0, isOutline() ? 12 : 40);
refit();
if (walk.lit) remember('replaceState');
