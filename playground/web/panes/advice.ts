// The lower half of the Play tab: the best questions in the position, and a review of the steps.

import { button, byId, capital, type Child, h, number, tableOf } from '../dom';
import { prose } from '../findings';
import type { Advice, Choice, Objective, Reviewed } from '../protocol';
import { workspace } from '../workspace';
import { Job } from './job';

const RANKED = 5;
/** Someone in the middle of a game wants a good question now more than the best one later. */
const PATIENCE_SECONDS = 10;

const job = new Job('play');

const offer = (question: string) => button(question, () => workspace.emit('choose', question, true), 'inline');

function ranking(choices: Choice[]): HTMLElement {
  const figure = (value?: number | null) => (typeof value === 'number' ? number(value) : '–');
  const hasCosts = choices[0]?.worst_cost !== undefined;
  const row = ({ question, prompt, setups = [], worst, mean, worst_cost, mean_cost, within_limit }: Choice) => {
    const words = [...setups.map((setup) => `First: ${setup}.`), prompt, !within_limit && 'May pass the limit.'];
    const asked = h('div', {}, offer(question), h('small', {}, ` ${words.filter(Boolean).join(' ')}`));
    return [asked, ...[worst, mean, ...(hasCosts ? [worst_cost, mean_cost] : [])].map(figure)];
  };
  return tableOf(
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

function show({ status, complete, objective, scope, reason, ranking: choices, review = [] }: Advice): Child[] {
  const [best] = choices;
  if (best) workspace.emit('choose', best.question, false);
  const hasCosts = best?.worst_cost !== undefined;
  const measure = {
    mean: hasCosts ? 'average cost' : 'average',
    worst: hasCosts ? 'highest cost' : 'worst case',
    errors: 'chance of a wrong answer',
    risk: 'average cost with penalties',
  };
  const basis = `By the ${measure[objective]}${scope ? `, using only ${scope}` : ''}.`;
  return [
    reason !== undefined && h('p', {}, ...prose(`${capital(reason)}.`)),
    status === 'unknown' && reason === undefined && h('p', {}, 'The search stopped before it had found a strategy.'),
    best && h('h3', {}, status === 'optimal' ? 'The best next questions' : 'The best found before the search stopped'),
    best && h('p', { className: 'note' }, `${basis} The figures count from here.`),
    best && ranking(choices),
    review.length > 0 && h('h3', {}, 'Your steps'),
    review.length > 0 && tableOf(['Question', 'Gave away', 'Better'], review.map(reviewed)),
    !complete &&
      h(
        'p',
        {},
        button('Search until I stop it', () => advise(Infinity)),
      ),
  ];
}

export function advise(seconds = PATIENCE_SECONDS): void {
  if (!byId<HTMLInputElement>('advise').checked) return job.clear();
  const minimize = (byId<HTMLSelectElement>('rank-by').value || null) as Objective | null;
  const args = {
    steps: workspace.state.steps.flat(),
    top: RANKED,
    minimize,
    review: byId<HTMLInputElement>('review').checked,
  };
  job.run('next', args, () => 'Ranking the questions. You need not wait for it.', show, { seconds });
}

export function startAdvice(): void {
  byId('advise').onchange = byId('review').onchange = byId('rank-by').onchange = () => advise();
  workspace.on('edited', () => job.clear());
}
