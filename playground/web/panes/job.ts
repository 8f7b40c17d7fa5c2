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
  private clock?: ReturnType<typeof setInterval>;
  private readonly outdated = h(
    'p',
    { className: 'outdated' },
    'This is about the file as it was before you changed it.',
  );

  isBusy = false;

  /** `onChange` hears when it starts or ends. */
  constructor(
    name: string,
    private readonly onChange = () => {},
    private readonly tab = name,
  ) {
    this.output = Object.assign(byId(`${name}-result`), { tabIndex: -1 });
    workspace.on('opened', () => this.clear());
    workspace.on('edited', () => (this.outdated.hidden = false));
  }

  clear(...remark: Child[]): void {
    this.engine.cancel();
    this.settle(...remark);
  }

  /** After `seconds` of progress, it is stopped as by the user. `wayBack` stands below a refusal. */
  run<C extends keyof Commands>(
    command: C,
    args: Commands[C][0],
    describe: (progress: Progress, bar: HTMLProgressElement) => string,
    show: (result: Commands[C][1]) => Child[],
    { seconds = Infinity, project = workspace.project, wayBack = null as Child } = {},
  ): void {
    this.outdated.hidden = true;
    const [bar, words, start] = [h('progress', { ariaLabel: 'Progress' }), h('span', {}, 'Starting.'), Date.now()];
    const abandon = Object.assign(
      button('Give up', () => this.clear(h('p', {}, 'Ended with no result.'))),
      { hidden: true },
    );
    const stop = button('Stop', () => {
      this.engine.stop();
      Object.assign(stop, { ariaDisabled: 'true', textContent: 'Stopping…', onclick: null });
      setTimeout(() => (abandon.hidden = false), GRACE_MS);
    });
    this.show(true, h('div', { className: 'running' }, bar, words, stop, abandon));

    // Some stages report nothing, so the clock is the page's own.
    let [stage, deadline] = ['Preparing.', Infinity];
    const tick = () => fill(words, `${Math.floor((Date.now() - start) / 1000)} s. ${stage}`);
    this.clock = setInterval(tick, 1000);
    const onProgress = (progress: Progress) => {
      stage = describe(progress, bar);
      tick();
      deadline = Math.min(deadline, Date.now() + 1000 * seconds);
      if (Date.now() > deadline) stop.click();
    };
    const refused = ifRefused((findings) => this.settle(findingList(findings), wayBack));
    this.engine.ask(command, args, project, onProgress).then((result) => this.settle(...show(result)), refused);
  }

  /** Puts a result in the editor, which does not make the others outdated. The history has what it replaces. */
  use(text: string, label: string): void {
    const isCurrent = this.outdated.hidden;
    workspace.write(workspace.project.main, text, { label });
    this.outdated.hidden = isCurrent;
  }

  private settle(...children: Child[]): void {
    this.show(false, children.length > 0 && this.outdated, ...children);
  }

  private show(isBusy: boolean, ...children: Child[]): void {
    // The button that was pressed goes, which would send the keyboard elsewhere.
    const hadFocus = this.output.contains(document.activeElement);
    clearInterval(this.clock);
    fill(this.output, ...children);
    this.isBusy = isBusy;
    this.onChange();
    byId(`tab-${this.tab}`).ariaBusy = this.output.ariaBusy = String(isBusy);
    if (hadFocus) this.output.focus({ preventScroll: true });
  }
}
