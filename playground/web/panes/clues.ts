// The Clues tab, for a logic puzzle.

import { h, showSvg } from '../dom';
import { whenShown } from '../tabs';
import { workspace } from '../workspace';
import { Job } from './job';

const job = new Job('clues');

export function startClues(): void {
  const grid = h('img', { alt: 'The grid of ticks and crosses' });
  workspace.on('edited', () => job.clear());
  whenShown('clues', () =>
    job.run(
      'clues',
      {},
      () => 'Auditing the clues.',
      ({ text, svg }) => [showSvg(grid, svg), h('pre', {}, text)],
    ),
  );
}
