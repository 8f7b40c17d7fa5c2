import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, oddball } from './support.js';

const browser = await launch('chromium', { dark: true });
/** Errors in any page, and any request that one makes. */
const troubles = [];
after(async () => {
  await browser.close();
  assert.deepEqual(troubles, []);
});

/** Opens the page for a shipped file, or for the text of one. */
async function open(strategy, viewport = { width: 1280, height: 720 }) {
  const isFile = strategy.endsWith('.yaml');
  const text = oddball(['render', isFile ? `strategies/${strategy}` : '-', '--format', 'html'], isFile ? '' : strategy);
  const page = await browser.newPage();
  await page.setViewport(viewport);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => troubles.push(request.url()));
  await page.setContent(text);
  await page.waitForSelector('.node');
  return page;
}

const step = (page) => page.$eval('#step', (step) => step.textContent);
const count = (page, selector) => page.$$eval(selector, (all) => all.length);

test('clicking outcomes walks to the answer and clears balls', async () => {
  const page = await open('twelve-balls.yaml');
  assert.equal(await step(page), 'Weigh 1 2 3 4 vs 5 6 7 8');
  await page.click('#outcomes button::-p-text(left)');
  assert.equal(await count(page, '.ball.cleared'), 4);
  await page.click('#outcomes button::-p-text(right)');
  await page.click('#outcomes button::-p-text(balance)');
  assert.equal(await step(page), '✓ 8 light');
  await page.click('#back');
  assert.equal(await step(page), 'Weigh 4 vs 9');
});

test('a typed case lights its path', async () => {
  const page = await open('hurkle.yaml');
  await page.locator('#case').fill('(5, 13)');
  await page.keyboard.press('Enter');
  assert.equal(await step(page), '✓ Guess 5,13');
  assert.equal(await count(page, '.node.lit'), 4);
  await page.locator('#case').fill('99');
  await page.keyboard.press('Enter');
  assert.match(await page.$eval('#found', (found) => found.textContent), /No case/);
});

test('the keyboard walks, folds and zooms, and dragging pans', async () => {
  const page = await open('twelve-balls.yaml');
  const view = () => page.$eval('#canvas', (canvas) => canvas.getAttribute('transform'));
  await page.$eval('#tree', (tree) => tree.focus());
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  assert.equal(await step(page), 'Weigh 9 10 11 vs 1 2 3');
  await page.keyboard.press('Enter');
  assert.equal(await count(page, '.node'), 37 - 11);
  const before = await view();
  await page.keyboard.press('+');
  const zoomed = await view();
  await page.mouse.move(430, 400);
  await page.mouse.down();
  await page.mouse.move(490, 450);
  await page.mouse.up();
  assert.equal(new Set([before, zoomed, await view()]).size, 3);
});

test('each fault can be reached in turn', async () => {
  const page = await open('puzzle: {kind: weighing, balls: 3, odd: light}\nstrategy: {weigh: 1 vs 2, left: 1, right: 1}');
  await page.click('#fault');
  assert.equal(await step(page), '✗ 1');
  await page.click('#fault');
  assert.equal(await step(page), '? no branch');
});

test("users' text stays text", async () => {
  const label = '</script><img src=x>@data@<!--';
  const csv = `name,${label}\n${label},${label}\nb,c\n`;
  const page = await open(JSON.stringify({ title: label, puzzle: { kind: 'table', csv }, strategy: 'rule parts' }));
  await page.click('#outcomes button');
  assert.deepEqual([await step(page), await page.title(), await count(page, 'img')], [`✓ ${label}`, label, 0]);
});

test('every kind fits a phone, in the dark', async () => {
  const pictures = { 'twelve-balls': '.pan', hurkle: 'svg', 'mastermind-knuth': '.peg', wordle: '.tile', goblins: '', kettle: '' };
  for (const [name, picture] of Object.entries(pictures)) {
    const page = await open(`${name}.yaml`, { width: 360, height: 700 });
    await page.click('#outcomes button');
    assert.ok((await count(page, picture ? `#board ${picture}` : '#cases button')) > 0, name);
    const seen = await page.evaluate(() => [document.documentElement.scrollWidth, getComputedStyle(document.body).backgroundColor]);
    assert.deepEqual(seen, [360, 'rgb(17, 22, 29)'], name);
  }
});

test('a large tree draws only what is unfolded', async () => {
  const page = await open('puzzle: {kind: hurkle, size: 63}\nstrategy: rule halve');
  assert.equal(await count(page, '.node'), 9);
  assert.equal(await count(page, '#histogram .bar'), 6);
});
