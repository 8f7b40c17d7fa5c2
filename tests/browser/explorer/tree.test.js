// The tree, finding a case in it, and phones.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, PHONE, boxOf, browserName, choose, click, count, enter, heading, inView, open, press, run, text } from './page.js';

test('the step in hand stays in view through unfolding, fitting and zooming', async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open('mastermind-knuth', { screen });
    await click(page, '#unfold');
    assert.ok((await count(page, '.node')) > 1296);
    await choose(page, '2b1w', '1b1w');
    const widths = new Set();
    for (const tool of ['#fit', '#closer', '#closer', '#closer', '#closer', '#further', '#fold']) {
      await click(page, tool);
      assert.ok(await inView(page, '.node.here'), tool);
      widths.add(Math.round((await boxOf(page, '.node.here .box')).width));
    }
    assert.deepEqual([widths.size, await count(page, '.node')], [5, 3]);
  }
});

test('one button returns to the step in hand, at a readable size', async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open('mastermind-knuth', { screen });
    await choose(page, '2b1w');
    const own = await heading(page);
    await click(page, '#unfold', '#fit', '#further', '.node:last-of-type .box', '#resume');
    assert.deepEqual([await heading(page), await inView(page, '.node.here')], [own, true]);
    assert.ok(Math.round((await boxOf(page, '.node.here .box')).height) >= 28);
  }
});

test('the keyboard walks, folds and zooms, a click walks, and dragging only pans', async () => {
  const page = await open('twelve-balls');
  await page.focus('#tree');
  await press('ArrowRight', 'ArrowDown');
  assert.equal(await heading(page), 'Weigh 9 10 11 vs 1 2 3');
  await press('Enter');
  assert.equal(await count(page, '.node'), 37 - 11);
  const { width } = await boxOf(page, '#canvas');
  await press('+', '+');
  assert.ok((await boxOf(page, '#canvas')).width > 1.5 * width);
  await click(page, '.node[data-step="1"] .box');
  assert.equal(await heading(page), 'Weigh 1 2 3 8 vs 9 10 11 4');
  const { x, y } = await boxOf(page, '.node[data-step="2"] .box');
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 5, y - 35);
  await page.mouse.up();
  assert.equal(await heading(page), 'Weigh 1 2 3 8 vs 9 10 11 4');
  assert.equal(Math.round(y - (await boxOf(page, '.node[data-step="2"] .box')).y), 40);
});

test("a typed case's path is in view, and is said to be lit only while it is", async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open('mastermind-knuth', { screen });
    await enter(page, '#case', '3632');
    assert.deepEqual([await count(page, '.node.lit'), await inView(page, '.node.lit, #found')], [5, true]);
    await click(page, '#back');
    assert.deepEqual([await text(page, '#found'), await count(page, '.node.lit'), await count(page, '#outcomes .lit')], ['The path of 3632 is lit.', 5, 1]);
    await click(page, '#outcomes button:not(.lit)');
    assert.deepEqual([await text(page, '#found'), await page.$eval('#case', (field) => field.value)], ['', '']);
  }
});

test('a path too long to lie across the tree is in view as an outline', async () => {
  const page = await open('eggs');
  await enter(page, '#case', '53');
  assert.deepEqual([await count(page, '.node.lit'), await inView(page, '.node.lit')], [10, true]);
});

test('a case may be spelt as trace accepts it', async () => {
  const table = { kind: 'table', csv: "name,q\nSt John's wort,a\nbay,b\nbay,c\nBay,d\n007,e\n7,f" };
  const custom = { kind: 'custom', hidden: { a: '[1 / 2, 2]', b: '[True, False]' }, questions: { q: { outcome: '(a, b)' } } };
  const spellings = [
    ['twelve-balls', '8L', '-8', '−8', '+1', '12h', 'light 8', '8 Lighter', 'ball 11 is heavier.', 'the odd coin is 1 H'],
    [{ kind: 'weighing', balls: 'A-E', count: 2, odd: 'light' }, 'd, b', 'balls E and A are light', '-c -a'],
    [{ kind: 'weighing', balls: 3, maybe_none: true }, 'None', 'the odd ball is none'],
    ['hurkle', '(5, 13)', '[5,13]', '1 11', '11 , 1', '+5,013'],
    ['mastermind-knuth', '1 2 3 4', '6,5,4,3'],
    ['wordle', 'MELON'],
    ['goblins', '4', 'Rido is an ogre and Tor uses the sling', 'tor is not club and rido is ogre'],
    ['sort-five', '(4, 3, 2, 1, 0)', '[1 0 2 3 4]', '0..4', '4 0..3'],
    ['pooled-testing', '()', 'a, b', "('C')"],
    [custom, '0.5 true', '2, No'],
    [table, 'st  john’s WORT', 'bay', 'bay#2', 'Bay', 'Bay #1', '007', '7'],
  ];
  for (const [source, ...typed] of spellings) {
    const strategy = source.kind ? { puzzle: source, strategy: 'rule parts' } : source;
    const page = await open(strategy);
    for (const spelling of typed) {
      await enter(page, '#case', spelling);
      const [, name] = /^case: (.*)/.exec(run('trace', strategy, '--', spelling));
      assert.equal(await text(page, '#found'), `The path of ${name} is lit.`, spelling);
    }
  }
});

test('a name that fits no case, or several, lights none', async () => {
  const page = await open('twelve-balls');
  for (const [typed, reply] of [['13 heavy', /^No case/], ['8 heavy light', /^No case/], ['8', /^That could be 2 cases. Try: 8 heavy; 8 light$/]]) {
    await enter(page, '#case', typed);
    assert.match(await text(page, '#found'), reply);
    assert.equal(await count(page, '.node.lit'), 1);
  }
});

test('--case and --depth set how the page opens, and a large tree draws only what is unfolded', async () => {
  let page = await open('hurkle', { flags: ['--case', '(5 13)'] });
  assert.deepEqual([await heading(page), await count(page, '.node.lit')], ['Would end at: Guess 5,13', 4]);
  page = await open('twelve-balls', { flags: ['--depth', '2'] });
  assert.equal(await count(page, '.node'), 13);
  page = await open('puzzle: {kind: hurkle, size: 127}\nstrategy: rule halve');
  assert.deepEqual([await count(page, '.node'), await count(page, '#histogram .bar'), await count(page, '#cases button')], [10, 7, 25]);
  await click(page, '#cases [data-more]');
  assert.equal(await count(page, '#cases button'), 241);
});

test('on a phone every board fits, and every target has 44 pixels', async () => {
  for (const name of ['twelve-balls', 'hurkle', 'mastermind-knuth', 'wordle', 'goblins', 'supply', 'ulam', 'three-pairs']) {
    const page = await open(name, { screen: { ...PHONE, width: 360 } });
    await page.tap('#outcomes button:last-child');
    const seen = await page.evaluate(() => {
      const targets = [...document.querySelectorAll('button, input, .target')].filter((target) => target.checkVisibility());
      const small = targets.filter((target) => Math.min(target.getBoundingClientRect().width, target.getBoundingClientRect().height) < 43.9);
      const wide = [document.documentElement, document.querySelector('#board')].filter((part) => part.scrollWidth > part.clientWidth);
      return [document.querySelectorAll('#trail button').length, ...[...small, ...wide].map((part) => part.outerHTML.slice(0, 80))];
    });
    assert.deepEqual(seen, [1], name);
  }
});

test('on a phone the page scrolls from over the tree, to the last leaf', async () => {
  const page = await open('wordle', { screen: PHONE });
  await page.$eval('#whole', (whole) => whole.scrollIntoView());
  const before = await page.evaluate(() => scrollY);
  // Firefox does not scroll for a simulated finger.
  if (browserName === 'firefox') {
    await page.mouse.move(200, 700);
    await page.mouse.wheel({ deltaY: 300 });
  } else {
    await page.touchscreen.touchStart(200, 700);
    for (let y = 650; y >= 300; y -= 50) await page.touchscreen.touchMove(200, y);
    await page.touchscreen.touchEnd();
  }
  await page.waitForFunction((before) => scrollY > before + 200, {}, before);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  assert.ok(await inView(page, '.node:last-of-type'));
});

test('on a desktop nothing covers the last leaf', async () => {
  const page = await open('twelve-balls');
  await page.$eval('#tree', (tree) => tree.scrollTo(tree.scrollWidth, tree.scrollHeight));
  assert.ok(await inView(page, '.node:last-of-type, #keys'));
});
