// The Play and Walk tabs.

import assert from 'node:assert/strict';

import {
  click,
  count,
  doubleClick,
  fill,
  find,
  holds,
  innerText,
  named,
  select,
  tap,
  texts,
  valueOf,
} from './elements.js';
import { oddball } from './native.js';
import { HARD, host } from './site.js';
import {
  button,
  drawn,
  drop,
  example,
  explorerOf,
  field,
  pageTest,
  PHONE,
  press,
  reports,
  result,
  says,
  tab,
  testOnBoth,
  type,
  verdict,
} from './support.js';

const [QUESTION, OUTCOME] = [field('Question or guess'), field('Outcome')];

pageTest('a position is played with the advice that the binary gives', async (page, open) => {
  await open();
  await tab(page, 'Play');
  await fill(page, QUESTION, '1-4 vs 5-8');
  await press(page, 'left (8 left)');
  await says(page, '8 cases possible');
  await page.reload();
  await says(page, 'The best next questions');
  const { ranking } = JSON.parse(oddball(['next', 'twelve-balls.yaml', '1-4 vs 5-8', 'left', '--top', '5', '--json']));
  assert.deepEqual(
    await texts(page, '#play-result button'),
    ranking.map(({ question }) => question),
  );

  await fill(page, OUTCOME, 'sideways');
  await press(page, 'Add');
  await find(page, '#play-trouble', 'is not an outcome');
  for (const steps of [2, 3]) {
    await click(page, '#outcomes button');
    await find(page, `#position li:nth-child(${steps})`);
  }
  assert.match(await innerText(page, '#position h2'), /^The answer is \d (heavy|light)$/);
  await press(page, 'Start over');
  await says(page, '24 cases possible');
});

pageTest('a measured number is an outcome, and the steps are rated', async (page, open) => {
  await open();
  await example(page, 'supply.yaml');
  await tab(page, 'Play');
  await says(page, '7 cases possible');
  await click(page, field('Rate my steps'));
  await fill(page, QUESTION, 'rail');
  await fill(page, OUTCOME, '5.0');
  await press(page, 'Add');
  await says(page, 'The answer is healthy');
  assert.match(await result(page, 'play'), /Your steps[^]*rail\s+[\d.]+\s+lamp/);
});

pageTest(
  'word lists become a Wordle, whose colours are tapped',
  async (page, open) => {
    await open();
    await drop(page, { 'all words.txt': 'lemon\nlight\nmight\nnight\nsight\n', 'few.txt': 'light\r\nnight\r\nsight' });
    await says(page, 'The best next questions');
    await says(page, '3 cases possible');
    await fill(page, QUESTION, 'might');
    await find(page, button('m, grey'));
    for (const letter of 'ight') {
      for (const colour of ['grey', 'yellow']) await tap(page, button(`${letter}, ${colour}`));
    }
    assert.equal(await valueOf(page, OUTCOME), 'BGGGG');
    await press(page, 'Add these colours');
    await find(page, named('[role=img]', 'might gave BGGGG'));

    await fill(page, QUESTION, 'lemon');
    await fill(page, OUTCOME, '⬛⬛⬛⬛🟨');
    await press(page, 'Add');
    await find(page, named('[role=img]', 'lemon gave BBBBY'));
    await says(page, 'The answer is night');
  },
  PHONE,
);

pageTest('of the questions that tie, the one with a lower mean is offered', async (page, open) => {
  const steps = ['1-6 vs 7-12', 'left'];
  await open();
  await tab(page, 'Play');
  await says(page, 'The best next questions');
  await fill(page, QUESTION, steps[0]);
  await doubleClick(page, button('left (12 left)'));
  await find(page, '#position li');
  await says(page, 'The best next questions');
  const { ranking } = JSON.parse(oddball(['next', 'twelve-balls.yaml', ...steps, '--top', '5', '--json']));
  await holds(page, QUESTION, ranking[0].question);
  assert.equal(await count(page, '#position li'), 1);
});

pageTest('a question that is typed while the file is still being checked is kept', async (page, open) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  host.beforeModule = () => held;
  await open();
  await tab(page, 'Play');
  await fill(page, QUESTION, '1 vs 2');
  release();
  await find(page, button('balance (20 left)'));
});

pageTest('advice that would take hours comes unasked, and can be searched for longer', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await tab(page, 'Play');
  await select(page, 'Rank by', 'mean');
  await press(page, 'Search until I stop it');
  await find(page, '#play-result .running');
});

pageTest('the walk outlasts a reload and an edit, but not another example', async (page, open) => {
  const explorer = explorerOf(page);
  const asks = (question) => find(explorer, '#question', question);
  await open();
  await tab(page, 'Walk');
  await click(explorer, 'button[aria-label^=balance]');
  await page.waitForFunction(() => history.state.walk === '#walk/balance');
  await page.reload();
  await asks('9 10 11 vs 1 2 3');
  await type(page, 'puzzle: {kind: weighing, balls: 6}\nstrategy: {weigh: 1 2 vs 3 4, balance: {weigh: 6 vs 2}}');
  await reports(page, '6 balls');
  await asks('6 vs 2');
  await example(page, 'twelve-balls.yaml');
  await tab(page, 'Walk');
  await drawn(page, 'walk');
  await asks('1 2 3 4 vs 5 6 7 8');
});

testOnBoth('any step can be corrected, and one that is taken back is in the form again', async (page, open) => {
  const { cases } = JSON.parse(oddball(['next', 'mastermind-knuth.yaml', '1122', '0b0w', '3345', '1b1w', '--json']));
  await open();
  await example(page, 'mastermind-knuth.yaml');
  await tab(page, 'Play');
  await says(page, '1,296 cases possible');
  for (const [at, step] of [
    ['1122', '1b'],
    ['3345', 'BW'],
  ].entries()) {
    await fill(page, QUESTION, step[0]);
    await fill(page, OUTCOME, step[1]);
    await press(page, 'Add');
    await find(page, `#position li:nth-child(${at + 1})`);
  }
  await press(page, 'Correct step 1');
  await fill(page, OUTCOME, '0');
  await press(page, 'Correct');
  await says(page, `${cases} cases possible`);
  await press(page, 'Take back');
  await says(page, '256 cases possible');
  assert.deepEqual([await valueOf(page, QUESTION), await valueOf(page, OUTCOME)], ['3345', 'BW']);
});

pageTest('a step that is half typed outlasts an edit', async (page, open) => {
  await open();
  await tab(page, 'Play');
  await fill(page, QUESTION, '1 vs 2');
  await fill(page, OUTCOME, 'left');
  await type(page, 'puzzle: {kind: weighing, balls: 6}');
  await says(page, '12 cases possible');
  assert.deepEqual([await valueOf(page, QUESTION), await valueOf(page, OUTCOME)], ['1 vs 2', 'left']);
});

pageTest('a step that is refused before the position is drawn leaves it drawn', async (page, open) => {
  await open();
  await verdict(page);
  await page.evaluate(() => {
    const [tab, form] = ['tab-play', 'play-form'].map((id) => document.getElementById(id));
    tab.click();
    [form.question.value, form.outcome.value] = ['1 vs 2', 'sideways'];
    form.requestSubmit();
  });
  await says(page, 'is not an outcome');
  await says(page, '24 cases possible');
});
