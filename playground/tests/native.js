// What the playground is held to.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const dist = join(root, 'playground/dist');
export const bundled = readdirSync(join(root, 'strategies')).filter((name) => name.endsWith('.yaml'));

/** What the binary that `cargo test` built prints, or the one that ODDBALL names. */
export function oddball(args, cwd = join(root, 'strategies')) {
  const binary = process.env.ODDBALL ?? join(root, 'target/debug/oddball');
  const { stdout, error } = spawnSync(binary, args, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  assert.ifError(error);
  return stdout;
}
