// The tabs, and when each one's pane is brought up to date.

import { byId } from './dom';
import type { Checked } from './protocol';
import { workspace } from './workspace';

/** On a narrow screen the editor is one of the tabs; on a wide one it is always there. */
const narrow = matchMedia('(max-width: 860px)');
const tabs = [...byId('tabs').querySelectorAll('button')];
const viewOf = (tab: HTMLElement) => tab.id.replace('tab-', '');
let shown = 'tree';

function show(): void {
  const { view } = workspace.state;
  if (view !== 'edit' || narrow.matches) shown = view;
  else if (shown === 'edit') shown = 'tree';
  byId('app').dataset.view = shown;
  for (const tab of tabs) {
    const isShown = viewOf(tab) === shown;
    Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
    if (viewOf(tab) !== 'edit') byId(viewOf(tab)).hidden = !isShown;
  }
}

/** Calls `update` whenever the pane is on show and the latest check is news to it. */
export function whenShown(view: string, update: (report: Checked) => void): void {
  let news: Checked | undefined;
  const deliver = () => {
    if (!news || shown !== view) return;
    update(news);
    news = undefined;
  };
  workspace.on('opened', () => (news = undefined));
  workspace.on('edited', () => (news = undefined));
  workspace.on('checked', (report) => {
    news = report;
    deliver();
  });
  workspace.on('moved', deliver);
}

function widen(isWide: boolean): void {
  byId('app').classList.toggle('wide', isWide);
  byId('widen').textContent = isWide ? 'Show the file' : 'Hide the file';
}

export function startTabs(): void {
  byId('widen').onclick = () => widen(!byId('app').classList.contains('wide'));
  for (const tab of tabs) tab.onclick = () => workspace.move({ view: viewOf(tab) });
  byId('tabs').onkeydown = ({ key, target }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const visible = tabs.filter((tab) => tab.offsetParent);
    const next = step && visible.at((visible.findIndex((tab) => tab === target) + step) % visible.length);
    if (!next) return;
    next.focus();
    next.click();
  };
  narrow.onchange = () => workspace.move({});
  workspace.on('opened', () => {
    shown = 'tree';
    show();
  });
  workspace.on('moved', show);
  workspace.on('moved', () => workspace.state.view === 'edit' && widen(false));
  workspace.on('reveal', () => (narrow.matches ? workspace.move({ view: 'edit' }) : widen(false)));
  workspace.on('checked', ({ hasClues, isTable, figures }) => {
    if (isTable || figures.verdict !== 'invalid') document.body.classList.toggle('table', isTable);
    // A slip in typing is no reason to take the tab away.
    if (hasClues || figures.verdict !== 'invalid' || shown !== 'clues') byId('tab-clues').hidden = !hasClues;
    if (byId('tab-clues').hidden && shown === 'clues') workspace.move({ view: 'tree' });
  });
}
