// Drives the page in Chromium.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';

import { chromium } from 'playwright-core';

import { linkTo, origin, site } from './site.js';

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
/** 400 MB for each worker. */
const AS_LITTLE_AS_A_PHONE = '--js-flags=--wasm-max-mem-pages=6400';
let launched;
const browser = () =>
  (launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [AS_LITTLE_AS_A_PHONE],
  }));
after(async () => (await launched)?.close());

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A test with a page of its own. It fails if the page throws, breaks its policy or asks another address for anything. */
export function pageTest(name, body, options = {}) {
  test(name, async () => {
    const context = await (await browser()).newContext({ viewport: { width: 1360, height: 850 }, ...options });
    context.setDefaultTimeout(120_000);
    const troubles = [];
    context.on('request', (request) => {
      const url = request.url().replace(/^blob:/, '');
      if (!url.startsWith(`${origin}/`) && !url.startsWith('data:')) troubles.push(`asked for ${url}`);
    });
    context.on('response', (response) => response.status() === 404 && troubles.push(`no ${response.url()}`));
    context.on('weberror', (error) => troubles.push(error.error().stack));
    context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && troubles.push(line.text()));
    const page = await context.newPage();
    /** Loads the page afresh, at an address or with these files in its link. */
    const open = async (target = site) => {
      await page.goto('about:blank');
      await page.goto(typeof target === 'string' ? target : linkTo(target));
    };
    try {
      await body(page, open);
      assert.deepEqual(troubles, []);
    } finally {
      await context.close();
    }
  });
}

/** The same test at a desk and on a phone. */
export function testOnBoth(name, body) {
  pageTest(name, body);
  pageTest(`${name}, on a phone`, body, PHONE);
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

export const tab = (page, name) => page.getByRole('tab', { name }).click();

/** The verdict, once it is that of the text as it stands. */
export const verdict = (page) => page.locator('#app[aria-busy=false] #verdict strong').textContent();

export const drawn = (page, view) => page.locator(`#${view}[data-state=drawn]`).waitFor();

/** The result of a job, once it has ended. */
export const result = (page, view) => page.locator(`#${view}-result[aria-busy=false]`).innerText();

/** A phone shows the file in a tab of its own. */
export async function edit(page, file) {
  await page.locator('#files button').first().waitFor({ state: 'attached' });
  if (await page.locator('#tab-edit').isVisible()) await tab(page, 'Edit');
  if (file) await page.locator('#files').getByRole('button', { name: file, exact: true }).click();
}

export const cell = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}`, { exact: true });

export async function type(page, text) {
  await edit(page);
  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

export async function download(page, label) {
  await press(page, 'Download');
  const saved = page.waitForEvent('download');
  await page.locator('#downloads').getByRole('button', { name: label, exact: true }).click();
  const bytes = readFileSync(await (await saved).path());
  await page.keyboard.press('Escape');
  return bytes;
}

export const textOf = async (page, name) => (await download(page, name)).toString();

/** The text of every file in every version that History lists. */
export async function earlierTexts(page) {
  await press(page, 'History');
  await page.locator('#history[open]').waitFor();
  const older = page.getByRole('button', { name: 'Show older ones' });
  if (await older.isVisible()) await older.click();
  await older.waitFor({ state: 'detached' });
  await page.locator('#versions details').evaluateAll((all) => all.forEach((one) => (one.open = true)));
  await page.locator('#versions details:not(:has(pre))').first().waitFor({ state: 'detached' });
  const texts = await page.locator('#versions pre').allTextContents();
  await page.keyboard.press('Escape');
  return texts;
}

export async function example(page, file) {
  await press(page, 'Examples');
  await page.locator(`#examples button[value="${file}"]`).click();
}

export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
}

/** Waits until the report holds these words. */
export const reports = (page, words) =>
  page.locator('#app[aria-busy=false] #report', { hasText: words }).waitFor({ state: 'attached' });
