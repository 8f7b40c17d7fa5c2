// Decides when a text becomes a version of its own. Typing overwrites one version, the draft, for as long as that
// loses nothing: whatever a change would remove has been kept first.

import { difference, type Project } from './project';
import { store, sweep } from './versions';

/** What a keystroke did to the text. */
export type Typing = 'adds' | 'backspaces' | 'replaces';

const SAVING_MS = 300;
/** A few characters that are taken back as they are typed are a slip, and no text. */
const [SLIP_MS, MOST_SLIPS] = [3000, 8];
/** After such a pause, typing starts another version. */
const REST_MS = 60_000;

export function typingOf(before: string, after: string): Typing {
  const { from, to, insert } = difference(before, after);
  return from === to ? 'adds' : to - from === 1 && insert === '' ? 'backspaces' : 'replaces';
}

export class Recorder {
  private draft?: { id: string; hashes: string[] };
  private unsaved?: Project;
  private timer?: ReturnType<typeof setTimeout>;
  private typedAt = 0;
  /** The text before the backspaces that have just been typed, and how many they are. */
  private slip?: { before: Project; count: number };
  private readonly kept = new WeakSet<Project>();

  constructor(private readonly draftLabel: string) {
    addEventListener('pagehide', () => this.flush());
    addEventListener('beforeunload', () => this.flush());
    document.addEventListener('visibilitychange', () => this.flush());
  }

  /** Makes it a version for good. */
  keep(project: Project, label: string): void {
    this.seal();
    store(project, label);
    this.kept.add(project);
  }

  type(before: Project, after: Project, typing: Typing): void {
    const pause = Date.now() - this.typedAt;
    this.slip =
      typing === 'backspaces' ? { before: this.slip?.before ?? before, count: (this.slip?.count ?? 0) + 1 } : undefined;
    const lost = this.slip && (pause > SLIP_MS || this.slip.count > MOST_SLIPS) ? this.slip.before : undefined;
    if (typing === 'replaces' || pause > REST_MS) this.seal();
    if (lost && !this.kept.has(lost)) {
      store(lost, this.draftLabel);
      this.kept.add(lost);
    }
    this.typedAt = Date.now();
    this.unsaved = after;
    this.timer ??= setTimeout(() => this.flush(), SAVING_MS);
  }

  /** Overwrites the draft at once. */
  redraft(project: Project): void {
    this.unsaved = project;
    this.flush();
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.unsaved) return;
    const { id = `${Date.now()} ${Math.random()}`, hashes = [] } = this.draft ?? {};
    this.draft = { id, hashes: store(this.unsaved, this.draftLabel, id) };
    this.unsaved = undefined;
    // A file that stays behind only takes room.
    sweep(hashes).catch(() => undefined);
  }

  /** The draft stays as it is now. */
  seal(): void {
    this.flush();
    this.draft = this.slip = undefined;
  }
}
