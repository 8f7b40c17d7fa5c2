// Running the binary that `cargo test` built, or the one that ODDBALL names; and Chromium.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string[]} args
 * @param {string} [input]
 */
export function oddball(args, input) {
  const binary = process.env.ODDBALL ?? `${root}/target/debug/oddball`;
  return execFileSync(binary, args, { cwd: root, input, encoding: 'utf8', maxBuffer: 1 << 28 });
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath });
}
