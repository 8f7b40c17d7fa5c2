// The page's side of a worker.

import type { Project } from './project';
import type { Commands, Finding, FromWorker, Progress, ToWorker } from './protocol';

/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const MOST_IDLE_BYTES = 128 << 20;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch('oddball.wasm');
  if (!response.ok) throw new Error(`oddball.wasm: ${response.status}`);
  // Not `compileStreaming`, which fails where a host does not know the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Why a request has no result. */
export class Refusal extends Error {
  constructor(readonly findings: Finding[]) {
    super(findings[0]?.message);
  }

  static of(code: string, message: string, hint: string, ...notes: string[]): Refusal {
    return new Refusal([{ code, severity: 'error', message, label: '', place: null, notes, hints: [[hint]] }]);
  }
}

/** The request was ended, or a later one took its place. */
export class Cancelled extends Error {}

const unloaded = (cause: string) =>
  Refusal.of('unloaded', 'oddball could not be loaded', 'check the connection, and reload the page', cause);

/** Memory ran out, or the stack, or a 32-bit count. The module cannot tell which. */
const crashed = (cause: string) =>
  Refusal.of(
    'too-large',
    'this is too large for the browser',
    'your text is safe; make the puzzle smaller, or download the file for the `oddball` command',
    `the browser says: ${cause}`,
  );

/** Runs one request at a time. A new one cancels the one before. */
export class Engine {
  /** The files that the last request looked for in vain. */
  missing: string[] = [];
  private worker?: Worker;
  private running?: { permit: string; reject: (reason: Error) => void };

  ask<C extends keyof Commands>(
    command: C,
    args: Commands[C][0],
    { main, files }: Project,
    onProgress?: (progress: Progress) => void,
  ): Promise<Commands[C][1]> {
    this.cancel();
    return new Promise((resolve, reject) => {
      const running = (this.running = { permit: URL.createObjectURL(new Blob()), reject });
      const fail = (reason: Error) => this.running === running && this.cancel(reason);
      const start = (module: WebAssembly.Module) => {
        if (this.running !== running) return;
        const worker = (this.worker ??= new Worker('worker.js'));
        worker.onerror = (event) => fail(unloaded(event.message || 'worker.js did not start'));
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if (this.running !== running) return;
          if ('progress' in data) return onProgress?.(data.progress);
          if ('crash' in data) return fail(crashed(data.crash));
          this.missing = data.missing;
          this.finish(data.memory <= MOST_IDLE_BYTES);
          if ('errors' in data.reply) reject(new Refusal(data.reply.errors));
          else resolve(data.reply.value as Commands[C][1]);
        };
        const request = JSON.stringify({ command, file: main, ...args });
        worker.postMessage({ module, request, files, permit: running.permit } satisfies ToWorker);
      };
      (compiled ??= compile()).then(start).catch((error: unknown) => {
        compiled = undefined;
        fail(unloaded(String(error)));
      });
    });
  }

  /** Asks the request to end with what it has. */
  stop(): void {
    if (this.running) URL.revokeObjectURL(this.running.permit);
  }

  /** Ends the request at once, with nothing. */
  cancel(reason: Error = new Cancelled()): void {
    if (!this.running) return;
    this.running.reject(reason);
    this.finish(false);
  }

  private finish(keepsWorker: boolean): void {
    this.stop();
    this.running = undefined;
    if (keepsWorker) return;
    this.worker?.terminate();
    this.worker = undefined;
  }
}

/** A handler for a request's failure that shows a refusal, and passes over a cancellation. */
export const ifRefused = (show: (findings: Finding[]) => void) => (error: unknown) => {
  if (error instanceof Refusal) show(error.findings);
  else if (!(error instanceof Cancelled)) throw error;
};
