// Counting, certificates, repairs, odds, couplets, charts and reports, each as a user comes to it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { click, fill, find, innerText, select, texts } from './elements.js';
import { oddball, root } from './native.js';
import {
  button,
  chosen,
  download,
  drawn,
  drop,
  example,
  explorerOf,
  field,
  frameOf,
  pageTest,
  press,
  reports,
  result,
  saved,
  says,
  tab,
  testOnBoth,
  textOf,
  type,
  verdict,
} from './support.js';

const HEATER = `fault,chance,cure,minutes,lamp,element
blown fuse,20,change the fuse,3,off,open
dead board,7,swap the board,35,on,sound
stuck relay,43,swap the relay,50,on,sound
burnt element,30,swap the element,25,on,open
`;
const STRAINS = `species,chance,indole,urease,citrate
B. fictus,50,98%,1%,2%
B. falsus,30,1%,94%,97%
V. somnii,20,1%,2%,93%
`;
const THIRTEEN = { 'thirteen.yaml': 'puzzle: {kind: weighing, balls: 13}\n' };

async function solve(page, mode) {
  await tab(page, 'Solve');
  await click(page, 'label', mode);
  await click(page, '#solve-form button');
  return result(page, 'solve');
}

/** The text of a picture, once the browser has drawn it. */
async function pictured(page, selector) {
  const image = await find(page, selector);
  return image.evaluate(async (one) => (await one.decode(), (await fetch(one.src)).text()));
}

async function assertFits(page) {
  const widths = await page.$$eval('html, main > section', (all) =>
    all.map((one) => one.scrollWidth - one.clientWidth),
  );
  assert.equal(Math.max(...widths), 0);
}

testOnBoth('strategies are counted, and one of them can be tried', async (page, open) => {
  await open();
  assert.match(await solve(page, 'How many there are'), /^21,732,480,000 strategies[^]*5 6 7 8\s+1,254,400/);
  await assertFits(page);
  await press(page, 'Count those that keep what I wrote');
  await says(page, '1 strategy that keeps what is written');
  const before = await textOf(page, 'twelve-balls.yaml');
  await solve(page, 'How many there are');
  await press(page, 'Try number 2');
  assert.notEqual(await textOf(page, 'twelve-balls.yaml'), before);
  assert.equal(await verdict(page), 'Proved');
});

testOnBoth('why nothing is better is drawn, and its certificate is checked when it is dropped', async (page, open) => {
  await open(THIRTEEN);
  await solve(page, 'The best strategy');
  await press(page, 'Why is nothing better?');
  assert.match(await result(page, 'argument'), /^Certified: no strategy has a lower worst case than 4/);
  assert.match(await pictured(page, '#argument-result img'), /1 2 3 4 vs 5 6 7 8/);
  await assertFits(page);
  const certificate = (await saved(page, button('Save the certificate'))).toString();
  await drop(page, { 'why.jsonl': certificate });
  await says(page, 'meets the bound, so it is optimal');
  await drop(page, { 'why.jsonl': certificate.replaceAll('"at_least":4', '"at_least":5') });
  await says(page, 'Rejected: line 2');
  await type(page, 'puzzle: {kind: weighing, balls: 12}\n');
  await tab(page, 'Solve');
  await says(page, 'as it was before');
  assert.doesNotMatch(await innerText(page, '#solve'), /Why is nothing better|Rejected/);
});

pageTest('a limit in the form holds for the argument too', async (page, open) => {
  await open(THIRTEEN);
  await tab(page, 'Solve');
  await fill(page, field('Most steps'), '3');
  assert.match(await solve(page, 'The best strategy'), /^Impossible/);
  await press(page, 'Why not?');
  assert.match(await result(page, 'argument'), /^Certified: no strategy has a lower worst case than 4/);
});

testOnBoth('a table of faults becomes a repair procedure, and a plain key again', async (page, open) => {
  await open();
  await drop(page, { 'heater.csv': HEATER });
  await reports(page, 'what the repair costs');
  await press(page, 'Settings');
  await select(page, 'What cures each row', 'cure');
  await select(page, 'What that repair costs', 'minutes');
  await press(page, 'Make the key again');
  assert.match(await result(page, 'solve'), /^Optimal[^]*4 repairs/);
  await tab(page, 'Key');
  await says(page, 'If that fixes it, stop');
  await tab(page, 'Walk');
  await drawn(page, 'walk');
  await find(explorerOf(page), '#outcomes button');

  await tab(page, 'Key');
  await press(page, 'Settings');
  await select(page, 'What cures each row', '');
  await select(page, 'What that repair costs', '');
  await press(page, 'Make the key again');
  await reports(page, 'what the repair costs');
  assert.doesNotMatch(await textOf(page, 'heater.yaml'), /^ *repair/m);
});

testOnBoth('odds have a curve, and a point of it becomes the tree', async (page, open) => {
  await open();
  await drop(page, { 'strains.csv': STRAINS });
  await reports(page, 'is a percentage');
  await press(page, 'Settings');
  await select(page, 'Numbers in the tests', 'all');
  await press(page, 'Make the key again');
  assert.match(await result(page, 'solve'), /^Impossible[^]*3\.414%/);
  await press(page, 'Cost against errors');
  assert.match(await pictured(page, '#solve-result img'), /21\.3%/);
  await assertFits(page);
  await press(page, 'Take the one with 3.678%');
  await reports(page, 'wrong 3.678% of the time');
  assert.match(await result(page, 'solve'), /^Optimal[^]*1\.505[^]*B\. falsus 6\.94%[^]*B\. fictus 2%, taken/);
  assert.equal(await verdict(page), 'Proved');
});

testOnBoth('a matrix gives couplets, and a page for any order', async (page, open) => {
  await open();
  await drop(page, { 'flora.nex': readFileSync(join(root, 'strategies/flora.nex')) });
  await reports(page, '9 rows');
  await press(page, 'Settings');
  await select(page, 'Questions', 'two-way');
  await press(page, 'Make the key again');
  assert.match(await result(page, 'solve'), /^Optimal/);
  await tab(page, 'Key');
  await select(page, 'The form of the key', '1');
  await find(page, '.couplet i', 'Umbra mollis');
  assert.deepEqual(
    new Set(await page.$$eval('.couplet', (all) => all.map((one) => one.children.length))),
    new Set([2]),
  );
  await assertFits(page);
  const statements = await texts(page, '.couplet div > :nth-child(2)');
  const rows = (await textOf(page, 'KeyBase (CSV)')).trim().split('\n').slice(1);
  assert.deepEqual(
    rows.map((row, at) => row.includes(statements[at])),
    statements.map(() => true),
  );

  await tab(page, 'Walk');
  await click(page, field('In any order'));
  await find(explorerOf(page), '#left', 'Umbra mollis');
  await (await find(explorerOf(page), '#best button')).evaluate((one) => one.click());
  await find(explorerOf(page), '#seen-part', 'What you have seen');
});

testOnBoth('one chart of several is chosen, and checked against the table that was open', async (page, open) => {
  await open({ 'lamp.yaml': 'puzzle: {kind: table, file: lamp.csv}\n', 'lamp.csv': 'fault,lit\nfuse,no\nbulb,yes\n' });
  await reports(page, '2 rows');
  const chart = (no, yes) => `\`\`\`mermaid\ngraph TD\nA{Lit?} -->|no| B[${no}]\nA -->|yes| C[${yes}]\n\`\`\`\n`;
  await drop(page, { 'wiki.md': chart('fuse', 'bulb') + chart('bulb', 'fuse') });
  await press(page, 'Chart 2');
  await says(page, 'proves nothing about the world');
  await press(page, 'Check it against the table of lamp.yaml');
  await reports(page, 'wrong-answer');
  assert.equal(await verdict(page), 'Refuted');
});

testOnBoth('the report is that of the binary, and says what a further test would save', async (page, open) => {
  await open();
  await example(page, 'kettle.yaml');
  await reports(page, 'find the fault');
  await tab(page, 'Report');
  await result(page, 'appraisal');
  const report = frameOf(page, '#appraisal iframe');
  await find(report, 'h2', 'Which tests matter');
  await assertFits(page);
  const words = (text) => text.match(/[\p{L}\d]+/gu);
  assert.deepEqual(
    words((await saved(page, button('Save as Markdown'))).toString()),
    words(oddball(['report', 'kettle.yaml'])),
  );

  await open({ 'a.yaml': 'puzzle: {kind: table, file: a.csv}\n', 'a.csv': 'n,p,q\na,x,x\nb,x,y\nc,y,x\n' });
  await tab(page, 'Report');
  await result(page, 'appraisal');
  await chosen(page, 'Add tests…', 'other.csv', 'n,p\na,x\nb,y\n');
  await press(page, 'Back to the report');
  await chosen(page, 'Add tests…', 'a.csv', 'n,p,q,dial\na,x,x,u\nb,x,y,v\nc,y,x,w\n');
  await find(report, '.row, p', 'dial');
});

testOnBoth('History says what has changed since a version', async (page, open) => {
  const file = (pair) => `puzzle: {kind: weighing, balls: 3, odd: heavy}\nstrategy: {weigh: ${pair}, else: deduce}\n`;
  await open({ 'three.yaml': file('1 vs 2') });
  await type(page, file('1 vs 3'));
  await press(page, 'History');
  await click(page, '#versions summary', 'Opened');
  await press(page, 'What has changed since?');
  assert.match(await innerText(page, '#versions details[open] div > div pre'), /^different: for 3 cases/);
});

pageTest('a PNG is twice the size of the SVG', async (page, open) => {
  await open();
  const width = Number(/width="(\d+)"/.exec(await textOf(page, 'Picture (SVG)'))[1]);
  assert.equal((await download(page, 'Picture (PNG)')).readUInt32BE(16), 2 * width);
});

testOnBoth('only a browser that is too old is told so', async (page, open) => {
  await open();
  await verdict(page);
  assert.doesNotMatch(await innerText(page, 'body'), /too old/);
  await page.evaluateOnNewDocument(() => (CSS.supports = () => false));
  await open();
  await says(page, 'Firefox 121, Safari 16.4');
});
