// The Solve tab.

import { button, byId, capital, type Child, h } from '../dom';
import { figures, prose } from '../findings';
import { encode, type Project, withFile } from '../project';
import type { Objective, Progress, Solution } from '../protocol';
import { Recorder } from '../recorder';
import { workspace } from '../workspace';
import { bounds, Job } from './job';

const job = new Job('solve', showFound);
const recorder = new Recorder('Best so far');

/** A search that was cut short, as by a reload, has left its best tree. */
function showFound(): void {
  byId('solve-found').hidden = job.isBusy || workspace.state.found === undefined;
}

const HEADINGS = { optimal: 'Optimal', 'best-found': 'Best found', impossible: 'Impossible', unknown: 'Undecided' };

function show({ status, claim, scope, text, isNew, report }: Solution, solved: Project, keeps: boolean): Child[] {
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
  const see = button('See the tree', () => workspace.move({ view: 'tree' }), 'primary');
  const use = button('Put it in the editor', () => {
    job.use(text, 'Solved');
    use.replaceWith(see);
  });
  const row = h('div', { className: 'row' }, use);
  // What was typed during the search is not overwritten unasked.
  if (solved === workspace.project) use.click();
  else recorder.keep(withFile(solved, solved.main, encode(text)), 'Solved');
  const kept = !isNew && h('p', {}, 'This search found nothing as good as the tree that you had, so that one stays.');
  return [...lead, kept, row, figures(report)];
}

export function startSolve(): void {
  const form = byId<HTMLFormElement>('solve-form');
  const field = (name: string) => form.elements.namedItem(name) as RadioNodeList;
  const solve = () => {
    const [mode, { project }] = [field('mode').value, workspace];
    const minimize = (field('minimize').value || null) as Objective | null;
    const args = { fresh: mode === 'fresh', fixed: mode === 'fixed', minimize, rival: workspace.state.found ?? null };
    const describe = (progress: Progress) => {
      const { found } = progress;
      if (found !== undefined) recorder.redraft(withFile(project, project.main, encode(found)));
      if (found !== undefined && project === workspace.project) workspace.move({ found });
      return bounds(progress);
    };
    recorder.seal();
    job.run('solve', args, describe, (solution) => show(solution, project, mode === 'gaps'));
    byId('solve-result').scrollIntoView({ block: 'nearest' });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    solve();
  };
  byId('use-found').onclick = () => job.use(workspace.state.found ?? '', 'Best so far');
  workspace.on('edited', showFound);
  workspace.on('solve', (fresh) => {
    field('mode').value = fresh ? 'fresh' : 'gaps';
    workspace.move({ view: 'solve' });
    solve();
  });
}
