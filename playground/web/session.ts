// Keeps the work in the browser's history, so that a reload and Back return to it, and in the address, to share.

import { announce } from './dom';
import { Engine, ifRefused, Refusal } from './engine';
import { fromFragment, toFragment } from './link';
import { keeping, type Project, writtenPaths } from './project';
import { type State, workspace } from './workspace';

/** Browsers refuse more than about ten changes to the history in a second. */
const PAUSE_MS = 150;
const LINK_PAUSE_MS = 400;

const engine = new Engine();
let saved: State | undefined;
let pause: ReturnType<typeof setTimeout> | undefined;
let linkPause: ReturnType<typeof setTimeout> | undefined;

function record(address?: string): void {
  try {
    history.replaceState((saved = workspace.state), '', address);
  } catch {
    announce('This is too large for the browser to keep. Download it before you leave the page.');
  }
}

function flush(): void {
  if (saved !== workspace.state && workspace.project.files.size) record();
}

/** Saves at once, and after a pause whatever changed during it. */
function save(): void {
  if (pause !== undefined || saved === workspace.state) return;
  flush();
  pause = setTimeout(() => {
    pause = undefined;
    save();
  }, PAUSE_MS);
}

const addressWith = (fragment = '') => location.href.replace(/#.*/s, '') + fragment;

/** The project without the files that its strategy does not lead to, or is not known to. */
export async function named(engine: Engine, project: Project): Promise<Project> {
  const nothing = (error: unknown) =>
    error instanceof Refusal ? { named: [] as string[] } : Promise.reject(error as Error);
  const { named: names } =
    project.files.size > 1 ? await engine.ask('files', {}, project).catch(nothing) : { named: [''] };
  const written = names.length > 1 ? [] : writtenPaths(project, 'puzzle', 'file', 'answers', 'guesses');
  return keeping(project, (name) => names.includes(name) || written.includes(name));
}

/** The link to these files, unless they are too large for one. */
export async function linkTo(project: Project): Promise<string | undefined> {
  const fragment = await toFragment(project);
  return fragment && addressWith(fragment);
}

/** An address is copied to share it, so it too holds only what is named. */
function link(): void {
  const { project } = workspace;
  const show = (address = addressWith()) => project === workspace.project && record(address);
  named(engine, project)
    .then(linkTo)
    .then(
      show,
      ifRefused(() => show()),
    );
}

function linkSoon(): void {
  clearTimeout(linkPause);
  linkPause = setTimeout(link, LINK_PAUSE_MS);
}

/** Opens a project as a new entry of the history, so that Back returns to the one before. */
export function visit(project: Project, view = 'tree', label = 'Opened'): void {
  flush();
  history.pushState(null, '', addressWith());
  workspace.open({ project, view, steps: [] }, label);
  flush();
  link();
}

export async function startSession(fallback: () => Project): Promise<void> {
  const restore = async () => {
    clearTimeout(linkPause);
    engine.cancel();
    const { hash } = location;
    const kept = history.state as State | null;
    if (kept?.project.files instanceof Map) {
      workspace.open((saved = kept), 'Opened');
      return linkSoon();
    }
    const damaged = () => {
      announce('This link is damaged or cut short, so an example is shown. Ask for the whole link, or for the file.');
      return fallback();
    };
    const project = await (hash.length > 1 ? fromFragment(hash).catch(damaged) : fallback());
    if (hash === location.hash) workspace.open({ project, view: 'tree', steps: [] }, 'Opened');
    saved = workspace.state;
  };
  workspace.on('edited', save);
  workspace.on('edited', linkSoon);
  workspace.on('moved', save);
  addEventListener('beforeunload', flush);
  addEventListener('popstate', () => void restore());
  await restore();
}
