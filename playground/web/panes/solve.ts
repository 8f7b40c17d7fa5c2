// The Solve tab.

import { button, byId, capital, type Child, h } from '../dom';
import { figures, heading, prose } from '../findings';
import { encode, type Project, withFile } from '../project';
import type { Commands, Objective, Progress, Solution } from '../protocol';
import { Recorder } from '../recorder';
import { type Mode, workspace } from '../workspace';
import { clearArgument, showWhy, startArguments } from './argument';
import { bounds, Job } from './job';
import { showCount, showFront } from './studies';

const job = new Job('solve', showFound);
const recorder = new Recorder('Best so far');

/** A search that was cut short, as by a reload, has left its best tree. */
function showFound(): void {
  byId('solve-found').hidden = job.isBusy || workspace.state.found === undefined;
}

function show(solution: Solution, solved: Project, keeps: boolean, asked: Commands['why'][0]): Child[] {
  const { status, claim, scope, text, isNew, hasArgument, report } = solution;
  const lead = [heading(status), h('p', {}, ...prose(`${capital(claim)}.`, true))];
  const why =
    hasArgument &&
    !keeps &&
    ['optimal', 'impossible'].includes(status) &&
    button(status === 'optimal' ? 'Why is nothing better?' : 'Why not?', () => showWhy(asked), 'current');
  if (text === null) {
    const anew = button('Solve from scratch', () => workspace.emit('solve', 'fresh'));
    return [
      ...lead,
      status === 'impossible' && scope !== null && h('p', {}, `Only ${scope} were tried; others may do it.`),
      keeps && h('p', {}, 'What is written was kept. ', anew),
      why,
    ];
  }
  const see = button('See the tree', () => workspace.move({ view: 'tree' }), 'primary');
  const use = button('Put it in the editor', () => {
    job.use(text, 'Solved');
    use.replaceWith(see);
  });
  const row = h('div', { className: 'row' }, use, why);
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
    const [mode, { project }] = [field('mode').value as Mode, workspace];
    const [minimize, limit] = [(field('minimize').value || null) as Objective | null, field('limit').value];
    const errors = field('errors')
      .value.trim()
      .replace(/^[\d.,]+$/, '$&%');
    const overrides = { limit: limit ? Number(limit) : undefined, errors: errors || undefined };
    const args = {
      ...overrides,
      fresh: mode === 'fresh',
      fixed: mode === 'fixed',
      minimize,
      rival: workspace.state.found ?? null,
    };
    const describe = (progress: Progress) => {
      const { found } = progress;
      if (found !== undefined) recorder.redraft(withFile(project, project.main, encode(found)));
      if (found !== undefined && project === workspace.project) workspace.move({ found });
      return bounds(progress);
    };
    recorder.seal();
    clearArgument();
    const count = (fresh: boolean) =>
      job.run(
        'count',
        { ...overrides, fresh },
        () => 'Counting.',
        (counted) => showCount(counted, job, fresh && (() => count(false))),
      );
    if (mode === 'count') count(true);
    else if (mode === 'front') job.run('front', { limit: overrides.limit }, bounds, showFront);
    else job.run('solve', args, describe, (found) => show(found, project, mode === 'gaps', { ...overrides, minimize }));
    byId('solve-result').scrollIntoView({ block: 'nearest' });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    solve();
  };
  byId('use-found').onclick = () => job.use(workspace.state.found ?? '', 'Best so far');
  startArguments();
  workspace.on('edited', showFound);
  // What suited one puzzle may not suit the next.
  workspace.on('opened', () => ['minimize', 'limit', 'errors'].forEach((name) => (field(name).value = '')));
  workspace.on('solve', (mode, minimize, errors) => {
    field('mode').value = mode;
    if (minimize) [field('minimize').value, field('errors').value] = [minimize, errors ?? ''];
    workspace.move({ view: 'solve' });
    solve();
  });
}
