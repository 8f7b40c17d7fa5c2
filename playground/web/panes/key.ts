// The Key tab: numbered steps, or for a table couplets as floras print them.

import { micromark } from 'micromark';

import { byId, fill, h, number } from '../dom';
import type { Engine } from '../engine';
import { damageOf, findingList, hasFix } from '../findings';
import type { Couplets } from '../protocol';
import { whenShown } from '../tabs';
import { workspace } from '../workspace';
import { foldedAt, keepDrawn, MOST_BOXES, printable, type Shown } from './drawn';

const style = byId<HTMLSelectElement>('key-style');

/** The choice in the Key tab, which downloads follow too. */
export const keyOptions = () => ({ confirm: Number(style.value) });

const lead = ({ label, from, statement, to, isTaxon }: Couplets['couplets'][number][number]) =>
  h(
    'div',
    {},
    h('span', {}, h('b', {}, label), `${from}.`),
    h('span', {}, statement),
    h('span', {}, h(isTaxon ? 'i' : 'b', {}, to)),
  );

async function show(article: HTMLElement, engine: Engine, boxes?: number): Promise<Shown> {
  if (!workspace.isTable || style.value === '') {
    const { text, folded } = await engine.ask('render', { format: 'markdown', boxes }, workspace.project);
    // The library escapes the user's text, and micromark lets no HTML through. The comments are for `import`.
    article.innerHTML = micromark(text.replace(/^<!--.*-->$/gm, ''));
    return foldedAt(folded);
  }
  const { heading, couplets } = await engine.ask('couplets', keyOptions(), workspace.project);
  const shown = couplets.slice(0, boxes).map((leads) => h('section', { className: 'couplet' }, ...leads.map(lead)));
  fill(article, ...heading.map((line, at) => h(at === 0 ? 'h1' : 'p', {}, line)), ...shown);
  if (shown.length === couplets.length) return {};
  return { isFolded: true, words: [`These are the first ${number(shown.length)} couplets. Download has all of them.`] };
}

export function startKey(): void {
  style.onchange = keepDrawn('key', (engine) => show(byId('key-text'), engine, MOST_BOXES));
  printable('key', async (engine) => {
    const article = h('article', { className: 'key' });
    await show(article, engine);
    return [article];
  });
  // A key means little until these are settled, and on a phone the report is in another tab.
  whenShown('key', (report) => {
    fill(byId('key-damage'), damageOf(report));
    fill(byId('key-fixes'), findingList(report.findings.filter(hasFix)));
  });
  for (const event of ['opened', 'edited'] as const)
    workspace.on(event, () => ['key-damage', 'key-fixes'].forEach((id) => fill(byId(id))));
  workspace.on('opened', () => (style.value = ''));
  byId('best-key').onclick = () => workspace.emit('solve', 'fresh');
}
