// Runs the library off the page's thread, one request at a time.
//
// A worker gets no message while it computes, and shared memory needs headers that a static host does not send.
// But it can read a blob synchronously, and the page can revoke one at any time. That is the signal to stop.

import { answer, initSync } from '../pkg/oddball.js';
import type { FromWorker, Host, Progress, Reply, ToWorker } from './protocol';

const POLL_MS = 100;

const post = (message: FromWorker) => postMessage(message);

function canRead(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** In a browser that reads no blob at all, a job runs on until the page ends it. */
const control = URL.createObjectURL(new Blob());
const isRevoked = (url: string) => !canRead(url) && canRead(control);

onmessage = ({ data: { module, request, files, permit } }: MessageEvent<ToWorker>) => {
  const [missing, progress] = [new Set<string>(), {} as Progress];
  let [polled, stopped] = [Date.now(), false];
  const start = performance.now();
  const host: Host = {
    read(path) {
      const bytes = files.get(path);
      if (!bytes) missing.add(path);
      return bytes;
    },
    stopped() {
      if (!stopped && Math.abs(Date.now() - polled) > POLL_MS) {
        post({ progress });
        stopped = isRevoked(permit);
        polled = Date.now();
      }
      return stopped;
    },
    searching(best, lowerBound) {
      progress.best = best;
      progress.lowerBound = lowerBound;
    },
    seconds: () => (performance.now() - start) / 1000,
    found: (found) => post({ progress: { ...progress, found } }),
    tried(count) {
      progress.tried = count;
    },
  };
  try {
    const { memory } = initSync({ module });
    const reply = JSON.parse(answer(request, host)) as Reply<unknown>;
    post({ reply, missing: [...missing], memory: memory.buffer.byteLength });
  } catch (error) {
    post({ crash: String(error) });
  }
};
