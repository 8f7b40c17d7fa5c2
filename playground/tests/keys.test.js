// A key whose table changes.

import assert from 'node:assert/strict';

import { click, count, fill, find, innerText } from './elements.js';
import {
  button,
  cell,
  CELLS,
  drawn,
  drop,
  edit,
  press,
  reports,
  result,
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
