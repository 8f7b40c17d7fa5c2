// The workspace's history: every version is recorded, and any can be looked at and opened again.

import { announce, button, byId, fill, h } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList } from './findings';
import { CELLS, decode, type Named, type Project } from './project';
import { Recorder } from './recorder';
import { visit } from './session';
import { allVersions, digestOf, forgetVersions, projectOf, type Version } from './versions';
import { workspace } from './workspace';

const [AT_FIRST, MOST_SHOWN] = [30, 20_000];

const [recorder, engine] = [new Recorder('Typed'), new Engine()];
const dialog = byId<HTMLDialogElement>('history');

async function restore(version: Version): Promise<void> {
  const project = await projectOf(version);
  dialog.close();
  if (!project) announce('That version has been forgotten, in another window.');
  else if (project.main === CELLS) workspace.emit('cells', decode(project.files.get(CELLS) ?? new Uint8Array()) ?? '');
  else visit(project, workspace.state.view, 'Restored');
}

async function preview(version: Version, into: HTMLElement): Promise<void> {
  const file = ([name, bytes]: [string, Uint8Array]) => {
    const text = decode(bytes) ?? 'A workbook';
    return [h('h3', {}, name), h('pre', {}, text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text)];
  };
  const [project, changes] = [await projectOf(version), h('div')];
  if (project && project.main !== CELLS)
    fill(
      changes,
      button('What has changed since?', () => void compare(project, changes), 'inline'),
    );
  fill(into, changes, ...[...(project?.files ?? [])].flatMap(file));
}

/** What has changed since that version, for someone who follows the tree. */
async function compare(old: Project, into: HTMLElement): Promise<void> {
  const earlier = [...old.files].map(([name, bytes]): Named => [`earlier/${name}`, bytes]);
  const both = { main: workspace.project.main, files: new Map([...workspace.project.files, ...earlier]) };
  const show = (words: string) => fill(into, h('pre', {}, words));
  await engine.ask('diff', { old: `earlier/${old.main}` }, both).then(
    show,
    ifRefused((findings) => fill(into, findingList(findings))),
  );
}

function row(version: Version, isOpen: boolean): HTMLElement {
  const day = new Date(version.time).toDateString() === new Date().toDateString() ? undefined : 'medium';
  const when = new Date(version.time).toLocaleString(undefined, { dateStyle: day, timeStyle: 'short' });
  const [summary, files] = [
    h('summary', {}, h('strong', {}, version.label), ` ${version.title} `, h('small', {}, when)),
    h('div'),
  ];
  const details = h('details', { ontoggle: () => void preview(version, files) }, summary, files);
  return h('li', {}, details, isOpen ? h('small', {}, 'Open now') : button('Restore', () => void restore(version)));
}

async function list(most = AT_FIRST): Promise<void> {
  workspace.emit('listing');
  const [versions, digest] = [await allVersions(), digestOf(workspace.project)];
  const more =
    versions.length > most &&
    h(
      'li',
      {},
      button('Show older ones', () => void list(10 * most), 'link'),
    );
  fill(byId('versions'), ...versions.slice(0, most).map((version) => row(version, version.digest === digest)), more);
}

export function startHistory(): void {
  workspace.on('opened', (label) => recorder.keep(workspace.project, label));
  workspace.on('edited', (before, cause) => {
    if ('label' in cause) recorder.keep(workspace.project, cause.label);
    else recorder.type(before, workspace.project, cause.typing);
  });
  workspace.on('listing', () => recorder.flush());
  byId('show-history').onclick = () => void list().then(() => dialog.showModal());
  byId('forget').onclick = async () => {
    if (!confirm('Forget every earlier version, for good? What is open now stays.')) return;
    await forgetVersions();
    recorder.keep(workspace.project, 'Opened');
    await list();
  };
}
