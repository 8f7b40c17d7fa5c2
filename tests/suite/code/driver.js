// Follows scripts through generated JavaScript, as running.rs describes.
/* global console */

import input from './input.js';
import * as module from './tree.js';

/** @type {any} */
const { NoRowFitsError, UnexpectedOutcomeError, decide } = module;

/** @type {(script: string, ...options: {strict: boolean}[]) => string} */
function follow(script, ...options) {
  const fields = script.split('\x1f').slice(0, -1);
  let used = 0;
  /** @type {(question: string) => any} */
  const ask = (question) => {
    const index = fields.findIndex((field, at) => at % 2 === 0 && field === question);
    if (index < 0) throw new Error(`no reply for ${question}`);
    const [, reply] = fields.splice(index, 2);
    used += 1;
    return reply.startsWith('=') ? Number(reply.slice(1)) : reply;
  };
  try {
    return `${decide(ask, ...options)}\x1f${used}\x1e`;
  } catch (error) {
    if (NoRowFitsError && error instanceof NoRowFitsError) return `!${follow(script)}`;
    if (!(error instanceof UnexpectedOutcomeError)) throw error;
    return `unexpected\x1f${used}\x1e`;
  }
}

console.log(input.split('\x1e').slice(0, -1).map((script) => follow(script, { strict: true })).join(''));
