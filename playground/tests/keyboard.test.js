// With no mouse.

import assert from 'node:assert/strict';

import { fill, keys, select } from './elements.js';
import { HARD } from './site.js';
import { cell, edit, MODIFIER, pageTest, result, says, tab, textOf, verdict } from './support.js';

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

pageTest('Tab passes through the editor, and indents only once it is in use', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await verdict(page);
  await page.focus('#files button');
  await keys(page, 'Tab', 'Tab');
  assert.equal(await focused(page), 'report');
  assert.equal(await textOf(page, 'hard.yaml'), HARD);

  await page.focus('#report');
  await keys(page, 'Shift+Tab', 'Home', 'Tab');
  assert.equal(await textOf(page, 'hard.yaml'), `  ${HARD}`);
});

pageTest('the focus goes from Stop to the result', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await tab(page, 'Solve');
  await select(page, 'Make least', 'mean');
  await page.focus('#solve-form button');
  await keys(page, 'Enter');
  await says(page, 'Best so far');
  await keys(page, 'Tab', 'Enter');
  await result(page, 'solve');
  await keys(page, 'Tab');
  assert.equal(await focused(page), 'See the tree');
});

pageTest('Undo in the grid keeps the focus in its cell', async (page, open) => {
  const table = 'fault,lamp\nfuse,off\nbulb,on\n';
  await open({ 'k.yaml': 'puzzle: {kind: table, file: t.csv}', 't.csv': table });
  await edit(page, 't.csv');
  await fill(page, cell(2, 1), 'plug');
  await keys(page, `${MODIFIER}+z`);
  await page.waitForFunction(() => document.activeElement.value === 'fuse');
});
