// The Play and Walk tabs.

import assert from 'node:assert/strict';

import { oddball } from './native.js';
import { HARD } from './site.js';
import { drawn, drop, example, pageTest, PHONE, press, reports, result, tab, testOnBoth, type } from './support.js';

pageTest('a position is played with the advice that the binary gives', async (page, open) => {
  await open();
  await tab(page, 'Play');
  await page.getByLabel('Question or guess').fill('1-4 vs 5-8');
  await press(page, 'left (8 left)');
  await page.getByText('8 cases possible').waitFor();
  await page.reload();
  await page.getByText('The best next questions').waitFor();
  const { ranking } = JSON.parse(oddball(['next', 'twelve-balls.yaml', '1-4 vs 5-8', 'left', '--top', '5', '--json']));
  assert.deepEqual(
    await page.locator('#play-result button').allInnerTexts(),
    ranking.map(({ question }) => question),
  );

  await page.getByLabel('Outcome', { exact: true }).fill('sideways');
  await press(page, 'Add');
  await page.locator('#play-trouble', { hasText: 'is not an outcome' }).waitFor();
  for (const steps of [2, 3]) {
    await page.locator('#outcomes button').first().click();
    await page
      .locator('#position li')
      .nth(steps - 1)
      .waitFor();
  }
  await page.getByRole('heading', { name: /^The answer is \d (heavy|light)$/ }).waitFor();
  await press(page, 'Start over');
  await page.getByText('24 cases possible').waitFor();
});

pageTest('a measured number is an outcome, and the steps are rated', async (page, open) => {
  await open();
  await example(page, 'supply.yaml');
  await tab(page, 'Play');
  await page.getByText('7 cases possible').waitFor();
  await page.getByLabel('Rate my steps').check();
  await page.getByLabel('Question or guess').fill('rail');
  await page.getByLabel('Outcome', { exact: true }).fill('5.0');
  await press(page, 'Add');
  await page.getByText('The answer is healthy').waitFor();
  assert.match(await result(page, 'play'), /Your steps[^]*rail\s+[\d.]+\s+lamp/);
});

pageTest(
  'word lists become a Wordle, whose colours are tapped',
  async (page, open) => {
    await open();
    await drop(page, { 'all words.txt': 'lemon\nlight\nmight\nnight\nsight\n', 'few.txt': 'light\r\nnight\r\nsight' });
    await page.getByText('The best next questions').waitFor();
    await page.getByText('3 cases possible').waitFor();
    await page.getByLabel('Question or guess').fill('might');
    await page.getByRole('button', { name: 'm, grey' }).waitFor();
    for (const letter of 'ight') {
      for (const colour of ['grey', 'yellow']) await page.getByRole('button', { name: `${letter}, ${colour}` }).tap();
    }
    assert.equal(await page.getByLabel('Outcome', { exact: true }).inputValue(), 'BGGGG');
    await press(page, 'Add these colours');
    await page.getByRole('img', { name: 'might gave BGGGG' }).waitFor();

    await page.getByLabel('Question or guess').fill('lemon');
    await page.getByLabel('Outcome', { exact: true }).fill('⬛⬛⬛⬛🟨');
    await press(page, 'Add');
    await page.getByRole('img', { name: 'lemon gave BBBBY' }).waitFor();
    await page.getByText('The answer is night').waitFor();
  },
  PHONE,
);

pageTest('of the questions that tie, the one with a lower mean is offered', async (page, open) => {
  const steps = ['1-6 vs 7-12', 'left'];
  await open();
  await tab(page, 'Play');
  await page.getByText('The best next questions').waitFor();
  await page.getByLabel('Question or guess').fill(steps[0]);
  await page.getByRole('button', { name: 'left (12 left)' }).dblclick();
  await page.getByText('ties with the first').waitFor();
  const { tiebreak } = JSON.parse(oddball(['next', 'twelve-balls.yaml', ...steps, '--top', '5', '--json']));
  assert.equal(await page.getByLabel('Question or guess').inputValue(), tiebreak.question);
  assert.equal(await page.locator('#position li').count(), 1);
});

pageTest('a question that is typed while the file is still being checked is kept', async (page, open) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/oddball.wasm', (route) => held.then(() => route.continue()));
  await open();
  await tab(page, 'Play');
  await page.getByLabel('Question or guess').fill('1 vs 2');
  release();
  await page.getByRole('button', { name: 'balance (20 left)' }).waitFor();
});

pageTest('advice that would take hours comes unasked, and can be searched for longer', async (page, open) => {
  await open({ 'hard.yaml': HARD });
  await tab(page, 'Play');
  await page.getByLabel('Rank by').selectOption('mean');
  await press(page, 'Search until I stop it');
  await page.locator('#play-result .running').waitFor();
});

pageTest('the walk outlasts a reload and an edit, but not another example', async (page, open) => {
  const explorer = page.frameLocator('#explorer');
  const asks = (question) => explorer.locator('#question', { hasText: question }).waitFor();
  await open();
  await tab(page, 'Walk');
  await explorer.getByRole('button', { name: /^balance/ }).click();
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
  const [question, outcome] = [page.getByLabel('Question or guess'), page.getByLabel('Outcome', { exact: true })];
  const { cases } = JSON.parse(oddball(['next', 'mastermind-knuth.yaml', '1122', '0b0w', '3345', '1b1w', '--json']));
  await open();
  await example(page, 'mastermind-knuth.yaml');
  await tab(page, 'Play');
  await page.getByText('1,296 cases possible').waitFor();
  for (const [at, step] of [
    ['1122', '1b'],
    ['3345', 'BW'],
  ].entries()) {
    await question.fill(step[0]);
    await outcome.fill(step[1]);
    await press(page, 'Add');
    await page.locator('#position li').nth(at).waitFor();
  }
  await press(page, 'Correct step 1');
  await outcome.fill('0');
  await press(page, 'Correct');
  await page.getByText(`${cases} cases possible`).waitFor();
  await press(page, 'Take back');
  await page.getByText('256 cases possible').waitFor();
  assert.deepEqual([await question.inputValue(), await outcome.inputValue()], ['3345', 'BW']);
});
