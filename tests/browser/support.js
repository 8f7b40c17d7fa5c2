// Running the binary that `cargo test` built, or the one that ODDBALL names.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string[]} args
 * @param {string} [input]
 */
export function oddball(args, input) {
  const binary = process.env.ODDBALL ?? `${root}/target/debug/oddball`;
  return execFileSync(binary, args, { cwd: root, input, encoding: 'utf8', maxBuffer: 1 << 28 });
}
