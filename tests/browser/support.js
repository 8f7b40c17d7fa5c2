// Running the binary that `cargo test` built, or the one that ODDBALL names; and driving a browser.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
/** Puppeteer's own 30 seconds are too few on a busy machine. */
export const PATIENCE_MS = 120_000;

/**
 * @param {string[]} args
 * @param {string} [input]
 */
export function oddball(args, input) {
  const binary = process.env.ODDBALL ?? `${root}/target/debug/oddball`;
  return execFileSync(binary, args, { cwd: root, input, encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** @param {string[]} names */
function onPath(...names) {
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH; install it, or set CHROMIUM or FIREFOX to the browser`);
  return found;
}

/**
 * Starts the installed browser, which the variable CHROMIUM or FIREFOX may name.
 * @param {'chromium' | 'firefox'} name
 * @param {{dark?: boolean, args?: string[]}} options Firefox cannot change its colour scheme once it runs. `args` are for Chromium.
 */
export function launch(name = 'chromium', { dark = false, args = [] } = {}) {
  if (name === 'firefox') {
    return puppeteer.launch({
      browser: 'firefox',
      timeout: PATIENCE_MS,
      executablePath: process.env.FIREFOX ?? onPath('firefox-esr', 'firefox'),
      extraPrefsFirefox: { 'layout.css.prefers-color-scheme.content-override': dark ? 0 : 1 },
    });
  }
  // Chromium's sandbox does not start as root.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return puppeteer.launch({
    timeout: PATIENCE_MS,
    executablePath: process.env.CHROMIUM ?? onPath('chromium'),
    args: [...asRoot, ...args, '--disable-component-update', '--disable-quic', `--blink-settings=preferredColorScheme=${dark ? 0 : 1}`],
  });
}
