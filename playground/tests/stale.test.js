// Nothing stale or unfinished is shown as done.

import assert from 'node:assert/strict';

import { drawn, example, press, reports, tab, testOnBoth, type, verdict } from './support.js';

testOnBoth('a stopped check or an invalid file shows nothing of the file before', async (page, open) => {
  await open();
  for (const [text, word] of [
    ['puzzle: {kind: mastermind, pegs: 5, colors: 8}\nstrategy: rule entropy\n', 'Not checked'],
    ['puzzle: [\n', 'Invalid'],
  ]) {
    await example(page, 'twelve-balls.yaml');
    await tab(page, 'Key');
    await drawn(page, 'key');
    await type(page, text);
    if (word === 'Not checked') await press(page, 'Stop');
    assert.equal(await verdict(page), word);
    await tab(page, 'Key');
    assert.ok(await page.locator('#print-key').isDisabled());
    for (const media of ['print', 'screen']) {
      await page.emulateMedia({ media });
      assert.doesNotMatch(await page.locator('body').innerText(), /Proved|all solved|heavy/);
    }
  }
});

testOnBoth('a large tree is printed whole, and with no button', async (page, open) => {
  await open();
  await example(page, 'hurkle.yaml');
  await page.getByRole('button', { name: 'Show more' }).waitFor();
  await page.evaluate(() => (window.print = () => (document.title = 'Printed')));
  await page.locator('#print-tree').dispatchEvent('click');
  await page.waitForFunction(() => document.title === 'Printed');
  await page.emulateMedia({ media: 'print' });
  assert.equal(await page.locator('button:visible').count(), 0);
  const sheets = await page
    .locator('#printout img:visible')
    .evaluateAll((all) => Promise.all(all.map(async ({ src }) => (await fetch(src)).text())));
  assert.equal(new Set(sheets.join().match(/\d+,\d+(?=<\/)/g)).size, 225);
});

testOnBoth('the download that stands out works alone', async (page, open) => {
  await open();
  for (const [file, words, first] of [
    ['kettle.yaml', '7 rows', 'All together (zip)'],
    ['hurkle.yaml', '225', 'hurkle.yaml'],
  ]) {
    await example(page, file);
    await reports(page, words);
    await press(page, 'Download');
    assert.equal(await page.locator('#downloads[open] .primary').textContent(), first);
    await page.keyboard.press('Escape');
  }
});

testOnBoth('if the module does not load, the file is not blamed', async (page, open) => {
  await page.route('**/oddball.wasm', (route) => route.abort());
  await open();
  assert.equal(await verdict(page), 'Not checked');
  await page.unroute('**/oddball.wasm');
  await press(page, 'Check again');
  assert.equal(await verdict(page), 'Proved');
});
