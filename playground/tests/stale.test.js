// Nothing stale or unfinished is shown as done.

import assert from 'node:assert/strict';

import { find, gone, innerText, isDisabled, isVisible, keys, texts } from './elements.js';
import { host } from './site.js';
import {
  button,
  drawn,
  drop,
  example,
  pageTest,
  press,
  reports,
  says,
  tab,
  testOnBoth,
  type,
  verdict,
} from './support.js';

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
    assert.equal(await page.title(), 'twelve-balls.yaml · oddball');
    await tab(page, 'Key');
    assert.ok(await isDisabled(page, '#print-key'));
    for (const media of ['print', 'screen']) {
      await page.emulateMediaType(media);
      assert.doesNotMatch(await innerText(page, 'body'), /Proved|all solved|heavy/);
    }
  }
});

testOnBoth('a large tree is printed whole, and with no button', async (page, open) => {
  await open();
  await example(page, 'hurkle.yaml');
  await find(page, button('Show more'));
  await page.evaluate(() => (window.print = () => (document.title = 'Printed')));
  await page.$eval('#print-tree', (print) => print.click());
  await page.waitForFunction(() => document.title === 'Printed');
  await page.emulateMediaType('print');
  assert.ok(!(await isVisible(page, 'button')));
  const sheets = await page.$$eval('#printout img', (all) =>
    Promise.all(all.filter((sheet) => sheet.checkVisibility()).map(async ({ src }) => (await fetch(src)).text())),
  );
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
    await find(page, '#downloads[open]');
    assert.deepEqual(await texts(page, '#downloads .primary'), [first]);
    await keys(page, 'Escape');
  }
});

testOnBoth('if the module does not load, the file is not blamed', async (page, open) => {
  host.beforeModule = () => Promise.reject();
  await open();
  assert.equal(await verdict(page), 'Not checked');
  host.beforeModule = undefined;
  await press(page, 'Check again');
  assert.equal(await verdict(page), 'Proved');
});

pageTest('a notice lasts as long as what it tells of', async (page, open) => {
  const table = 'fault,lamp\nfuse,off\nbulb,on\n';
  await open();
  await drop(page, { 'a.csv': table, 'b.csv': table });
  await reports(page, '2 rows');
  await says(page, 'only a.csv was read');
  for (const goOn of [() => type(page, 'puzzle: {kind: table, file: a.csv}'), () => example(page, 'eggs.yaml')]) {
    await drop(page, { 'a (1).csv': table });
    await says(page, 'Make a new key instead');
    await goOn();
    await gone(page, '#notice');
  }
});
