// The Play tab: the steps that someone has really taken.

import { byId, counted, fill, h, number } from '../dom';
import { Engine, ifRefused } from '../engine';
import { findingList } from '../findings';
import type { Position } from '../protocol';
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

function showPosition({ cases, seen, tiles, summary, answer, isOver }: Position): void {
  const { steps } = workspace.state;
  const step = ([asked, typed]: State['steps'][number], at: number) =>
    h(
      'li',
      {},
      ...(tiles && seen[at] ? [tileRow(asked, seen[at])] : [h('code', {}, asked), ' gave ', h('code', {}, typed)]),
      h('small', {}, ` (${number(cases[at + 1] ?? 0)} left)`),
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
  form.hidden = isOver;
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
function look(): void {
  fill(byId('outcomes'));
  const shown = (position: Position) => {
    fill(byId('play-trouble'));
    showPosition(position);
    showOutcomes(position);
  };
  const args = { steps: workspace.state.steps.flat(), question: question.value };
  engine.ask('position', args, workspace.project).then(shown, complain);
}

function choose(text: string): void {
  question.value = text;
  look();
}

/** Takes a step, if the library can read it. */
function take(seen: string): void {
  const steps = [...workspace.state.steps, [question.value.trim(), seen.trim()] as const];
  engine.ask('position', { steps: steps.flat(), question: '' }, workspace.project).then(() => goTo(steps), complain);
}

function goTo(steps: State['steps']): void {
  workspace.move({ steps });
  form.reset();
  refresh();
  byId('position').focus();
}

function refresh(): void {
  byId('play-moves').hidden = workspace.state.steps.length === 0;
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
  byId('step-back').onclick = () => goTo(workspace.state.steps.slice(0, -1));
  byId('restart').onclick = () => goTo([]);
  workspace.on('choose', (text, isPicked) => {
    if (isPicked || (question.value === '' && document.activeElement !== question)) choose(text);
  });
  const forget = () => {
    engine.cancel();
    form.reset();
    for (const id of ['position', 'outcomes', 'play-trouble']) fill(byId(id));
  };
  workspace.on('opened', forget);
  workspace.on('edited', forget);
  startAdvice();
  whenShown('play', refresh);
}
