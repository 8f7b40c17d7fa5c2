// The Fuzz tab.

import { button, byId, capital, type Child, counted, h, number } from '../dom';
import { prose } from '../findings';
import type { Alternative, Fuzzed, Progress } from '../protocol';
import { workspace } from '../workspace';
import { Job } from './job';

const job = new Job('fuzz');

function alternative({ edits, figures, failure, text }: Alternative): HTMLElement {
  const lines = [
    h('strong', {}, capital(figures)),
    ...edits.map((edit) => h('p', {}, ...prose(capital(edit)))),
    failure && h('p', { className: 'note' }, h('code', {}, failure[0]), ' fails: ', ...prose(failure[1])),
  ];
  const use = button('Try it', () => job.use(text, 'Tried from Fuzz'));
  return h('div', { className: 'alternative' }, h('div', {}, ...lines), use);
}

const group = (summary: string, members: Alternative[]) =>
  members.length > 0 && h('details', {}, h('summary', {}, summary), ...members.map(alternative));

function fragile({ line, question, others, tried, survived }: Fuzzed['fragility'][number]): HTMLElement {
  const reveal = () => workspace.emit('reveal', { file: workspace.project.main, from: [line, 1], to: [line, 1] });
  const cells = [
    button(`line ${line}`, reveal, 'link'),
    h('code', {}, question),
    others === null ? `${survived} of ${tried} small changes work` : `${others} could take its place`,
  ];
  return h('tr', {}, ...cells.map((cell) => h('td', {}, cell)));
}

function show({
  complete,
  proved,
  refuted,
  distinct,
  all,
  original,
  best,
  repair,
  works,
  fragility,
  breaks,
}: Fuzzed): Child[] {
  const section = (heading: string, isShown: unknown, ...body: Child[]) =>
    isShown ? [h('h3', {}, heading), ...body] : [];
  return [
    h('h2', {}, `${number(proved + refuted)} tried: ${number(proved)} proved, ${number(refuted)} refuted`),
    !complete && h('p', { className: 'note' }, 'Stopped early.'),
    ...section('The smallest repair found', repair, repair && alternative(repair)),
    h('h3', {}, 'What else works'),
    h(
      'p',
      {},
      `${counted(distinct, 'distinct strategy', 'distinct strategies')}.`,
      all && ` In all there are ${all}.`,
      original && ` Yours: ${original}.`,
      best && ' The best found:',
    ),
    best && alternative(best),
    group(`A varied few (${works.length})`, works),
    ...section(
      'What is fragile',
      fragility.length,
      h('p', {}, 'For each question, how many others would also keep the limit.'),
      h('table', {}, ...fragility.slice(0, 200).map(fragile)),
    ),
    ...section(
      'How it breaks',
      breaks.length,
      ...breaks.map(({ code, count, examples }) => group(`${code} (${number(count)})`, examples)),
    ),
  ];
}

export function startFuzz(): void {
  byId('fuzz-form').onsubmit = (event) => {
    event.preventDefault();
    const value = (id: string) => byId<HTMLInputElement>(id).valueAsNumber;
    const [tries, seed] = [value('tries'), value('seed')];
    const describe = ({ tried = 0 }: Progress, bar: HTMLProgressElement) => {
      bar.value = tried / tries;
      return `${number(tried)} of ${number(tries)} tried.`;
    };
    job.run('fuzz', { tries, seed }, describe, show);
  };
}
