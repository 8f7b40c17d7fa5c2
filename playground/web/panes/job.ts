// A request that may take long, with its progress and its stop button.

import { button, byId, type Child, fill, h, number } from '../dom';
import { Engine, ifRefused } from '../engine';
import { findingList } from '../findings';
import type { Commands, Progress } from '../protocol';
import { workspace } from '../workspace';

/** How long a job has to hand in what it has, before the user is offered a way to end it with nothing. */
const GRACE_MS = 3000;

export const bounds = ({ best, lowerBound }: Progress): string => {
  const so = best === undefined ? 'Searching.' : `Best so far: ${number(best)}.`;
  return lowerBound ? `${so} None can be below ${number(lowerBound)}.` : so;
};

/** Shows its progress and then its result in the element `NAME-result`. */
export class Job {
  private readonly engine = new Engine();
  private readonly output: HTMLElement;
  private readonly outdated = h(
    'p',
    { className: 'outdated' },
    'This is about the file as it was before you changed it.',
  );

  constructor(private readonly name: string) {
    this.output = byId(`${name}-result`);
    workspace.on('opened', () => this.clear());
    workspace.on('edited', () => (this.outdated.hidden = false));
  }

  clear(...remark: Child[]): void {
    this.engine.cancel();
    this.settle(...remark);
  }

  run<C extends keyof Commands>(
    command: C,
    args: Commands[C][0],
    describe: (progress: Progress, bar: HTMLProgressElement) => string,
    show: (result: Commands[C][1]) => Child[],
  ): void {
    this.outdated.hidden = true;
    const [bar, words, start] = [h('progress', { ariaLabel: 'Progress' }), h('span', {}, 'Starting.'), Date.now()];
    const abandon = Object.assign(
      button('Give up', () => this.clear(h('p', {}, 'Ended with no result.'))),
      { hidden: true },
    );
    const stop = button('Stop', () => {
      this.engine.stop();
      Object.assign(stop, { disabled: true, textContent: 'Stopping…' });
      setTimeout(() => (abandon.hidden = false), GRACE_MS);
    });
    fill(this.output, h('div', { className: 'running' }, bar, words, stop, abandon));
    byId(`tab-${this.name}`).ariaBusy = this.output.ariaBusy = 'true';
    const onProgress = (progress: Progress) =>
      fill(words, `${Math.floor((Date.now() - start) / 1000)} s. ${describe(progress, bar)}`);
    const refused = ifRefused((findings) => this.settle(findingList(findings)));
    this.engine
      .ask(command, args, workspace.project, onProgress)
      .then((result) => this.settle(...show(result)), refused);
  }

  /** A button that puts `text` in the editor, and then turns into one that takes it back. */
  useButton(label: string, text: string): HTMLButtonElement {
    let before: Uint8Array | undefined;
    const made = button(label, () => {
      const { main, files } = workspace.project;
      const [content, isCurrent] = [before ?? text, this.outdated.hidden];
      before = before ? undefined : files.get(main);
      workspace.write(main, content);
      this.outdated.hidden = isCurrent;
      made.textContent = before ? 'Undo' : label;
    });
    return made;
  }

  private settle(...children: Child[]): void {
    fill(this.output, children.length > 0 && this.outdated, ...children);
    byId(`tab-${this.name}`).ariaBusy = this.output.ariaBusy = 'false';
  }
}
