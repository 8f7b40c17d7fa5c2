// Solving and fuzzing, stopping them, and puzzles that are too large.

import assert from 'node:assert/strict';

import { click, fill, innerText, select } from './elements.js';
import { HARD } from './site.js';
import { field, pageTest, press, reports, result, says, tab, textOf, type, verdict } from './support.js';

const GAP = `puzzle: {kind: weighing, balls: 12}
limit: 3
strategy:
  weigh: 1 3 5 7 vs 2 4 6 8 # Mine.
  else: todo
`;

pageTest('a hint fills the gaps, and Undo takes that back', async (page, open) => {
  await open({ 'gap.yaml': GAP });
  await click(page, '#report button', 'Solve');
  assert.match(await result(page, 'solve'), /^Optimal\s+No strategy that keeps what was written/);
  assert.equal(await verdict(page), 'Proved');
  assert.match(await textOf(page, 'gap.yaml'), /1 3 5 7 vs 2 4 6 8 # Mine\./);
  await press(page, 'Undo in the editor');
  assert.equal(await textOf(page, 'gap.yaml'), GAP);

  await type(page, GAP.replace('12', '13'));
  assert.match(await result(page, 'solve'), /^This is about the file as it was/);
  await click(page, '#solve-form button');
  assert.match(await result(page, 'solve'), /^Impossible[^]*What is written was kept/);
});

pageTest('a fixed plan is found', async (page, open) => {
  await open({ 'gap.yaml': GAP });
  await tab(page, 'Solve');
  await click(page, 'label', 'A fixed plan');
  await click(page, '#solve-form button');
  assert.match(await result(page, 'solve'), /^Optimal/);
  assert.match(await textOf(page, 'gap.yaml'), /plan:/);
});

async function searchLong(page) {
  await tab(page, 'Solve');
  await select(page, 'Make least', 'mean');
  await click(page, '#solve-form button');
  await says(page, 'Best so far');
  const progress = await innerText(page, '.running');
  return Number(/Best so far: (\d+\.\d+)/.exec(progress)[1]);
}

pageTest('Stop keeps the best tree', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  const best = await searchLong(page);
  await press(page, 'Stop');
  assert.match(await result(page, 'solve'), /^Best found/);
  assert.equal(await verdict(page), 'Proved');
  const mean = Number(/mean (\d+\.\d+)/.exec(await innerText(page, '#report'))[1]);
  assert.ok(mean <= best + 1e-3, `${mean} after ${best}`);
});

pageTest('the editor works during a search, and what is typed is not overwritten', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await searchLong(page);
  await type(page, GAP);
  await reports(page, '12 balls');
  await press(page, 'Stop');
  assert.match(await result(page, 'solve'), /as it was[^]*Best found[^]*Put it in the editor/);
  assert.equal(await textOf(page, 'hard.yaml'), GAP);
});

pageTest('fuzzing repairs a slip, and gives what it has when stopped', async (page, open) => {
  await open({
    'slip.yaml':
      'puzzle: {kind: weighing, balls: 3, odd: heavy}\nstrategy: {weigh: 1 vs 2, left: 3 heavy, else: deduce}',
  });
  await tab(page, 'Fuzz');
  await fill(page, field('Tries'), '100000000');
  await click(page, '#fuzz-form button');
  await page.waitForFunction(() => /\d,\d{3} of 100,000,000 tried/.test(document.body.innerText));
  await press(page, 'Stop');
  assert.match(await result(page, 'fuzz'), /^[1-9][\d,]* tried[^]*Stopped early[^]*The smallest repair/);
  await press(page, 'Try it');
  assert.equal(await verdict(page), 'Proved');
});

pageTest('a puzzle that is too large says so, and the text survives', async (page, open) => {
  await open({ 'big.yaml': GAP });
  // The library's own limit; and more memory than the browser gives.
  for (const [text, words] of [
    ['puzzle: {kind: mastermind, pegs: 12, colors: 12}\n', 'Use fewer pegs'],
    ['puzzle: {kind: hurkle, size: 2200}\nstrategy: rule halve\n', 'too large for the browser'],
  ]) {
    await type(page, text);
    await reports(page, words);
    assert.equal(await verdict(page), 'Too large');
    assert.equal(await textOf(page, 'big.yaml'), text);
  }
  await type(page, GAP);
  assert.equal(await verdict(page), 'Refuted');
});

pageTest('a long check can be stopped, and gives way to the next', async (page, open) => {
  await open({ 'slow.yaml': 'puzzle: {kind: mastermind, pegs: 5, colors: 8}\nstrategy: rule entropy\n' });
  await press(page, 'Stop');
  assert.equal(await verdict(page), 'Not checked');
  await press(page, 'Check again');
  await type(page, GAP);
  assert.equal(await verdict(page), 'Refuted');
});
