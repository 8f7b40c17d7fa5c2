// What differs on a phone.

import assert from 'node:assert/strict';

import { click, fill, gone, isDisabled, isVisible, tap, texts } from './elements.js';
import { button, CELLS, drawn, field, pageTest, PHONE, press, says, tab, verdict } from './support.js';

const phoneTest = (name, body) => pageTest(name, body, PHONE);

phoneTest('a key has its settings beside it, and a button takes one back', async (page, open) => {
  await open();
  await press(page, 'Spreadsheet');
  await fill(page, CELLS, 'animal\tlegs\ncat\t4\nhorse\t\nhen\t2\nant\t6\n');
  await press(page, 'Make a key');
  await tap(page, '#key button', 'literal:');
  await gone(page, '#key button', 'literal:');
  await tab(page, 'Edit');
  assert.equal(await verdict(page), 'Proved');
  await press(page, 'Undo in the editor');
  assert.equal(await verdict(page), 'Invalid');
  assert.ok(await isDisabled(page, button('Undo in the editor')));
  await press(page, 'Redo in the editor');
  assert.equal(await verdict(page), 'Proved');
});

phoneTest('a worksheet can be printed, and an advised weighing is seen whole', async (page, open) => {
  await open();
  await click(page, field('Worksheet'));
  await drawn(page, 'tree');
  assert.ok(await isVisible(page, '#print-tree'));
  await tab(page, 'Play');
  await says(page, 'The best next questions');
  const question = await page.$eval('#question', (one) => [one.value, one.scrollWidth <= one.clientWidth]);
  assert.deepEqual(question, ['1 2 3 4 vs 5 6 7 8', true]);
});

phoneTest('nothing sticks out, and a finding leads to the editor', async (page, open) => {
  const wrong =
    'puzzle: {kind: weighing, balls: 3, odd: heavy}\n\nstrategy: {weigh: 1 vs 2, left: 2 heavy, else: deduce}';
  await open({ 'three.yaml': wrong });
  assert.equal(await verdict(page), 'Refuted');
  for (const name of await texts(page, '[role=tab]:not([hidden])')) {
    await tab(page, name);
    const misfits = await page.$$eval('#app :is(button:not(.link, .inline), select)', (all) =>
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
