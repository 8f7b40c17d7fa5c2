// Stopping a worker rests on how a browser treats blobs, so a second browser is tried.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launch, PATIENCE_MS } from '../../tests/browser/support.js';
import { HARD, linkTo } from './site.js';

test('in Firefox a link opens, Stop keeps the best tree, and a reload keeps that', async (context) => {
  const browser = await launch('firefox');
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport({ width: 1360, height: 850 });
  const shows = (selector, words) =>
    page.waitForFunction(
      (selector, words) => document.querySelector(selector)?.textContent.includes(words),
      { polling: 100 },
      selector,
      words,
    );

  await page.goto(linkTo({ 'hard.yaml': HARD }));
  await shows('#verdict', 'Refuted');
  await page.click('#tab-solve');
  await page.select('#solve-form select', 'mean');
  await page.click('#solve-form button');
  await shows('#solve-result', 'Best so far');
  await page.click('.running button');
  await shows('#solve-result', 'Best found');
  await shows('#verdict', 'Proved');
  await page.reload();
  await shows('#verdict', 'Proved');
  assert.match(await page.$eval('#verdict', (strip) => strip.textContent), /4,096 cases, all solved/);
});
