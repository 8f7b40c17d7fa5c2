// The Play tab: the steps that someone has really taken, and the best questions after them.

import { button, byId, capital, type Child, counted, fill, h, number } from '../dom';
import { Engine, ifRefused } from '../engine';
import { findingList, prose } from '../findings';
import type { Advice, Choice, Objective, Position, Reviewed } from '../protocol';
import { whenShown } from '../tabs';
import { type State, workspace } from '../workspace';
import { Job } from './job';

const RANKED = 5;
/** Where there are more, typing one is quicker than finding it. */
const MOST_OUTCOMES = 30;

const [job, engine] = [new Job('play'), new Engine()];
const [question, outcome] = [byId<HTMLInputElement>('question'), byId<HTMLInputElement>('outcome')];
const complain = ifRefused((findings) => fill(byId('play-trouble'), findingList(findings)));

function showPosition({ cases, summary, answer, isOver }: Position): void {
  const { steps } = workspace.state;
  const step = ([asked, seen]: State['steps'][number], at: number) =>
    h(
      'li',
      {},
      h('code', {}, asked),
      ' gave ',
      h('code', {}, seen),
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
  );
  byId('play-form').hidden = isOver;
}

function showOutcomes({ outcomes, isMeasured }: Position): void {
  const offer = ([name, cases]: [string, number]) =>
    h('button', { type: 'button', onclick: () => take(name) }, name, h('small', {}, ` (${number(cases)} left)`));
  const isShort = outcomes.length <= MOST_OUTCOMES && (outcomes.length > 1 || !isMeasured);
  fill(byId('outcomes'), ...(isShort ? outcomes.map(offer) : []));
  outcome.placeholder = isMeasured ? 'The number' : outcomes[0] ? `Such as ${outcomes[0][0]}` : '';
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
  refresh();
  byId('position').focus();
}

const table = (head: string[], rows: Child[][]) =>
  h(
    'table',
    {},
    h('tr', {}, ...head.map((cell) => h('th', {}, cell))),
    ...rows.map((row) => h('tr', {}, ...row.map((cell) => h('td', {}, cell)))),
  );

function ranking(choices: Choice[]): HTMLElement {
  const figure = (value?: number | null) => (typeof value === 'number' ? number(value) : '–');
  const hasCosts = choices[0]?.worst_cost !== undefined;
  const row = ({ question, prompt, setups = [], worst, mean, worst_cost, mean_cost, within_limit }: Choice) => {
    const words = [...setups.map((setup) => `First: ${setup}.`), prompt, !within_limit && 'May pass the limit.'];
    const asked = h(
      'div',
      {},
      button(question, () => choose(question), 'inline'),
      h('small', {}, ` ${words.filter(Boolean).join(' ')}`),
    );
    return [asked, ...[worst, mean, ...(hasCosts ? [worst_cost, mean_cost] : [])].map(figure)];
  };
  return table(
    ['Question', 'Most steps', 'Average', ...(hasCosts ? ['Highest cost', 'Average cost'] : [])],
    choices.map(row),
  );
}

function reviewed({ question, loss, least_loss = 0, better, loses_limit }: Reviewed): Child[] {
  const lost = loss !== null ? number(loss) : least_loss > 0 ? `${number(least_loss)} or more` : '–';
  return [
    h('code', {}, question),
    lost + (loses_limit ? ', and the limit' : ''),
    better !== null && h('code', {}, better),
  ];
}

function showAdvice({ status, objective, scope, reason, ranking: choices, review = [] }: Advice): Child[] {
  const [best] = choices;
  if (best && question.value === '' && document.activeElement !== question) choose(best.question);
  const measure =
    best?.worst_cost === undefined
      ? { mean: 'average', worst: 'worst case' }
      : { mean: 'average cost', worst: 'highest cost' };
  const basis = `By the ${measure[objective]}${scope ? `, using only ${scope}` : ''}.`;
  return [
    reason !== undefined && h('p', {}, ...prose(`${capital(reason)}.`)),
    best && h('h3', {}, status === 'optimal' ? 'The best next questions' : 'The best found before the search stopped'),
    best && h('p', { className: 'note' }, `${basis} The figures count from here.`),
    best && ranking(choices),
    review.length > 0 && h('h3', {}, 'Your steps'),
    review.length > 0 && table(['Question', 'Gave away', 'Better'], review.map(reviewed)),
  ];
}

function advise(): void {
  if (!byId<HTMLInputElement>('advise').checked) return job.clear();
  const minimize = (byId<HTMLSelectElement>('rank-by').value || null) as Objective | null;
  const args = {
    steps: workspace.state.steps.flat(),
    top: RANKED,
    minimize,
    review: byId<HTMLInputElement>('review').checked,
  };
  job.run('next', args, () => 'Ranking the questions. You need not wait for it.', showAdvice);
}

function refresh(): void {
  byId('play-moves').hidden = workspace.state.steps.length === 0;
  outcome.value = '';
  choose('');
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
  byId('play-form').onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(typing);
    take(outcome.value);
  };
  byId('step-back').onclick = () => goTo(workspace.state.steps.slice(0, -1));
  byId('restart').onclick = () => goTo([]);
  byId('advise').onchange = byId('review').onchange = byId('rank-by').onchange = advise;
  const forget = () => {
    engine.cancel();
    job.clear();
    for (const id of ['position', 'outcomes', 'play-trouble']) fill(byId(id));
  };
  workspace.on('opened', forget);
  workspace.on('edited', forget);
  whenShown('play', refresh);
}
