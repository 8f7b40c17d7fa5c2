// Drives the page in Chromium.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { launch, PATIENCE_MS } from '../../tests/browser/support.js';
import { click, find, gone, innerText, isVisible, keys, named, texts } from './elements.js';
import { host, linkTo, origin, site } from './site.js';

/** 400 MB for each worker. */
const AS_LITTLE_AS_A_PHONE = '--js-flags=--wasm-max-mem-pages=6400';
const downloadPath = mkdtempSync(join(tmpdir(), 'oddball-'));
let browser;
/** Puppeteer has no event for a download, so this asks Chromium itself. */
let session;
after(async () => {
  await browser?.close();
  rmSync(downloadPath, { recursive: true });
});

export const MODIFIER = process.platform === 'darwin' ? 'Meta' : 'Control';
export const DESKTOP = { width: 1360, height: 850 };
export const PHONE = { width: 390, height: 844, hasTouch: true, isMobile: true };

/** A test with a page of its own. It fails if the page throws, breaks its policy or asks another address for anything. */
export function pageTest(name, body, screen = DESKTOP) {
  test(name, async () => {
    browser ??= await launch('chromium', { args: [AS_LITTLE_AS_A_PHONE] });
    session ??= await browser.target().createCDPSession();
    const context = await browser.createBrowserContext();
    const downloads = { behavior: 'allowAndName', browserContextId: context.id, downloadPath, eventsEnabled: true };
    await session.send('Browser.setDownloadBehavior', downloads);
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport(screen);
    const troubles = [];
    page.on('request', (request) => {
      const url = request.url().replace(/^blob:/, '');
      if (!url.startsWith(`${origin}/`) && !url.startsWith('data:')) troubles.push(`asked for ${url}`);
    });
    page.on('response', (response) => response.status() === 404 && troubles.push(`no ${response.url()}`));
    page.on('pageerror', (error) => troubles.push(error.stack ?? error));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && troubles.push(line.text()));
    /** Loads the page afresh, at an address or with these files in its link. */
    const open = async (target = site) => {
      await page.goto('about:blank');
      await page.goto(typeof target === 'string' ? target : linkTo(target));
    };
    try {
      await body(page, open);
      assert.deepEqual(troubles, []);
    } finally {
      host.beforeModule = undefined;
      await context.close();
    }
  });
}

/** The same test at a desk and on a phone. */
export function testOnBoth(name, body) {
  pageTest(name, body);
  pageTest(`${name}, on a phone`, body, PHONE);
}

export const button = (name, within = '') => named(`${within} button`, name);

export const field = (name) => named('input, textarea', name);

export const cell = (row, column) => field(`Row ${row}, column ${column}`);

export const CELLS = field('Paste the cells, with their headings');

export const press = (page, name) => click(page, button(name));

export const tab = (page, name) => click(page, '[role=tab]', name);

/** Waits until these words are on show. */
export const says = (page, words) => find(page, 'body', words);

/** The verdict, once it is that of the text as it stands. */
export const verdict = (page) => innerText(page, '#app[aria-busy=false] #verdict strong');

export const drawn = (page, view) => find(page, `#${view}[data-state=drawn]`);

/** The result of a job, once it has ended. */
export const result = (page, view) => innerText(page, `#${view}-result[aria-busy=false]`);

/** A frame as a place to look in. Each drawing has a new one. */
export const frameOf = (page, selector) => ({
  evaluateHandle: async (...args) => (await (await page.$(selector)).contentFrame()).evaluateHandle(...args),
});

export const explorerOf = (page) => frameOf(page, '#explorer');

/** A phone shows the file in a tab of its own. */
export async function edit(page, file) {
  await page.waitForSelector('#files button');
  if (await isVisible(page, '#tab-edit')) await tab(page, 'Edit');
  if (file) await click(page, button(file, '#files'));
}

export async function selectAll(page) {
  await edit(page);
  await (await find(page, '.cm-content')).focus();
  await keys(page, `${MODIFIER}+a`);
}

export async function type(page, text) {
  await selectAll(page);
  await page.keyboard.sendCharacter(text);
}

const savedAt = [];

/** The bytes that a click on `target` saves. */
export async function saved(page, target) {
  // Chromium drops the eleventh download of a second.
  await sleep(Math.max(0, (savedAt.at(-10) ?? 0) + 1000 - Date.now()));
  const name = new Promise((resolve, reject) => {
    setTimeout(reject, PATIENCE_MS, new Error(`${target.name} was not saved`)).unref();
    session.on('Browser.downloadProgress', ({ state, guid }) => state === 'completed' && resolve(guid));
  });
  await click(page, target);
  const bytes = readFileSync(join(downloadPath, await name));
  savedAt.push(Date.now());
  session.off('Browser.downloadProgress');
  return bytes;
}

export async function download(page, label) {
  await press(page, 'Download');
  const bytes = await saved(page, button(label, '#downloads'));
  await keys(page, 'Escape');
  return bytes;
}

/** Presses a button that asks for a file, and gives it one. */
export async function chosen(page, label, name, text) {
  writeFileSync(join(downloadPath, name), text);
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, label)]);
  await chooser.accept([join(downloadPath, name)]);
}

export const textOf = async (page, name) => (await download(page, name)).toString();

/** The text of every file in every version that History lists. */
export async function earlierTexts(page) {
  await press(page, 'History');
  await find(page, '#history[open]');
  const older = button('Show older ones');
  if (await isVisible(page, older)) await click(page, older);
  await gone(page, older);
  await page.$$eval('#versions details', (all) => all.forEach((one) => (one.open = true)));
  await gone(page, '#versions details:not(:has(pre))');
  const all = await texts(page, '#versions pre');
  await keys(page, 'Escape');
  return all;
}

export async function example(page, file) {
  await press(page, 'Examples');
  await click(page, `#examples button[value="${file}"]`);
}

export async function drop(page, files) {
  await page.waitForSelector('#files button');
  await page.$eval(
    '.cm-content',
    (editor, entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      editor.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
}

/** Waits until the report holds these words, though a phone may not show it. */
export const reports = (page, words) =>
  page.waitForFunction(
    (words) => document.querySelector('#app[aria-busy=false] #report')?.textContent.includes(words),
    {},
    words,
  );
