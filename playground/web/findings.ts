// Findings and figures as elements.

import { announce, button, byId, capital, type Child, counted, fill, h, number } from './dom';
import type { Checked, Finding, Report, Solution, Suggestion } from './protocol';
import { workspace } from './workspace';

/** The commands that hints name, as the buttons that do the same here. */
const COMMANDS = new Map<string, [label: string, act: () => void]>([
  ['oddball solve', ['Solve', () => workspace.emit('solve', 'gaps')]],
  ['oddball solve --prune', ['Mend the key', () => workspace.emit('mend')]],
  ['oddball solve --fresh', ['Solve from scratch', () => workspace.emit('solve', 'fresh')]],
  ['--minimize errors', ['Fewest errors', () => workspace.emit('solve', 'fresh', 'errors')]],
  ['--front', ['Cost against errors', () => workspace.emit('solve', 'front')]],
  ['oddball clues', ['Clues', () => workspace.move({ view: 'clues' })]],
  ['oddball new', ['Examples', () => document.getElementById('show-gallery')?.click()]],
]);

let remarked: Element | null = null;

/** A notice about the files as they are now, which goes when they change. */
export function remark(...message: Child[]): void {
  announce(...message);
  remarked = byId('notice').firstElementChild;
}

for (const event of ['opened', 'edited'] as const)
  workspace.on(event, () => remarked?.isConnected && fill(byId('notice')));

/** The library's prose, in which backticks set off what is quoted. */
export function prose(text: string, hasButtons = false): Child[] {
  const worded = hasButtons ? text.replace('pass `--minimize errors`', 'press `--minimize errors`') : text;
  return worded.split(/`([^`\n]+)`/).map((piece, index) => {
    const command = hasButtons && COMMANDS.get(piece);
    return index % 2 === 0 ? piece : command ? button(...command, 'inline') : h('code', {}, piece);
  });
}

function fix(settings: string[]): HTMLElement {
  const each = settings.flatMap((setting, index) => [index > 0 && ' and ', h('code', {}, setting)]);
  return h('button', { className: 'inline fix', onclick: () => workspace.emit('apply', settings) }, 'set ', ...each);
}

export const hasFix = ({ hints }: Finding): boolean => hints.flat().some((piece) => Array.isArray(piece));

const suggested = ({ name, place, text }: Suggestion) =>
  button(name, () => workspace.emit('replace', place, text), 'inline');

export function explanation({ message, label, notes, hints }: Finding): HTMLElement {
  const hint = (pieces: Finding['hints'][number]) =>
    pieces.flatMap((piece, index) => {
      if (typeof piece !== 'string') return Array.isArray(piece) ? fix(piece) : suggested(piece);
      return prose(index === 0 ? capital(piece) : piece, true);
    });
  return h(
    'div',
    { className: 'explanation' },
    h('strong', {}, ...prose(capital(message))),
    ...[label, ...notes].map((note) => note !== '' && h('p', { className: 'note' }, ...prose(note))),
    // Here only Stop ends a job, and there is no time to set.
    ...hints
      .filter((pieces) => !JSON.stringify(pieces).includes('`--time`'))
      .map((pieces) => h('p', {}, ...hint(pieces))),
  );
}

export function findingList(findings: Finding[]): HTMLElement {
  const item = (finding: Finding) => {
    const { place, severity, code } = finding;
    const file = place?.file === workspace.project.main ? '' : `${place?.file}, `;
    const where = place && button(`${file}line ${place.from[0]}`, () => workspace.emit('reveal', place), 'link');
    return h(
      'li',
      { className: severity },
      h('header', {}, h('span', {}, `${severity}: ${code}`), where),
      explanation(finding),
    );
  };
  return h('ul', { className: 'findings' }, ...findings.map(item));
}

/** What is wrong with a table's key, with the one button that mends it. */
export function damageOf({ damage, figures: { cases } }: Checked): Child {
  if (!damage) return null;
  const { count, rows } = damage;
  const more = count > rows.length ? ` and ${number(count - rows.length)} more` : '';
  const named = rows.flatMap((row, at) => [at > 0 && ', ', h('b', {}, row)]);
  const words =
    count === 0
      ? ['The key has parts that the table no longer needs.']
      : count === cases && count > 1
        ? ['The key finds no row of the table.']
        : [`The key goes wrong for ${counted(count, 'row')}: `, ...named, `${more}.`];
  const mend = button('Mend the key', () => workspace.emit('mend'), 'primary');
  return h('div', { className: count ? 'damage error' : 'damage warning' }, h('p', {}, ...words), mend);
}

const HEADINGS = { optimal: 'Optimal', 'best-found': 'Best found', impossible: 'Impossible', unknown: 'Undecided' };

export const heading = (status: Solution['status']): HTMLElement =>
  h('h2', { className: ['optimal', 'best-found'].includes(status) ? 'good' : 'bad' }, HEADINGS[status]);

export function figures({ rows, figures: { histogram = {}, limit } }: Report): HTMLElement {
  const bars = histogramOf(Object.entries(histogram), limit ?? Infinity);
  const row = ([label, text]: [string, string]) => [
    h('dt', {}, capital(label)),
    h('dd', {}, ...(['read', 'note'].includes(label) ? prose(text) : [text]), label === 'steps' && bars),
  ];
  return h('dl', { className: 'figures' }, ...rows.flatMap(row));
}

function histogramOf(counts: [steps: string, cases: number][], limit: number): HTMLElement | false {
  const max = Math.max(...counts.map(([, cases]) => cases));
  const bar = ([steps, value]: [string, number]) => [
    h('span', {}, steps),
    h('progress', {
      max,
      value,
      className: Number(steps) > limit ? 'late' : '',
      ariaLabel: `Cases solved in ${steps}`,
    }),
    h('span', {}, number(value)),
  ];
  return counts.length > 1 && counts.length <= 20 && h('div', { className: 'histogram' }, ...counts.flatMap(bar));
}
