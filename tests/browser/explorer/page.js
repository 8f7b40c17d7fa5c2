// The explorer as a user meets it: a file, in the browser that ODDBALL_BROWSER names.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PATIENCE_MS, launch, oddball } from '../support.js';

export const browserName = process.env.ODDBALL_BROWSER ?? 'chromium';
export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 844, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), 'oddball-'));
/** Errors in any page, and any request that one makes. */
const troubles = [];
let [browser, isDark, tab, files] = [null, false, null, 0];

afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs a command on a shipped strategy, or on the text of one, or on an object that stands for it. */
export function run(command, strategy, ...flags) {
  if (/^[\w-]+$/.test(strategy)) return oddball([command, `strategies/${strategy}.yaml`, ...flags]);
  return oddball([command, '-', ...flags], typeof strategy === 'string' ? strategy : JSON.stringify(strategy));
}

/** Opens the page of a strategy in place of the one before. `wrap` makes another page around it. */
export async function open(strategy, { screen = DESKTOP, dark = isDark, format = 'html', flags = [], hash = '', wrap = (page) => page } = {}) {
  const file = join(folder, `${files++}.html`);
  writeFileSync(file, wrap(run('render', strategy, '--format', format, ...flags)));
  const { href } = pathToFileURL(file);
  await (dark === isDark ? tab : browser)?.close();
  if (!browser || dark !== isDark) [browser, isDark] = [await launch(browserName, { dark }), dark];
  tab = await browser.newPage();
  tab.setDefaultTimeout(PATIENCE_MS);
  tab.on('pageerror', (error) => troubles.push(error.message));
  tab.on('request', (request) => request.url().startsWith(href) || troubles.push(request.url()));
  await tab.setViewport(screen);
  await tab.goto(href + hash);
  return tab;
}

export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
export const text = async (page, selector) => (await texts(page, selector)).join();
export const count = async (page, selector) => (await texts(page, selector)).length;
export const heading = (page) => text(page, '#question h2');
export const outcomes = (page) => page.$$eval('#outcomes button', (all) => all.map((button) => button.getAttribute('aria-label')));
export const boxOf = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

/** A single click. The pointer leaves first, or Firefox would count it as the second of a pair. */
export async function click(page, ...selectors) {
  for (const selector of selectors) {
    await tab.mouse.move(0, 0);
    await page.click(selector);
  }
}

export const choose = (page, ...names) => click(page, ...names.map((name) => `#outcomes [aria-label^="${name},"]`));

export async function press(...keys) {
  for (const key of keys) await tab.keyboard.press(key);
}

/** Types over what a field holds, and presses Enter. */
export async function enter(page, selector, typed) {
  await page.$eval(selector, (field, typed) => (field.focus(), (field.value = typed)), typed);
  await press('Enter');
}

/** Whether there are such elements, and the middle of each is on the screen with nothing over it. */
export function inView(page, selector) {
  return page.$$eval(selector, (all) => all.length > 0 && all.every((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }));
}
