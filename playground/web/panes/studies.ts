// What the Solve tab shows of a count, and of the curve of cost against errors.

import { saving } from '../disk';
import { button, capital, type Child, counted, figure, h, tableOf } from '../dom';
import { heading } from '../findings';
import type { Count, Front } from '../protocol';
import { workspace } from '../workspace';
import type { Job } from './job';

/** `keeping` counts again, with what is written. */
export function showCount({ claim, openings, more, listed }: Count, job: Job, keeping: false | (() => void)): Child[] {
  const offer = (text: string, at: number) =>
    button(`Try number ${at + 1}`, () => job.use(text, 'Tried from a count'), 'current');
  return [
    h('h2', {}, capital(claim)),
    h('p', { className: 'note' }, 'Two strategies are the same if they form the same groups of cases.'),
    keeping && button('Count those that keep what I wrote', keeping),
    openings.length > 0 && tableOf(['First question, but for symmetry', 'Strategies'], openings),
    more > 0 && h('p', { className: 'note' }, `And ${counted(more, 'more first question')}.`),
    listed.length > 0 && h('h3', { className: 'current' }, 'A varied few'),
    h('div', { className: 'row' }, ...listed.map(offer)),
  ];
}

export function showFront({ status, claim, measure, listed, svg }: Front): Child[] {
  if (svg === null)
    return [
      heading(status),
      h('p', {}, status === 'impossible' ? 'No strategy keeps to the limit.' : 'None was found.'),
    ];
  const row = ([errors, cost, bound]: Front['listed'][number]) => {
    const take = button('Take this one', () => workspace.emit('solve', 'fresh', 'mean', bound), 'inline');
    return [errors, cost, Object.assign(take, { ariaLabel: `Take the one with ${errors}` })];
  };
  return [
    heading(status),
    h('p', {}, `${capital(claim)}.`),
    figure(svg, 'The error rate falls as the cost rises. The table below has the figures.'),
    tableOf(['Error rate', capital(measure), ''], listed.map(row)),
    h('div', { className: 'row' }, saving('Save the picture', '-curve.svg', svg)),
  ];
}
