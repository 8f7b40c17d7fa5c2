// What the panes that draw the strategy share: following the file, and printing.

import { byId, type Child, counted, fill } from '../dom';
import { Engine, ifRefused } from '../engine';
import { findingList, remark } from '../findings';
import type { Drawn, Report } from '../protocol';
import { whenShown } from '../tabs';
import { workspace } from '../workspace';

/** Beyond these, drawing would hold up the page. */
export const MOST_BOXES = 3000;

/** What became of a drawing, and the words above it. */
export interface Shown {
  isEmpty?: boolean;
  isFolded?: boolean;
  words?: Child[];
}

export const isOn = (id: string): boolean => byId<HTMLInputElement>(id).checked;

export const foldedAt = (folded: Drawn['folded'], rest: Child = 'Download has all of it.'): Shown =>
  folded ? { isFolded: true, words: [`Folded below ${counted(folded.depth, 'question')}. `, rest] } : {};

/** Keeps a pane drawn. Returns the function that draws it again. */
export function keepDrawn(view: string, ask: (engine: Engine, report: Report) => Promise<Shown>): () => void {
  const [engine, pane] = [new Engine(), byId(view)];
  let latest: Report | undefined;
  const settle = (state: 'drawn' | 'stale' | 'empty', ...words: Child[]) => {
    pane.dataset.state = state === 'stale' && pane.dataset.state === 'empty' ? 'empty' : state;
    fill(byId(`${view}-remark`), ...words);
    pane.querySelector('.print')?.toggleAttribute('disabled', state !== 'drawn');
  };
  const draw = (): void => {
    engine.cancel();
    if (!latest) return;
    if (latest.figures.verdict === 'invalid')
      return settle('empty', 'This is drawn once the errors in the file are mended.');
    settle('stale');
    const drawn = ({ isEmpty = false, isFolded = false, words = [] }: Shown) => {
      pane.classList.toggle('folded', isFolded);
      settle(isEmpty ? 'empty' : 'drawn', ...words);
    };
    ask(engine, latest).then(
      drawn,
      ifRefused((findings) => settle('empty', findingList(findings))),
    );
  };
  workspace.on('opened', () => {
    engine.cancel();
    latest = undefined;
    settle('empty');
  });
  workspace.on('edited', () => {
    engine.cancel();
    latest = undefined;
    settle('stale');
  });
  workspace.on('unchecked', () => settle('empty', 'This is drawn once the file is checked.'));
  whenShown(view, (report) => {
    latest = report;
    draw();
  });
  return draw;
}

/** On paper nothing is folded, so the pane's Print button has the `whole` of it made. */
export function printable(view: string, whole: (engine: Engine) => Promise<Child[]>): void {
  const [engine, printout, own] = [new Engine(), byId('printout'), byId(`print-${view}`)];
  const printAll = (sheets: Child[]) => (fill(printout, ...sheets), print());
  own.onclick = () =>
    void whole(engine).then(
      printAll,
      ifRefused((findings) => remark(findingList(findings))),
    );
  addEventListener('keydown', (event) => {
    if (byId(view).hidden || event.key !== 'p' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    own.click();
  });
  // Not once it is printed: on a phone, that is reported before the page has been laid out.
  for (const event of ['opened', 'edited', 'moved'] as const)
    workspace.on(event, () => (engine.cancel(), fill(printout)));
  byId(view).addEventListener('change', () => fill(printout));
}
