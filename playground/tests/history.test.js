// Nothing typed is lost, and nothing leaks.

import assert from 'node:assert/strict';

import { click, fill, find, gone, isVisible, keys, select, texts, valueOf } from './elements.js';
import { HARD } from './site.js';
import {
  button,
  cell,
  CELLS,
  drop,
  earlierTexts,
  edit,
  example,
  field,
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

const nine = (title) => `title: ${title} # Mine.\npuzzle: {kind: weighing, balls: 9, odd: heavy}\nstrategy: todo\n`;
const LAMPS = 'fault,lamp,fan\nfuse,off,off\nbulb,off,on\nmotor,on,off\n';
const KEY = 'puzzle: {kind: table, file: t.csv}\nstrategy: rule gain\n';

async function solve(page) {
  await tab(page, 'Solve');
  await click(page, '#solve-form button');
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
  await (await (await find(page, '#versions li', 'Typed Typed')).$('button')).click();
  await gone(page, '#history');
  assert.equal(await verdict(page), 'Refuted');
  assert.equal(await textOf(page, 'twelve-balls.yaml'), nine('Typed'));
  assert.ok((await earlierTexts(page)).includes(solved));
});

testOnBoth('a row that was typed outlasts a reload and a newer file', async (page, open) => {
  await open({ 'k.yaml': KEY, 't.csv': LAMPS });
  await edit(page, 't.csv');
  await press(page, 'Add a row');
  for (const [at, text] of ['none', 'on', 'on'].entries()) await fill(page, cell(5, at + 1), text);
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
  await fill(page, CELLS, cells);
  await press(page, 'Use the sample');
  await press(page, 'Bring my cells back');
  assert.equal(await valueOf(page, CELLS), cells);
  await press(page, 'Use the sample');
  await fill(page, CELLS, 'newer cells');
  assert.ok(!(await isVisible(page, button('Bring my cells back'))));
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
  await click(page, '#fuzz-form button');
  await press(page, 'Try it');
  assert.equal(await verdict(page), 'Proved');
  assert.equal(await textOf(page, 'slip.yaml'), slip.replace('2 heavy', '1 heavy'));
});

testOnBoth('the best tree so far outlasts a reload, and no worse one replaces it', async (page, open) => {
  const search = async () => {
    await tab(page, 'Solve');
    await select(page, 'Make least', 'mean');
    await click(page, '#solve-form button');
  };
  const mean = async () => (await verdict(page), Number(/mean (\d+\.\d+)/.exec((await texts(page, '#report'))[0])[1]));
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
  await says(page, 'It leaves out t.csv');
  const link = await valueOf(page, field('The link'));
  await page.waitForFunction((link) => location.href === link, {}, link);
  await keys(page, 'Escape');
  await press(page, 'Remove t.csv');
  assert.deepEqual(await texts(page, '#files button'), ['k.yaml']);
  await open(link);
  await reports(page, 'Alone');
  assert.deepEqual(await texts(page, '#files button'), ['k.yaml']);
});

testOnBoth('after random actions, History has every text that there has been', async (page, open) => {
  let seed = page.viewport().width;
  const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const seen = new Set();
  const note = async () => {
    await verdict(page);
    await press(page, 'Download');
    await find(page, '#downloads[open]');
    const names = (await texts(page, '#download-files button')).filter((name) => !name.includes('zip'));
    await keys(page, 'Escape');
    for (const name of names) seen.add(await textOf(page, name));
  };
  const hasTable = async () => (await texts(page, '#files button')).includes('t.csv');
  const actions = {
    type: async (mark) => (await edit(page), await click(page, '#files button'), type(page, nine(mark))),
    solve: () => solve(page),
    reload: () => page.reload(),
    example: () => example(page, ['eggs.yaml', 'kettle.yaml'][below(2)]),
    back: async () => (await example(page, 'hurkle.yaml'), await note(), page.goBack()),
    drop: async (mark) => {
      await drop(
        page,
        (await hasTable()) ? { 't.csv': LAMPS.replace('fuse', mark) } : { 'k.yaml': KEY, 't.csv': LAMPS },
      );
      await page.waitForSelector('#files button::-p-text(t.csv)');
    },
    cell: async (mark) => (await hasTable()) && (await edit(page, 't.csv'), fill(page, cell(3, 1), mark)),
    undo: async () => (await edit(page), page.$eval('#undo', (undo) => undo.click())),
    restore: async () => {
      await press(page, 'History');
      await find(page, '#history[open]');
      const buttons = await page.$$('#versions button::-p-text(Restore)');
      await (buttons.length > 0 ? buttons[below(buttons.length)].click() : keys(page, 'Escape'));
      await gone(page, '#history');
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

pageTest('nothing can be pressed or typed before the project that would undo it is open', async (page, open) => {
  await page.evaluateOnNewDocument(() =>
    addEventListener('DOMContentLoaded', () => {
      document.querySelector('.cm-content')?.focus();
      window.couldType = document.activeElement !== document.body;
    }),
  );
  await open();
  assert.equal(await page.evaluate(() => window.couldType), false);
  await type(page, nine('Typed'));
  await reports(page, 'Typed');
});
