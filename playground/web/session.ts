// Keeps the work in the browser's history, so that a reload and Back lose nothing, and in the address, to share.

import { announce } from './dom';
import { fromFragment, toFragment } from './link';
import type { Project } from './project';
import { type State, workspace } from './workspace';

/** Browsers refuse more than about ten changes to the history in a second. */
const PAUSE_MS = 150;
const LINK_PAUSE_MS = 400;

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

/** The link to the project as it is now, unless it is too large for one. */
export async function link(): Promise<string | undefined> {
  const { project } = workspace;
  const fragment = await toFragment(project);
  if (project === workspace.project) record(addressWith(fragment));
  return fragment && addressWith(fragment);
}

function linkSoon(): void {
  clearTimeout(linkPause);
  linkPause = setTimeout(() => void link(), LINK_PAUSE_MS);
}

/** Opens a project as a new entry of the history, so that Back returns to the one before. */
export function visit(project: Project, view = 'tree'): void {
  flush();
  history.pushState(null, '', addressWith());
  workspace.open({ project, view, steps: [] });
  flush();
  void link();
}

export async function startSession(fallback: () => Project): Promise<void> {
  const restore = async () => {
    clearTimeout(linkPause);
    const { hash } = location;
    const kept = history.state as State | null;
    if (kept?.project.files instanceof Map) {
      workspace.open((saved = kept));
      return linkSoon();
    }
    const damaged = () => {
      announce('This link is damaged or cut short, so an example is shown. Ask for the whole link, or for the file.');
      return fallback();
    };
    const project = await (hash.length > 1 ? fromFragment(hash).catch(damaged) : fallback());
    if (hash === location.hash) workspace.open({ project, view: 'tree', steps: [] });
    saved = workspace.state;
  };
  workspace.on('edited', save);
  workspace.on('edited', linkSoon);
  workspace.on('moved', save);
  addEventListener('beforeunload', flush);
  addEventListener('popstate', () => void restore());
  await restore();
}
