// Checks the project whenever it changes, and shows the verdict, the findings and the figures.

import { button, byId, capital, type Child, counted, fill, h } from './dom';
import { Engine, ifRefused } from './engine';
import { damageOf, figures, findingList, prose } from './findings';
import type { Checked, Finding } from './protocol';
import { workspace } from './workspace';

const TYPING_MS = 200;
const SLOW_MS = 1000;

const engine = new Engine();
let timer: ReturnType<typeof setTimeout> | undefined;

function showVerdict(verdict: string, word: string, ...detail: Child[]): void {
  const strip = fill(byId('verdict'), h('strong', {}, word), ...detail);
  strip.dataset.verdict = verdict;
}

function show(report: Checked): void {
  const { rows, findings, figures: all } = report;
  const cases = rows.find(([label]) => label === 'cases')?.[1];
  const line = cases
    ?.replace(/^[\d,]*\d/, (count) => `${count} ${count === '1' ? 'case' : 'cases'}`)
    .replace(/^none$/, 'The puzzle has no case');
  const isTooLarge = all.verdict === 'invalid' && findings.some(({ code }) => code === 'too-large');
  const noun = findings.every(({ severity }) => severity === 'warning') ? 'warning' : 'finding';
  const jump = () => {
    workspace.move({ view: 'edit' });
    byId('report').focus();
  };
  showVerdict(
    all.verdict,
    isTooLarge ? 'Too large' : capital(all.verdict),
    h('span', {}, ...prose(line ?? capital(findings[0]?.message ?? '')), all.caveat && `; but ${all.caveat}`),
    findings.length > 0 && button(counted(all.findings, noun), jump, noun),
  );
  const supply = (path: string) => button(`Choose the file ${path}`, () => workspace.emit('supply', path), 'primary');
  const more = all.findings - findings.length;
  fill(
    byId('report'),
    ...workspace.missing.map(supply),
    damageOf(report),
    findingList(findings),
    more > 0 && h('p', { className: 'note' }, `And ${counted(more, 'more finding')}.`),
    figures(report),
  );
  document.title = `${rows.find(([label]) => label === 'title')?.[1] ?? workspace.project.main} · oddball`;
  workspace.isTable = report.isTable;
  workspace.emit('checked', report);
}

/** Neither a verdict nor a report stands for a text that was not checked. */
function showUnchecked(why: string, ...report: Child[]): void {
  showVerdict(
    'none',
    'Not checked',
    h('span', {}, why),
    button('Check again', () => checkIn(0)),
  );
  fill(byId('report'), ...report);
  byId('app').ariaBusy = 'false';
  document.title = `${workspace.project.main} · oddball`;
  workspace.emit('unchecked');
}

function showRefusal(findings: Finding[]): void {
  if (findings[0]?.code === 'unloaded')
    return showUnchecked('oddball could not be loaded. Your file is safe.', findingList(findings));
  const counts = { verdict: 'invalid', findings: findings.length } as const;
  show({ figures: counts, rows: [], findings, hasClues: false, isTable: false, files: null, damage: null });
}

function giveUp(): void {
  engine.cancel();
  showUnchecked('The check was stopped.');
}

function check(): void {
  const slow = () =>
    showVerdict(
      'none',
      'Checking…',
      h('span', {}, 'Every case is tried, so a large puzzle takes a while.'),
      button('Stop', giveUp),
    );
  timer = setTimeout(slow, SLOW_MS);
  const settle =
    <T>(use: (result: T) => void) =>
    (result: T) => {
      clearTimeout(timer);
      workspace.missing = engine.missing;
      byId('app').ariaBusy = 'false';
      use(result);
    };
  engine.ask('check', {}, workspace.project).then(settle(show), ifRefused(settle(showRefusal)));
}

/** A verdict is for the text that was checked, so it fades as soon as that changes. */
function checkIn(delay: number): void {
  engine.cancel();
  clearTimeout(timer);
  byId('app').ariaBusy = 'true';
  timer = setTimeout(check, delay);
}

export function startChecking(): void {
  workspace.on('opened', () => {
    showVerdict('none', 'Checking…');
    fill(byId('report'));
    checkIn(0);
  });
  workspace.on('edited', () => checkIn(TYPING_MS));
}
