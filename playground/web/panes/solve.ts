// The Solve tab.

import { button, byId, capital, type Child, h } from '../dom';
import { figures, prose } from '../findings';
import type { Project } from '../project';
import type { Objective, Solution } from '../protocol';
import { workspace } from '../workspace';
import { bounds, Job } from './job';

const job = new Job('solve');

const HEADINGS = { optimal: 'Optimal', 'best-found': 'Best found', impossible: 'Impossible', unknown: 'Undecided' };

function show({ status, claim, scope, text, report }: Solution, solved: Project, keeps: boolean): Child[] {
  const heading = h('h2', { className: text === null ? 'bad' : 'good' }, HEADINGS[status]);
  const lead = [heading, h('p', {}, ...prose(`${capital(claim)}.`))];
  if (text === null) {
    const anew = button('Solve from scratch', () => workspace.emit('solve', true));
    return [
      ...lead,
      status === 'impossible' && scope !== null && h('p', {}, `Only ${scope} were tried; others may do it.`),
      keeps && h('p', {}, 'What is written was kept. ', anew),
    ];
  }
  const use = job.useButton('Put it in the editor', text);
  // What was typed during the search is not overwritten unasked.
  if (solved === workspace.project) use.click();
  const see = button('See the tree', () => workspace.move({ view: 'tree' }), 'primary');
  const follow = () => (see.hidden = use.textContent !== 'Undo');
  use.addEventListener('click', follow);
  follow();
  return [...lead, h('div', { className: 'row' }, see, use), figures(report)];
}

export function startSolve(): void {
  const form = byId<HTMLFormElement>('solve-form');
  const field = (name: string) => form.elements.namedItem(name) as RadioNodeList;
  const solve = () => {
    const [mode, { project }] = [field('mode').value, workspace];
    const minimize = (field('minimize').value || null) as Objective | null;
    const args = { fresh: mode === 'fresh', fixed: mode === 'fixed', minimize };
    job.run('solve', args, bounds, (solution) => show(solution, project, mode === 'gaps'));
    byId('solve-result').scrollIntoView({ block: 'nearest' });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    solve();
  };
  workspace.on('solve', (fresh) => {
    field('mode').value = fresh ? 'fresh' : 'gaps';
    workspace.move({ view: 'solve' });
    solve();
  });
}
