// The state that the parts of the page share. They know this, and not each other.

import { encode, type Named, type Project, withFile } from './project';
import type { Checked, Objective, Place } from './protocol';
import type { Typing } from './recorder';

/** All that a reload keeps. */
export interface State {
  readonly project: Project;
  /** The tab that is open. */
  readonly view: string;
  /** Where the Walk tab is, as the explorer writes it. */
  readonly walk?: string;
  /** The position in the Play tab. */
  readonly steps: readonly (readonly [question: string, outcome: string])[];
  /** The strategy file with the best tree of a search that has not ended. */
  readonly found?: string;
}

/** Why a file changed: for a reason that the history shows, or by typing. */
export type Cause = { label: string } | { typing: Typing };

/** What the Solve tab is to find. */
export type Mode = 'fresh' | 'gaps' | 'fixed' | 'count' | 'front';

interface Events {
  /** Another project took the place of this one. */
  opened: [label: string];
  edited: [before: Project, cause: Cause];
  /** The view or the position changed. */
  moved: [];
  checked: [report: Checked];
  /** The check ended without a verdict. */
  unchecked: [];
  /** Requests, which one part makes and another meets. */
  reveal: [place: Place];
  /** Adds settings to the puzzle, and may then find a new key. */
  apply: [settings: string[], solves?: boolean];
  supply: [path: string];
  solve: [mode: Mode, minimize?: Objective, errors?: string];
  /** Checks a certificate against the puzzle. */
  certify: [file: Named];
  mend: [];
  /** Puts text in a place of a file. */
  replace: [place: Place, text: string];
  /** Makes a table that can be edited of a workbook's cells. */
  copy: [rows: string[][]];
  /** Shows these cells in the Spreadsheet dialog. */
  cells: [text: string];
  /** The history is about to be read. */
  listing: [];
  /** A question for the Play tab. Unless the user picked it, it gives way to what they are typing. */
  choose: [question: string, isPicked: boolean];
}

class Workspace {
  state: State = { project: { main: '', files: new Map() }, view: 'tree', steps: [] };
  /** The files that the project names and lacks. */
  missing: readonly string[] = [];
  /** As of the last check. */
  isTable = false;
  private listeners: { [E in keyof Events]?: ((...args: Events[E]) => void)[] } = {};

  get project(): Project {
    return this.state.project;
  }

  on<E extends keyof Events>(event: E, listener: (...args: Events[E]) => void): void {
    const listeners: (typeof listener)[] = (this.listeners[event] ??= []);
    listeners.push(listener);
  }

  emit<E extends keyof Events>(event: E, ...args: Events[E]): void {
    this.listeners[event]?.forEach((listener) => listener(...args));
  }

  open(state: State, label: string): void {
    [this.state, this.missing, this.isTable] = [state, [], false];
    this.emit('opened', label);
  }

  change(project: Project, cause: Cause): void {
    const before = this.project;
    this.state = { ...this.state, project, found: undefined };
    this.emit('edited', before, cause);
  }

  write(name: string, content: string | Uint8Array, cause: Cause): void {
    this.change(withFile(this.project, name, typeof content === 'string' ? encode(content) : content), cause);
  }

  move(to: Partial<Omit<State, 'project'>>): void {
    this.state = { ...this.state, ...to };
    this.emit('moved');
  }
}

export const workspace = new Workspace();
