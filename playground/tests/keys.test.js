// A key whose table changes.

import assert from 'node:assert/strict';

import { strFromU8, unzipSync } from 'fflate';

import { click, count, fill, find, innerText, texts } from './elements.js';
import {
  button,
  cell,
  CELLS,
  download,
  drawn,
  drop,
  edit,
  pageTest,
  press,
  reports,
  result,
  says,
  tab,
  testOnBoth,
  textOf,
  type,
  verdict,
} from './support.js';

const PUMP = 'fault,pressure\nblocked inlet,0.4 bar\nworn impeller,1.3 bar\nhealthy,2.2 bar\n';

/** Makes a key of the table, and gives it a title and a comment. */
async function makeKey(page, open) {
  await open();
  await drop(page, { 'pump.csv': PUMP });
  await reports(page, '3 rows');
  const first = await textOf(page, 'pump.yaml');
  assert.match(first, /^strategy:\n {2}ask: pressure/m);
  await type(page, `title: Our pump # Mine.\n${first}`);
  await reports(page, 'Our pump');
}

async function mend(page, words) {
  await tab(page, 'Key');
  await find(page, '#key-damage', words);
  await click(page, button('Mend the key', '#key-damage'));
  await find(page, '#app[aria-busy=false] #verdict[data-verdict=proved]');
  assert.equal(await count(page, '#report li, .damage:not([hidden])'), 0);
  assert.match(await textOf(page, 'pump.yaml'), /^title: Our pump # Mine\./);
}

testOnBoth('a changed cell refutes the key, and one button mends it', async (page, open) => {
  await makeKey(page, open);
  await edit(page, 'pump.csv');
  await fill(page, cell(3, 2), '0.3 bar');
  assert.equal(await verdict(page), 'Refuted');
  await mend(page, 'goes wrong for 1 row: worn impeller.');
  await drawn(page, 'key');
  assert.match(await innerText(page, '#key-text'), /<= 0\.35 bar: worn impeller/);
  await press(page, 'Find the best key');
  assert.match(await result(page, 'solve'), /^Optimal/);
  assert.match(await textOf(page, 'pump.yaml'), /^title: Our pump # Mine\./);
});

testOnBoth('a second download of the table goes under the key, with a row renamed', async (page, open) => {
  await makeKey(page, open);
  await drop(page, { 'pump (1).csv': PUMP.replace('healthy', 'sound') });
  await mend(page, 'goes wrong for 1 row: sound.');
  assert.doesNotMatch(await textOf(page, 'pump.yaml'), /healthy/);
});

testOnBoth('cells that are pasted again go under the key, with a row gone and one new', async (page, open) => {
  await makeKey(page, open);
  await press(page, 'Spreadsheet');
  await fill(page, CELLS, PUMP.replace(/blocked.*/, 'stuck valve,3 bar').replaceAll(',', '\t'));
  await press(page, 'Make a key');
  await mend(page, 'goes wrong for 1 row: stuck valve.');
});

testOnBoth('a suggested name is a button', async (page, open) => {
  const text = 'puzzle: {kind: table, file: pump.csv}\nstrategy: {ask: presure < 1, else: rule gain} # Mine.\n';
  await open({ 'pump.yaml': text, 'pump.csv': PUMP });
  await edit(page);
  await click(page, button('pressure', '#report'));
  await reports(page, 'all solved');
  assert.equal(await textOf(page, 'pump.yaml'), text.replace('presure', 'pressure'));
});

pageTest('a slip in the strategy does not part it from its table', async (page, open) => {
  const slip = '# file: old.csv\npuzzle: {kind: table, file: pump.csv}\nstrategy: [\n';
  const newer = PUMP.replace('healthy', 'sound');
  await open({ 'pump.yaml': slip, 'pump.csv': PUMP, 'old.csv': PUMP });
  assert.equal(await verdict(page), 'Invalid');
  await drop(page, { 'pump (1).csv': newer });
  await says(page, 'the key is kept');
  const zip = unzipSync(await download(page, 'All together (zip)'));
  assert.deepEqual(
    Object.values(zip).map((bytes) => strFromU8(bytes)),
    [slip, newer],
  );
  await press(page, 'Share');
  await says(page, 'all of pump.yaml and pump.csv. No server sees or stores it. It leaves out old.csv,');
});

pageTest('a second download stands in for a missing table, and another table does not', async (page, open) => {
  for (const [name, main] of [
    ['pump (1).csv', 'mine.yaml'],
    ['fans.csv', 'fans.yaml'],
  ]) {
    await open({ 'mine.yaml': 'puzzle: {kind: table, file: pump.xlsx}\nstrategy: rule gain\n' });
    await drop(page, { [name]: PUMP });
    await reports(page, '3 rows');
    assert.equal(await innerText(page, '#files button'), main);
  }
});

pageTest('a character matrix makes a key, from one file or from the three of DELTA', async (page, open) => {
  await open();
  await drop(page, { 'cats.nex': '#NEXUS\nbegin data; dimensions nchar=1; matrix lynx 0 puma 1 ocelot 2; end;' });
  await reports(page, '3 rows');
  await drop(page, {
    specs: '*NUMBER OF CHARACTERS 1',
    chars: '*CHARACTER LIST\n#1. stem/ 1. soft/ 2. woody/',
    items: '*ITEM DESCRIPTIONS\n# Urtica/ 1,1\n# Alnus/ 1,2',
  });
  await reports(page, '2 rows');
  assert.equal(await verdict(page), 'Proved');
  assert.deepEqual((await texts(page, '#files button')).filter((name) => /^(specs|chars)$/.test(name)).length, 2);
});

pageTest('a chart that is dropped becomes a strategy, and its loop is spoken of', async (page, open) => {
  await open();
  await drop(page, { 'lamp.mmd': 'graph TD\nA{On?} -->|no| B[Plug it in] --> A\nA -->|yes| C[New bulb]' });
  await reports(page, '2 rows');
  await says(page, 'ended each loop');
  await says(page, 'proves nothing about the world');
  assert.equal(await verdict(page), 'Proved');
});
