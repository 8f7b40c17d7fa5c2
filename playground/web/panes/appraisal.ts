// The Report tab: which tests matter, what each answer takes, and what a further test would save.

import { choose, saving } from '../disk';
import { button, type Child, h } from '../dom';
import { type Named, withFile } from '../project';
import type { Commands } from '../protocol';
import { whenShown } from '../tabs';
import { workspace } from '../workspace';
import { Job } from './job';

const FIRST_SECONDS = 20;

const job = new Job('appraisal');

/** `wider` is the same table with further columns. */
function appraise(seconds: number, wider?: Named): void {
  const show = ({ html, markdown, isSettled }: Commands['report'][1]): Child[] => {
    const page = h('iframe', { title: 'The report' });
    page.setAttribute('sandbox', '');
    const widen = button(
      'Add tests…',
      () => choose(false, ([table]) => table && appraise(seconds, table)),
      'for-table',
    );
    widen.title = 'Choose the same table with further columns, to see what each would save';
    const longer = !isSettled && button('Search for longer', () => appraise(10 * seconds, wider), 'primary');
    const tools = [
      longer,
      widen,
      saving('Save as HTML', '-report.html', html),
      saving('Save as Markdown', '-report.md', markdown),
    ];
    return [h('div', { className: 'tools' }, ...tools), Object.assign(page, { srcdoc: html })];
  };
  // It may have the name of the table itself.
  const add = wider ? `added/${wider[0]}` : null;
  const project = add && wider ? withFile(workspace.project, add, wider[1]) : workspace.project;
  const wayBack =
    wider &&
    h(
      'p',
      {},
      button('Back to the report', () => appraise(seconds)),
    );
  job.run('report', { add, seconds }, () => 'Weighing each test.', show, { project, wayBack });
}

export function startAppraisal(): void {
  workspace.on('edited', () => job.clear());
  whenShown('appraisal', () => appraise(FIRST_SECONDS));
}
