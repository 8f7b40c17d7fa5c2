// The bundled examples, and a starter for each kind.

import { byId, fill, h } from './dom';
import { encode, type Project } from './project';
import type { Example } from './protocol';
import { visit } from './session';

/** Written into the script by `bundle.ts`. */
declare const EXAMPLES: Example[], STARTERS: Example[];

const FIRST = 'twelve-balls.yaml';
const KINDS: Record<string, string> = {
  weighing: 'Weighing',
  table: 'Tables of faults, species or readings',
  mastermind: 'Mastermind',
  wordle: 'Wordle',
  hurkle: 'Hunt the Hurkle',
  logic: 'Logic grids',
  custom: 'Any other puzzle',
};

const projectOf = ({ main, files }: Example): Project => ({
  main,
  files: new Map(files.map(([name, text]) => [name, encode(text)])),
});

export const firstExample = (): Project => projectOf(EXAMPLES.find(({ main }) => main === FIRST) as Example);

export function startGallery(): void {
  const dialog = byId<HTMLDialogElement>('gallery');
  const open = (example: Example, view: string) => () => {
    dialog.close();
    visit(projectOf(example), view);
  };
  const card = (example: Example) => {
    const { main, title, about, picture } = example;
    const body = [h('img', { loading: 'lazy', alt: '', src: picture }), h('strong', {}, title), h('span', {}, about)];
    return h('button', { className: 'card', value: main, onclick: open(example, 'tree') }, ...body);
  };
  const section = (starter: Example) => {
    const examples = EXAMPLES.filter(({ kind }) => kind === starter.kind);
    examples.sort((a, b) => Number(b.main === FIRST) - Number(a.main === FIRST));
    const start = h('button', { value: starter.main, onclick: open(starter, 'edit') }, 'Start your own');
    const heading = h('header', {}, h('h3', {}, KINDS[starter.kind] ?? starter.kind), start);
    return [heading, h('div', { className: 'cards' }, ...examples.map(card))];
  };
  fill(byId('examples'), ...STARTERS.flatMap(section));
  byId('show-gallery').onclick = () => dialog.showModal();
}
