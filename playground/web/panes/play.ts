// The Play tab: the steps that someone has really taken.

import { button, byId, counted, fill, h, number } from '../dom';
import { Engine, ifRefused } from '../engine';
import { findingList } from '../findings';
import type { Finding, Position } from '../protocol';
import { whenShown } from '../tabs';
import { type State, workspace } from '../workspace';
import { advise, startAdvice } from './advice';
import { tileButtons, tileRow } from './tiles';

/** Where there are more, typing one is quicker than finding it. */
const MOST_OUTCOMES = 30;
const OTHER_WORDS = 'For a game with other words, Open its list of answers, together with any list of allowed guesses.';

const [engine, form] = [new Engine(), byId<HTMLFormElement>('play-form')];
const [question, outcome] = [byId<HTMLInputElement>('question'), byId<HTMLInputElement>('outcome')];
const complain = ifRefused((findings) => fill(byId('play-trouble'), findingList(findings)));

/** The number of the step that is being corrected, if one is. */
let correcting: number | undefined;
/** The steps as they were before some were dropped, for as long as no other is taken. */
let dropped: State['steps'] | undefined;
/** The question that the advice put in the form. */
let advised = '';

function showPosition({ cases, seen, tiles, summary, answer, isOver }: Position): void {
  const { steps } = workspace.state;
  const step = ([asked, typed]: State['steps'][number], at: number) =>
    h(
      'li',
      { ariaCurrent: String(at === correcting) },
      ...(tiles && seen[at] ? [tileRow(asked, seen[at])] : [h('code', {}, asked), ' gave ', h('code', {}, typed)]),
      h('small', {}, ` (${number(cases[at + 1] ?? 0)} left) `),
      Object.assign(
        button('Correct', () => correct(at), 'link'),
        { ariaLabel: `Correct step ${at + 1}` },
      ),
    );
  const left = cases.at(-1) ?? 0;
  const heading =
    answer === null
      ? h('h2', { className: left ? '' : 'bad' }, left ? `${counted(left, 'case')} possible` : 'No case fits')
      : h('h2', { className: 'good' }, `The answer is ${answer}`);
  fill(
    byId('position'),
    h('ol', {}, ...steps.map(step)),
    heading,
    h('p', { className: 'note' }, summary !== answer && summary),
    tiles !== null && steps.length === 0 && h('p', { className: 'note' }, OTHER_WORDS),
  );
  form.hidden = isOver && correcting === undefined;
}

function showOutcomes({ outcomes, isMeasured, tiles }: Position): void {
  outcome.placeholder = isMeasured ? 'The number' : outcomes[0] ? `Such as ${outcomes[0][0]}` : '';
  if (tiles && outcomes.length > 0)
    return void fill(byId('outcomes'), ...tileButtons(question.value.trim(), outcome, take));
  // What the second half of a double click lands on was put there by the first.
  const offer = ([name, cases]: [string, number]) =>
    h(
      'button',
      { type: 'button', onclick: ({ detail }) => detail < 2 && take(name) },
      name,
      h('small', {}, ` (${number(cases)} left)`),
    );
  const isShort = outcomes.length <= MOST_OUTCOMES && (outcomes.length > 1 || !isMeasured);
  fill(byId('outcomes'), ...(isShort ? outcomes.map(offer) : []));
}

/** Shows the position, and the outcomes that the question in the box could have. */
function look(trouble?: Finding[]): void {
  fill(byId('outcomes'));
  const shown = (position: Position) => {
    fill(byId('play-trouble'), trouble && findingList(trouble));
    if (correcting === undefined) showPosition(position);
    showOutcomes(position);
  };
  const args = { steps: workspace.state.steps.slice(0, correcting).flat(), question: question.value };
  engine.ask('position', args, workspace.project).then(shown, complain);
}

/** Puts a step back in the form. */
function replay([asked, seen]: State['steps'][number]): void {
  [question.value, outcome.value] = [asked, seen];
}

function correct(at: number): void {
  correcting = at;
  replay(workspace.state.steps[at] ?? ['', '']);
  byId('position')
    .querySelectorAll('li')
    .forEach((item, own) => (item.ariaCurrent = String(own === at)));
  form.hidden = false;
  showMoves();
  look();
  outcome.focus();
}

function choose(text: string): void {
  question.value = text;
  look();
}

/** Takes a step, if the library can read it. The steps after a corrected one stay, as far as they can still be taken. */
function take(seen: string): void {
  const { steps } = workspace.state;
  const at = correcting ?? steps.length;
  const all = [...steps.slice(0, at), [question.value.trim(), seen.trim()] as const, ...steps.slice(at + 1)];
  const attempt = (length: number): void => {
    const kept = all.slice(0, length);
    // Typing may have cut short the last look, so a refused step looks again.
    const fail = ifRefused((findings) => (length > at + 1 ? attempt(length - 1) : look(findings)));
    const taken = () => goTo(kept, length < all.length ? steps : undefined);
    engine.ask('position', { steps: kept.flat(), question: '' }, workspace.project).then(taken, fail);
  };
  attempt(all.length);
}

function goTo(steps: State['steps'], before?: State['steps'], typed?: State['steps'][number]): void {
  [correcting, dropped] = [undefined, before];
  workspace.move({ steps });
  form.reset();
  if (typed) replay(typed);
  refresh();
  byId('position').focus();
}

function showMoves(): void {
  const isCorrecting = correcting !== undefined;
  byId('step-back').hidden = byId('restart').hidden = isCorrecting || workspace.state.steps.length === 0;
  byId('bring-back').hidden = isCorrecting || !dropped;
  byId('cancel-step').hidden = !isCorrecting;
  byId('add-step').textContent = isCorrecting ? 'Correct' : 'Add';
}

function refresh(): void {
  showMoves();
  look();
  advise();
}

export function startPlay(): void {
  let typing: ReturnType<typeof setTimeout> | undefined;
  question.oninput = () => {
    // These outcomes are those of another question.
    engine.cancel();
    fill(byId('outcomes'));
    clearTimeout(typing);
    typing = setTimeout(look, 400);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(typing);
    take(outcome.value);
  };
  byId('step-back').onclick = () => goTo(workspace.state.steps.slice(0, -1), undefined, workspace.state.steps.at(-1));
  byId('restart').onclick = () => goTo([], workspace.state.steps);
  byId('bring-back').onclick = () => goTo(dropped ?? []);
  byId('cancel-step').onclick = () => goTo(workspace.state.steps);
  workspace.on('choose', (text, isPicked) => {
    if (isPicked || (question.value === '' && document.activeElement !== question)) choose((advised = text));
  });
  const forget = (keepsTyping: boolean) => {
    engine.cancel();
    const isTyped = correcting === undefined && (question.value !== advised || outcome.value !== '');
    if (!keepsTyping || !isTyped) form.reset();
    if (!keepsTyping) dropped = undefined;
    correcting = undefined;
    for (const id of ['position', 'outcomes', 'play-trouble']) fill(byId(id));
  };
  workspace.on('opened', () => forget(false));
  workspace.on('edited', () => forget(true));
  startAdvice();
  whenShown('play', refresh);
}
