// What differs on a phone.

import assert from 'node:assert/strict';

import { drawn, pageTest, PHONE, press, reports, tab, verdict } from './support.js';

const phoneTest = (name, body) => pageTest(name, body, PHONE);

phoneTest('a key has its settings beside it, and a button takes one back', async (page, open) => {
  await open();
  await press(page, 'Spreadsheet');
  await page.getByLabel('Paste the cells').fill('animal\tlegs\ncat\t4\nhorse\t\nhen\t2\nant\t6\n');
  await press(page, 'Make a key');
  const setting = page.locator('#key').getByRole('button', { name: 'literal:' });
  await setting.tap();
  await setting.waitFor({ state: 'detached' });
  await tab(page, 'Edit');
  assert.equal(await verdict(page), 'Proved');
  await press(page, 'Undo in the editor');
  assert.equal(await verdict(page), 'Invalid');
  assert.ok(await page.getByLabel('Undo in the editor').isDisabled());
  await press(page, 'Redo in the editor');
  assert.equal(await verdict(page), 'Proved');
});

phoneTest('a worksheet can be printed, and an advised weighing is seen whole', async (page, open) => {
  await open();
  await page.getByLabel('Worksheet').check();
  await drawn(page, 'tree');
  assert.ok(await page.locator('#print-tree').isVisible());
  await tab(page, 'Play');
  await page.getByText('The best next questions').waitFor();
  const field = await page.locator('#question').evaluate((one) => [one.value, one.scrollWidth <= one.clientWidth]);
  assert.deepEqual(field, ['1 2 3 4 vs 5 6 7 8', true]);
});

phoneTest('nothing sticks out, and a finding leads to the editor', async (page, open) => {
  const wrong =
    'puzzle: {kind: weighing, balls: 3, odd: heavy}\n\nstrategy: {weigh: 1 vs 2, left: 2 heavy, else: deduce}';
  await open({ 'three.yaml': wrong });
  assert.equal(await verdict(page), 'Refuted');
  for (const name of await page.getByRole('tab').allInnerTexts()) {
    await tab(page, name);
    const misfits = await page
      .locator('#app :is(button:not(.link, .inline), select)')
      .evaluateAll((all) =>
        all
          .map((control) => [control.textContent, control.getBoundingClientRect()])
          .filter(([, { width, height, right }]) => width > 0 && (Math.min(width, height) < 44 || right > 390)),
      );
    assert.deepEqual(misfits, [], name);
  }
  await press(page, '1 finding');
  await press(page, 'line 3');
  assert.equal(await page.evaluate(() => getSelection().toString()), '2 heavy');
});
