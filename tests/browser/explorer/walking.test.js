// Walking with the panel, the keyboard and the address.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, PHONE, boxOf, choose, click, count, enter, heading, inView, open, outcomes, press, run, text, texts } from './page.js';

const SLIPS = `puzzle: {kind: weighing, balls: 9, odd: heavy}
limit: 2
strategy:
  weigh: 1 2 vs 3 4
  left: {weigh: 1 vs 2, left: 2, right: 2}
  balance: rule parts`;

test('clicking outcomes walks to the answer, and Back and the trail return', async () => {
  const page = await open('twelve-balls');
  assert.equal(await heading(page), 'Weigh 1 2 3 4 vs 5 6 7 8');
  await choose(page, 'left', 'right', 'balance');
  assert.equal(await heading(page), '✓ 8 light');
  await click(page, '#back');
  assert.equal(await heading(page), 'Weigh 4 vs 9');
  await click(page, '#trail button');
  assert.equal(await heading(page), 'Weigh 1 2 3 4 vs 5 6 7 8');
});

test('a hit is an outcome like any other', async () => {
  const hits = [['mastermind-knuth', '4b0w', '✓ 1122'], ['hurkle', 'found', '✓ 8,8'], ['wordle', 'GGGGG', '✓ sauce'], ['mugwump', '0', '✓ guess 0 0']];
  for (const [name, hit, end] of hits) {
    const page = await open(name);
    await choose(page, hit);
    assert.deepEqual([await heading(page), await count(page, '#cases button')], [end, 1]);
    assert.match(await text(page, '#question .status'), /^Solved in 1 /);
  }
});

test('every case can be reached by clicking, in as many steps as check counts', async () => {
  for (const name of ['hurkle-original', 'wordle']) {
    const page = await open(name, { screen: PHONE });
    const histogram = await page.evaluate(() => {
      const ends = {};
      (function visit() {
        const choices = () => document.querySelectorAll('#outcomes button');
        const taken = /Solved in (\d+)/.exec(document.querySelector('#question').textContent)?.[1];
        if (taken) ends[taken] = (ends[taken] ?? 0) + 1;
        for (let index = 0; index < choices().length; index++) {
          choices()[index].click();
          visit();
          document.querySelector('#back').click();
        }
      })();
      return ends;
    });
    assert.deepEqual(histogram, JSON.parse(run('check', name, '--json')).histogram);
  }
});

test('many outcomes are all in view, and so is the question after one', async () => {
  for (const screen of [DESKTOP, PHONE]) {
    for (const [name, many] of [['mastermind-knuth', 13], ['wordle', 27]]) {
      const page = await open(name, { screen });
      assert.deepEqual([await count(page, '#outcomes button'), await inView(page, '#outcomes button')], [many, true], name);
    }
    const puzzle = { kind: 'custom', hidden: { n: '0..399' }, questions: { high: { outcome: 'n // 2' }, low: { outcome: 'n % 2' } } };
    const page = await open({ puzzle, strategy: 'rule parts' }, { screen });
    await choose(page, '199');
    assert.deepEqual([await heading(page), await inView(page, '#question h2, #outcomes button')], ['low?', true]);
  }
});

test('the controls stay put, and a double click takes one outcome', async () => {
  for (const screen of [DESKTOP, PHONE]) {
    for (const [name, outcome] of [['twelve-balls', 'left'], ['hurkle', 'southwest'], ['mastermind-knuth', '0b0w'], ['goblins', 'yes']]) {
      const page = await open(name, { screen });
      const places = async () => [await boxOf(page, '#back'), (await boxOf(page, '#outcomes')).top];
      const before = await places();
      await page.click(`#outcomes [aria-label^="${outcome},"]`, { count: 2 });
      assert.deepEqual([await count(page, '#trail button'), await places()], [1, before], name);
      await click(page, '#outcomes button');
      await page.click('#back', { count: 2 });
      assert.deepEqual([await count(page, '#trail button'), await places()], [0, before], name);
    }
  }
});

test('a fault has its cases, and the reason, fix and line that check gives', async () => {
  const page = await open(SLIPS);
  const seen = [];
  for (let visits = 0; visits < 6; visits++) {
    await click(page, '#fault');
    seen.push([await heading(page), ...(await texts(page, '#faults dd'))]);
  }
  assert.deepEqual(seen[0], ['✗ 2', '1 heavy', 'The answer 2 is wrong for 1 case.', 'The answer here is 1 heavy.', 'Line 5 wrong-answer']);
  assert.deepEqual(seen[1].slice(0, 3), ['✗ 7 heavy', '7 heavy', 'The limit of 2 weighings is passed here, for 3 cases.']);
  assert.match(seen[1][3], /1 2 3 vs 4 5 6 works in its place/);
  assert.deepEqual(seen[4].slice(0, 3), ['? no branch', '3 heavy, 4 heavy', 'There is no branch for right, which leaves out 2 cases.']);
  assert.deepEqual(seen[5], seen[0]);
});

test('a shared node gets the fix of each path, and a late hit is a fault', async () => {
  let page = await open('puzzle: {kind: weighing, balls: 3, odd: heavy}\nstrategy: {weigh: 1 vs 2, else: 3}');
  await click(page, '#fault', '#fault');
  assert.match(await text(page, '#faults'), /The answer here is 2 heavy/);
  page = await open('puzzle: {kind: hurkle, size: 7}\nlimit: 1\nstrategy: rule halve');
  await choose(page, 'north', 'found');
  assert.deepEqual([await heading(page), await text(page, '#question .status')], ['✗ 4,2', 'Fails after 2 guesses']);
});

test('the walk is in the address, for a reload and for Back and Forward', async () => {
  const page = await open('supply');
  await choose(page, 'on');
  await enter(page, '#number', '4.4');
  const state = async () => [await heading(page), await texts(page, '#trail .outcome'), await text(page, '#found')];
  const travel = (by) => page.evaluate((by) => new Promise((done) => (addEventListener('popstate', () => done()), history.go(by))), by);
  const walked = await state();
  assert.equal(await page.evaluate(() => location.hash), '#walk/on/2..4.75%20V?measured=rail%3D4.4');
  await travel(-2);
  assert.deepEqual(await state(), ['lamp?', [], '']);
  await travel(2);
  assert.deepEqual(await state(), walked);
  await page.reload();
  assert.deepEqual(await state(), walked);
  await enter(page, '#case', 'healthy');
  await click(page, '#back');
  const lit = await state();
  await page.reload();
  assert.deepEqual([await state(), lit[2]], [lit, 'The path of healthy is lit.']);
});

test('a look at a case or a leaf is no diagnosis, and one button ends it', async () => {
  for (const screen of [DESKTOP, PHONE]) {
    const page = await open('supply', { screen });
    await choose(page, 'on');
    await enter(page, '#number', '4.4');
    const own = async () => [await heading(page), await texts(page, '#trail .outcome'), await inView(page, '#supposing')];
    const before = await own();
    for (const look of ['#cases button', '.node.solved .box']) {
      await click(page, look);
      await page.reload();
      await page.evaluate(() => scrollTo(0, 0));
      assert.match(await heading(page), /^Would end at: /);
      assert.deepEqual([await inView(page, '#supposing'), await count(page, '#question .solved')], [true, 0]);
      assert.ok((await count(page, '#trail .supposed')) > 0);
      await click(page, '#return');
      assert.deepEqual(await own(), before);
    }
  }
});

test('an address that no longer fits is followed as far as it does', async () => {
  const page = await open('supply', { hash: '#walk/on/%E0%A/x?case=blown+fuse&measured=rail=x&measured=' });
  assert.deepEqual([await heading(page), await text(page, '#found')], ['Measure TP3 to ground', '']);
});

test('focus follows the walk, and the tree is a few tabs away', async () => {
  let page = await open('twelve-balls');
  const focused = () => page.evaluate(() => document.activeElement.getAttribute('aria-label') ?? document.activeElement.id);
  await press('Tab', 'Tab', 'Tab', 'ArrowRight');
  assert.equal(await focused(), 'balance, 8 cases');
  await press('Enter');
  assert.equal(await focused(), (await outcomes(page))[0]);
  await press('Enter', 'Enter', 'Enter');
  assert.deepEqual([await heading(page), await focused()], ['✓ 9 heavy', 'question']);
  await press('Backspace');
  assert.deepEqual([await heading(page), await focused()], ['Weigh 9 vs 10', 'left, 1 case']);

  page = await open('wordle');
  await press(...Array(8).fill('Tab'));
  assert.equal(await focused(), 'The tree');
});

const framed = (inner, name = '') =>
  `<meta charset="utf-8"><iframe sandbox="allow-scripts" name="${name}" width="1100" height="650" srcdoc="${inner.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"></iframe>`;

test('it works in a sandboxed frame, which has no address and submits no form', async () => {
  for (const [dark, background] of [[false, 'rgb(255, 255, 255)'], [true, 'rgb(17, 22, 29)']]) {
    const [, frame] = (await open('supply', { wrap: framed, dark })).frames();
    await frame.waitForSelector('.node');
    await choose(frame, 'on');
    await enter(frame, '#number', '5');
    assert.equal(await heading(frame), '✓ healthy');
    await enter(frame, '#case', 'overload');
    assert.equal(await heading(frame), 'Would end at: overload');
    assert.equal(await frame.evaluate(() => getComputedStyle(document.body).backgroundColor), background);
  }
});

test('a frame starts from the walk in its name, and posts each move', async () => {
  const listener = '<script>onmessage = ({ data }) => (document.title = data.walk)</script>';
  const page = await open('twelve-balls', { wrap: (inner) => listener + framed(inner, '#walk/left') });
  const [, frame] = page.frames();
  await frame.waitForSelector('.node');
  await choose(frame, 'right');
  await page.waitForFunction(() => document.title === '#walk/left/right', { polling: 50 });
});

test("users' text stays text", async () => {
  const label = '</script><img src=x>@data@<!--%/?#&+';
  const puzzle = { kind: 'table', csv: `name,q\n${label},${label}\nb,c\n`, prompts: { q: label }, setups: { [label]: { cost: 1, for: ['q'] } } };
  const page = await open({ title: label, puzzle, strategy: { ask: 'q', note: label, else: 'b' } });
  assert.deepEqual(await texts(page, '#question :is(.setup, h2, .note)'), [`First: ${label}`, label, label]);
  await click(page, '#fault');
  await page.reload();
  assert.deepEqual([await text(page, '#trail .outcome'), await page.title(), await count(page, 'img')], [label, label, 0]);
  assert.ok((await text(page, '#faults')).includes(`The answer here is ${label}`));
});
