// What the page shows of each sort of puzzle.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { root } from '../support.js';
import { DESKTOP, PHONE, boxOf, choose, click, count, enter, heading, inView, open, outcomes, text, texts } from './page.js';

const MOTHS = `
puzzle:
  kind: table
  ties: group
  unknown: ["?"]
  readings: [span]
  csv: |
    moth,wings,span
    emperor,brown,60 mm
    fox,brown,50 mm
    drinker,brown,50 mm
    ermine,white,35 mm
    satin,white,45 mm
    tiger,?,70 mm
strategy:
  ask: span <= 55
  note: From tip to tip.
  yes: {ask: wings, brown: deduce, white: {ask: span < 40, else: deduce}}
  no: {ask: wings, else: rule parts}`;

test('every shipped strategy can be walked to an end', async () => {
  for (const file of readdirSync(`${root}/strategies`).filter((name) => name.endsWith('.yaml'))) {
    const page = await open(file.replace('.yaml', ''));
    await page.evaluate(() => {
      for (let choice; (choice = document.querySelector('#outcomes button')); ) choice.click();
    });
    assert.match(await heading(page), /^✓ ./, file);
  }
});

test('a table has its costs and chances', async () => {
  const page = await open('kettle');
  assert.deepEqual(await outcomes(page), ['off, 5 cases · 69%', 'on, 2 cases · 31%']);
  await choose(page, 'off', 'latches');
  assert.equal(await text(page, '#question .cost'), 'This costs 4; 1 so far');
  assert.deepEqual(await texts(page, '#cases button'), ['blown fuse54%', 'dirty base contacts25%', 'dead socket21%']);
  await choose(page, 'broken');
  assert.equal(await text(page, '#question .cost'), 'Cost 5 in all');
});

for (const [where, screen] of Object.entries({ 'at a desk': DESKTOP, 'on a phone': PHONE })) {
  test(`a repair is tried, and odds end in the chance of being right, ${where}`, async () => {
    let page = await open('boiler', { screen });
    assert.match(await text(page, '#verdict'), /Proved\. Cases: 9/);
    assert.match(await text(page, '#puzzle'), /^From boiler\.csv\. A table of 9 rows/);
    await choose(page, 'blank');
    assert.match(await heading(page), /change the fuse/);
    await choose(page, 'not fixed');
    assert.match(await heading(page), /supply is off/);

    page = await open('bacteria', { screen });
    assert.match(await text(page, '#verdict'), /wrong 4\.909% of the time/);
    await choose(page, 'yes', 'yes');
    assert.match((await texts(page, '#cases button'))[0], /^Bacillus fictus9\d(\.\d+)?%$/);
  });
}

test('a browser that is too old is told so, and may go on', async () => {
  const page = await open('kettle', { wrap: (page) => page.replace('<body>', '<body><script>CSS.supports = () => false</script>') });
  assert.ok(await inView(page, '#outdated'));
  await click(page, '#outdated button');
  await choose(page, 'off');
  assert.ok(!(await inView(page, '#outdated')));
  assert.ok(!(await inView(await open('kettle'), '#outdated')));
});

test('a reading has its prompt and set-up, and takes the measured number', async () => {
  const page = await open('supply');
  await choose(page, 'on');
  assert.deepEqual(await texts(page, '#question :is(.cost, .setup, h2)'), ['This costs 12; 0 so far', 'First: open the case', 'Measure TP3 to ground']);
  assert.deepEqual(await texts(page, '#outcomes .outcome'), ['< 2 V', '2..4.75 V', '> 4.75 to 5.25 V', '> 5.25 V']);
  const ripple = 'Measure the ripple at TP3, peak to peak';
  const numbers = { '1e-1': '✓ dead regulator', 4: ripple, '4,6 V': ripple, '5.100': '✓ healthy', '5.40000000000000000001': '✓ loose trimmer', '1 000V': '✓ loose trimmer' };
  for (const [number, next] of Object.entries(numbers)) {
    await enter(page, '#number', number);
    assert.deepEqual([await heading(page), await count(page, '#question .setup')], [next, 0], number);
    await click(page, '#back');
  }
  for (const [typed, refusal] of [['', /Type a number/], ['5 mA', /in V/], ['5 Mv 2', /in V/], ['4.4.4', /Type a number/], ['1,250', /thousands mark/]]) {
    await enter(page, '#number', typed);
    assert.match(await text(page, '#refusal'), refusal);
    assert.equal(await heading(page), 'Measure TP3 to ground');
  }
});

test('a number may have any spelling of its unit, and is there again after Back', async () => {
  const page = await open('supply', { screen: PHONE });
  await choose(page, 'on');
  const field = () => page.$eval('#number', (own) => [own.inputMode, own.value]);
  for (const typed of ['4.4v', '4400 mV', '4400mv', '0,0044 kV', 'V 4.4', '4.4e3 mV']) {
    await enter(page, '#number', typed);
    assert.deepEqual(await texts(page, '#trail .outcome'), ['on', '4.4 V'], typed);
    await click(page, '#back');
    assert.deepEqual(await field(), ['decimal', typed]);
  }
  await enter(page, '#number', '4.4');
  await enter(page, '#number', '.04 V');
  assert.deepEqual([await heading(page), (await texts(page, '#trail .outcome'))[2]], ['✓ overload', '40 mV']);
  await click(page, '#restart');
  await choose(page, 'on');
  assert.deepEqual(await field(), ['decimal', '']);
});

test('a number pad has no minus, so a button gives one', async () => {
  const puzzle = { kind: 'table', csv: 'fault,rail\nreversed,-5.1 V\nsound,5.1 V\n' };
  const page = await open({ puzzle, strategy: 'rule gain' }, { screen: PHONE });
  await page.type('#number', '5.1');
  await click(page, '#sign', '#enter');
  assert.equal(await heading(page), '✓ reversed');
});

test('a measurement is one test, and each step so far has its cost', async () => {
  const page = await open('supply');
  await choose(page, 'on');
  await enter(page, '#number', '5');
  assert.equal(await text(page, '#question .status'), 'Solved in 2 testsCost 12 in all');
  assert.deepEqual(await texts(page, '#trail .cost'), ['cost 0', 'cost 12']);
});

test('the scales never show another weighing than the heading names', async () => {
  const page = await open('twelve-balls');
  await choose(page, 'balance');
  assert.deepEqual([await heading(page), await texts(page, '#board .pan')], ['Weigh 9 10 11 vs 1 2 3', ['91011', '123']]);
});

test('a number is held against the rows, and the answer shows what they expect', async () => {
  const page = await open('supply');
  await choose(page, 'on');
  for (const number of ['−5.02', '.502', '1.5', '5.10000000000000000001', '5.4']) {
    await enter(page, '#number', number);
    assert.match(await text(page, '#refusal'), /V fits no row that is left.*0\.1\.\.0\.3 V for dead regulator/, number);
    assert.equal(await heading(page), 'Measure TP3 to ground');
  }
  await enter(page, '#number', '4.0');
  assert.deepEqual(await texts(page, '#cases button'), ['overload100%']);
  await enter(page, '#number', '300');
  assert.match(await text(page, '#refusal'), /^300 mV fits no row that is left. Expected 38..42 mV for overload. /);
  await enter(page, '#number', '40');
  assert.deepEqual(await texts(page, '#question :is(h2, .expected)'), ['✓ overload', 'Expected for overload: rail 3.8..4.6 V, ripple 38..42 mV']);
});

test('an outcome that only a ruled-out row gives is not offered', async () => {
  const page = await open(MOTHS);
  await enter(page, '#number', '70');
  assert.deepEqual(await outcomes(page), ['brown, 1 case', 'white, 1 case']);
  await click(page, '#back');
  await enter(page, '#number', '60');
  assert.deepEqual(await outcomes(page), ['brown, 1 case']);
});

test('a number is typed once, and one that contradicts the walk is refused', async () => {
  const page = await open(MOTHS);
  assert.deepEqual(await texts(page, '#question :is(h2, .note)'), ['Measure span', 'From tip to tip.']);
  await enter(page, '#number', '35');
  await choose(page, 'white');
  assert.equal(await heading(page), '✓ ermine');
  await click(page, '#back');
  assert.equal(await heading(page), 'wings?');
  await click(page, '#back');
  await choose(page, '<= 55 mm', 'white');
  assert.equal(await text(page, '#question .note'), 'Measured before: <= 55 mm');
  await enter(page, '#number', '60');
  assert.match(await text(page, '#refusal'), /No case that fits the outcomes so far has span at 60/);
});

test('a row with an unknown cell takes every branch, and a group is answered together', async () => {
  const page = await open(MOTHS);
  await choose(page, '> 55 mm');
  assert.deepEqual(await outcomes(page), ['brown, 2 cases', 'white, 1 case']);
  assert.equal(await page.$eval('#overlap', (line) => line.hidden), false);
  await enter(page, '#case', 'tiger');
  assert.equal(await text(page, '#found'), 'The 2 paths of tiger are lit.');
  await enter(page, '#case', 'fox');
  assert.deepEqual(await texts(page, '#question :is(h2, .note)'), ['Would end at: fox or drinker', 'No test tells these apart.']);
});

test('lies are counted for each case, and marked on the path of one', async () => {
  const page = await open('ulam');
  await choose(page, 'yes');
  assert.deepEqual(await texts(page, '#cases button'), ['1', '2', '3', '4if 1 lie', '5if 1 lie', '6if 1 lie', '7if 1 lie']);
  await enter(page, '#case', '5');
  await click(page, '#trail button');
  assert.deepEqual(await outcomes(page), ['yes, 7 cases, a lie', 'no, 7 cases']);
  await choose(page, 'yes');
  assert.deepEqual([await text(page, '#trail .tag'), await count(page, '#outcomes .lit')], ['a lie', 1]);
});

test('a fixed plan shows the questions to come', async () => {
  const page = await open('twelve-balls-fixed');
  assert.deepEqual(await texts(page, '#plan div'), ['21 2 3 5 vs 4 9 10 11', '31 6 9 12 vs 2 5 7 10']);
  assert.equal(await count(await open('twelve-balls'), '#plan div'), 0);
});

test('the scales tip, and balls are cleared', async () => {
  const page = await open('twelve-balls');
  const drop = async (scales) => Math.sign((await boxOf(page, `#board ${scales} .pan`)).bottom - (await boxOf(page, `#board ${scales} .pan + .pan`)).bottom);
  const settle = () => page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await choose(page, 'left');
  await settle();
  assert.equal(await drop('.scales'), 0);
  assert.deepEqual(await Promise.all(['heavy', 'light', 'cleared'].map((state) => text(page, `#board .rack .${state}`))), ['1,2,3,4', '5,6,7,8', '9,10,11,12']);
  await choose(page, 'left', 'right');
  await settle();
  assert.deepEqual([await heading(page), await drop('.scales')], ['✓ 2 heavy', -1]);
});

test('a map shades the cells left, and its outcomes lie as a compass does', async () => {
  const page = await open('hurkle-original');
  const [north, west, found] = await Promise.all(['north', 'west', 'found'].map((name) => boxOf(page, `#outcomes [aria-label^="${name},"]`)));
  assert.ok(north.x === found.x && north.y < found.y && west.y === found.y && west.x < found.x);
  await choose(page, 'northeast');
  const [shaded, guess] = [await boxOf(page, '#board .possible'), await boxOf(page, '#board .guess circle')];
  assert.ok(shaded.left >= guess.right && shaded.bottom <= guess.top && shaded.width > 0);
});

test('a chart shows what an answer has settled', async () => {
  const page = await open('goblins');
  const before = await count(page, '#board .open');
  await choose(page, 'yes');
  assert.deepEqual(await texts(page, '#board .learnt'), ['ogre', 'goblin', 'goblin', 'goblin']);
  assert.equal(await count(page, '#board .open'), before - 4);
});

test('pegs differ in either theme', async () => {
  for (const dark of [false, true]) {
    const page = await open('puzzle: {kind: mastermind, pegs: 3, colors: 6}\nstrategy: {guess: 123, else: {guess: 456, else: rule parts}}', { dark });
    await choose(page, '1b1w');
    const colours = (selector) => page.$$eval(selector, (all) => all.map((peg) => getComputedStyle(peg).backgroundColor.match(/\d+/g).map(Number)));
    for (const group of [await colours('#board .peg:not(.hole)'), await colours('#trail :is(.keys, .black, .white)')]) {
      const distances = group.flatMap((a, index) => group.slice(0, index).map((b) => Math.hypot(...a.map((part, channel) => part - b[channel]))));
      assert.ok(distances.length >= 3 && Math.min(...distances) > 70, `${distances}`);
    }
  }
});
