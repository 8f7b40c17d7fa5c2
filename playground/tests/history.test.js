// Nothing typed is lost, and nothing leaks.

import assert from 'node:assert/strict';

import { HARD } from './site.js';
import {
  cell,
  drop,
  earlierTexts,
  edit,
  example,
  press,
  reports,
  result,
  tab,
  testOnBoth,
  textOf,
  type,
  verdict,
} from './support.js';

const nine = (title) => `title: ${title} # Mine.\npuzzle: {kind: weighing, balls: 9, odd: heavy}\nstrategy: todo\n`;
const LAMPS = 'fault,lamp,fan\nfuse,off,off\nbulb,off,on\nmotor,on,off\n';
const KEY = 'puzzle: {kind: table, file: t.csv}\nstrategy: rule gain\n';

async function solve(page) {
  await tab(page, 'Solve');
  await page.locator('#solve-form button').click();
  return result(page, 'solve');
}

testOnBoth('what Solve replaced can be restored after a reload, and so can its result', async (page, open) => {
  await open();
  await type(page, nine('Typed'));
  await solve(page);
  const solved = await textOf(page, 'twelve-balls.yaml');
  assert.match(solved, /# Mine\.[^]*weigh:/);
  await page.reload();
  await press(page, 'History');
  await page
    .locator('#versions li', { hasText: /^Typed Typed/ })
    .getByRole('button', { name: 'Restore' })
    .click();
  await page.locator('#history').waitFor({ state: 'hidden' });
  assert.equal(await verdict(page), 'Refuted');
  assert.equal(await textOf(page, 'twelve-balls.yaml'), nine('Typed'));
  assert.ok((await earlierTexts(page)).includes(solved));
});

testOnBoth('a row that was typed outlasts a reload and a newer file', async (page, open) => {
  await open({ 'k.yaml': KEY, 't.csv': LAMPS });
  await edit(page, 't.csv');
  await press(page, 'Add a row');
  for (const [at, text] of ['none', 'on', 'on'].entries()) await cell(page, 5, at + 1).fill(text);
  await page.reload();
  await reports(page, '4 rows');
  await drop(page, { 't.csv': LAMPS });
  await reports(page, '3 rows');
  assert.ok((await earlierTexts(page)).includes(`${LAMPS}none,on,on\n`));
});

testOnBoth('cells in the dialog outlast the sample and a reload', async (page, open) => {
  const cells = LAMPS.replaceAll(',', '\t');
  await open();
  await press(page, 'Spreadsheet');
  await page.getByLabel('Paste the cells').fill(cells);
  await press(page, 'Use the sample');
  await press(page, 'Bring my cells back');
  assert.equal(await page.getByLabel('Paste the cells').inputValue(), cells);
  await page.reload();
  assert.ok((await earlierTexts(page)).includes(cells));
});

testOnBoth('a repair from Fuzz changes one word, and keeps the comments', async (page, open) => {
  const slip = `# Mine.
version: 1
puzzle: {kind: weighing, balls: 3, odd: heavy}
strategy:
  weigh: 1 vs 2 # First.
  left: 2 heavy # A slip.
  right: 2 heavy
  balance: 3 heavy
`;
  await open({ 'slip.yaml': slip });
  await tab(page, 'Fuzz');
  await page.locator('#fuzz-form button').click();
  await press(page, 'Try it');
  assert.equal(await verdict(page), 'Proved');
  assert.equal(await textOf(page, 'slip.yaml'), slip.replace('2 heavy', '1 heavy'));
});

testOnBoth('the best tree so far outlasts a reload, and no worse one replaces it', async (page, open) => {
  const search = async () => {
    await tab(page, 'Solve');
    await page.getByLabel('Make least').selectOption('mean');
    await page.locator('#solve-form button').click();
  };
  const mean = async () => (await verdict(page), Number(/mean (\d+\.\d+)/.exec(await page.textContent('#report'))[1]));
  await open({ 'hard.yaml': HARD });
  await search();
  await page.waitForFunction(() => history.state.found);
  await page.reload();
  await press(page, 'Put it in the editor');
  const kept = await mean();
  assert.equal(await verdict(page), 'Proved');

  await search();
  await press(page, 'Stop');
  await result(page, 'solve');
  assert.ok((await mean()) <= kept);
});

testOnBoth('a file that is no longer named is in no link, and can be removed', async (page, open) => {
  await open({ 'k.yaml': KEY, 't.csv': LAMPS });
  await type(page, nine('Alone'));
  await press(page, 'Share');
  await page.getByText('It leaves out t.csv').waitFor();
  const link = await page.getByLabel('The link').inputValue();
  await page.waitForURL(link);
  await page.keyboard.press('Escape');
  await press(page, 'Remove t.csv');
  assert.deepEqual(await page.locator('#files button').allTextContents(), ['k.yaml']);
  await open(link);
  await reports(page, 'Alone');
  assert.deepEqual(await page.locator('#files button').allTextContents(), ['k.yaml']);
});

testOnBoth('after random actions, History has every text that there has been', async (page, open) => {
  let seed = page.viewportSize().width;
  const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const seen = new Set();
  const note = async () => {
    await verdict(page);
    await press(page, 'Download');
    await page.locator('#downloads[open]').waitFor();
    const names = await page.locator('#download-files button', { hasNotText: 'zip' }).allTextContents();
    await page.keyboard.press('Escape');
    for (const name of names) seen.add(await textOf(page, name));
  };
  const hasTable = () => page.locator('#files button', { hasText: 't.csv' }).count();
  const actions = {
    type: async (mark) => (
      await edit(page),
      await page.locator('#files button').first().click(),
      type(page, nine(mark))
    ),
    solve: () => solve(page),
    reload: () => page.reload(),
    example: () => example(page, ['eggs.yaml', 'kettle.yaml'][below(2)]),
    back: async () => (await example(page, 'hurkle.yaml'), await note(), page.goBack()),
    drop: async (mark) => {
      await drop(
        page,
        (await hasTable()) ? { 't.csv': LAMPS.replace('fuse', mark) } : { 'k.yaml': KEY, 't.csv': LAMPS },
      );
      await page.locator('#files button', { hasText: 't.csv' }).waitFor({ state: 'attached' });
    },
    cell: async (mark) => (await hasTable()) && (await edit(page, 't.csv'), cell(page, 3, 1).fill(mark)),
    undo: async () => (await edit(page), page.locator('#undo').dispatchEvent('click')),
    restore: async () => {
      await press(page, 'History');
      await page.locator('#history[open]').waitFor();
      const buttons = await page.locator('#versions').getByRole('button', { name: 'Restore' }).all();
      await (buttons.length > 0 ? buttons[below(buttons.length)].click() : page.keyboard.press('Escape'));
      await page.locator('#history').waitFor({ state: 'hidden' });
    },
  };
  const [names, done] = [Object.keys(actions), []];
  await open();
  for (let turn = 0; turn < 40; turn++) {
    await note();
    done.push(names[below(names.length)]);
    await actions[done.at(-1)](`mark ${turn}`);
  }
  await page.reload();
  const kept = await earlierTexts(page);
  assert.deepEqual(
    [...seen].filter((text) => !kept.includes(text)),
    [],
    done.join(),
  );
  assert.ok(seen.size > 10 && new Set(done).size >= names.length - 1, done.join());
});
