// The state that the parts of the page share. They know this, and not each other.

import { encode, type Project, withFile } from './project';
import type { Commands, Place } from './protocol';

/** All that a reload keeps. */
export interface State {
  readonly project: Project;
  /** The tab that is open. */
  readonly view: string;
  /** Where the Walk tab is, as the explorer writes it. */
  readonly walk?: string;
  /** The position in the Play tab. */
  readonly steps: readonly (readonly [question: string, outcome: string])[];
}

interface Events {
  /** Another project took the place of this one. */
  opened: [];
  edited: [];
  /** The view or the position changed. */
  moved: [];
  checked: [report: Commands['check'][1]];
  /** Requests, which one part makes and another meets. */
  reveal: [place: Place];
  apply: [settings: string[]];
  supply: [path: string];
  solve: [fresh: boolean];
  /** A question for the Play tab. Unless the user picked it, it gives way to what they are typing. */
  choose: [question: string, isPicked: boolean];
}

class Workspace {
  state: State = { project: { main: '', files: new Map() }, view: 'tree', steps: [] };
  /** The files that the project names and lacks. */
  missing: readonly string[] = [];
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

  open(state: State): void {
    [this.state, this.missing] = [state, []];
    this.emit('opened');
  }

  write(name: string, content: string | Uint8Array): void {
    const bytes = typeof content === 'string' ? encode(content) : content;
    this.state = { ...this.state, project: withFile(this.project, name, bytes) };
    this.emit('edited');
  }

  move(to: Partial<Omit<State, 'project'>>): void {
    this.state = { ...this.state, ...to };
    this.emit('moved');
  }
}

export const workspace = new Workspace();
