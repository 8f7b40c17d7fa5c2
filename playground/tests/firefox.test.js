// Stopping a worker rests on how a browser treats blobs, so a second browser is tried.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { launch, PATIENCE_MS } from '../../tests/browser/support.js';
import { find } from './elements.js';
import { HARD, linkTo } from './site.js';
import { DESKTOP } from './support.js';

test('in Firefox a link opens, Stop keeps the best tree, and a reload keeps that', async (context) => {
  const browser = await launch('firefox');
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport(DESKTOP);

  await page.goto(linkTo({ 'hard.yaml': HARD }));
  await find(page, '#verdict', 'Refuted');
  await page.click('#tab-solve');
  await page.select('#solve-form select', 'mean');
  await page.click('#solve-form button');
  await find(page, '#solve-result', 'Best so far');
  await page.click('.running button');
  await find(page, '#solve-result', 'Best found');
  await find(page, '#verdict', 'Proved');
  await page.reload();
  await find(page, '#verdict', 'Proved');
  assert.match(await page.$eval('#verdict', (strip) => strip.textContent), /4,096 cases, all solved/);
});
