// With no mouse.

import assert from 'node:assert/strict';

import { HARD } from './site.js';
import { pageTest, result, tab, textOf, verdict } from './support.js';

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

pageTest('Tab passes through the editor, and indents only once it is in use', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await verdict(page);
  await page.locator('#files button').focus();
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  assert.equal(await focused(page), 'report');
  assert.equal(await textOf(page, 'hard.yaml'), HARD);

  await page.locator('#report').focus();
  for (const key of ['Shift+Tab', 'Home', 'Tab']) await page.keyboard.press(key);
  assert.equal(await textOf(page, 'hard.yaml'), `  ${HARD}`);
});

pageTest('the focus goes from Stop to the result', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await tab(page, 'Solve');
  await page.getByLabel('Make least').selectOption('mean');
  await page.locator('#solve-form button').press('Enter');
  await page.getByText('Best so far').waitFor();
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
  await result(page, 'solve');
  await page.keyboard.press('Tab');
  assert.equal(await focused(page), 'See the tree');
});
