// What `render --format mermaid` writes, as Mermaid itself reads and draws it.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, oddball, root } from './support.js';

const browser = await launch();
after(() => browser.close());
/** Every page is ready before the first test starts, so that the browser is not closed early. */
const pages = new Map();
for (const version of ['mermaid-11', 'mermaid']) {
  pages.set(version, await browser.newPage());
  await pages.get(version).addScriptTag({ path: `${root}/tests/browser/node_modules/${version}/dist/mermaid.min.js` });
}

/**
 * The chart of a table with one test, in which each row has a value of its own.
 * @param {{title: string, column: string, words: string[]}} table
 */
function chartOf({ title, column, words }, flags = ['--bare']) {
  const cell = (word) => `"${word.replaceAll('"', '""')}"`;
  const csv = [['name', column], ...words.map((word) => [word, word])].map((row) => row.map(cell).join(',')).join('\n');
  const file = { title, puzzle: { kind: 'table', csv, literal: 'all' }, strategy: 'rule parts' };
  return oddball(['render', '-', '--format', 'mermaid', ...flags], JSON.stringify(file));
}

// Wikis run either, and the two parse and draw differently.
for (const [version, page] of pages) {
  /**
   * The title, the text of each box, and the label of each arrow.
   * @param {string} chart
   * @returns {Promise<{title?: string, boxes: string[], arrows: string[]}>}
   */
  const draw = (chart) =>
    page.evaluate(async (chart) => {
      document.body.innerHTML = '';
      document.body.innerHTML = (await globalThis.mermaid.render('chart', chart)).svg;
      const texts = (selector) => [...document.querySelectorAll(selector)].map((label) => label.textContent.replaceAll('\u2060', '').trim()).sort();
      return { title: document.querySelector('svg > title')?.textContent, boxes: texts('g.node'), arrows: texts('g.edgeLabel') };
    }, chart);

  /** @param {string} chart */
  const parse = (chart) => page.evaluate((chart) => globalThis.mermaid.parse(chart), chart);

  test(`${version}: every shipped strategy is drawn with all its boxes and arrows`, async () => {
    const names = readdirSync(`${root}/strategies`).filter((name) => name.endsWith('.yaml'));
    assert.ok(names.length > 0);
    for (const name of names) {
      const chart = oddball(['render', `strategies/${name}`, '--format', 'mermaid', '--depth', '1']);
      const { boxes, arrows } = await draw(chart);
      assert.deepEqual([boxes.length, arrows.length], [chart.split(':::').length - 1, chart.split('>|').length - 1], name);
    }
  });

  test(`${version}: any text is shown as it is`, async () => {
    const words = ['direction LR', 'end', '<b>x</b>', '"q"', '#35;', '&amp;', '**a**', '`b`', '$$x$$', '%% c', 'a|b', '] -->', '1. é', '- x', 'fa:fa-car', 'a\\nb'];
    const title = 'Fish & "chips": 50% in direction TB, no. #1';
    const drawn = await draw(chartOf({ title, column: 'a direction RL', words }));
    assert.deepEqual(drawn, { title, boxes: ['a direction RL', ...words.map((word) => `✓ ${word}`)].sort(), arrows: words.sort() });
  });

  test(`${version}: so is text in a box of several lines`, async () => {
    const words = ['C:\\new', '$$x$$', 'fa:fa-car', '<b>x</b>', '&amp;', '#35;', '**a**', 'ﬂ°amp¶ß'];
    const { boxes } = await draw(chartOf({ title: 't', column: 'q', words }, []));
    for (const word of words) assert.ok(boxes.some((box) => box.startsWith(`✓ ${word}`)), `${word} in ${boxes}`);
  });

  test(`${version}: a title can neither break the chart nor set it up`, async () => {
    const drawn = await draw(chartOf({ title: 'a < b #x; %%{init: {}}%%', column: 'q', words: ['a', 'b'] }));
    assert.deepEqual(drawn, { title: 'a ‹ b #x； ％％{init: {}}％％', boxes: ['q', '✓ a', '✓ b'], arrows: ['a', 'b'] });
  });

  test(`${version}: the comment on the steps of a reading is no box`, async () => {
    const file = { puzzle: { kind: 'table', csv: 'part,rail\na,1\nb,3\nc,5', readings: 'all' }, strategy: 'rule parts' };
    const chart = oddball(['render', '-', '--format', 'mermaid', '--bare'], JSON.stringify(file));
    assert.match(chart, /%% oddball/);
    assert.deepEqual((await draw(chart)).boxes, ['rail', '✓ a', '✓ b', '✓ c']);
  });

  test(`${version}: Mermaid's limit on arrows is where the note says`, async () => {
    const chart = (length) => chartOf({ title: 'wide', column: 'q', words: Array.from({ length }, (_, row) => `r${row}`) });
    await parse(chart(500));
    if (version === 'mermaid-11') await assert.rejects(parse(chart(501)), /limit/i);
  });

  test(`${version}: the samples that import is tested on are Mermaid`, async () => {
    const names = readdirSync(`${root}/tests/charts`).filter((name) => name.endsWith('.mmd'));
    assert.ok(names.length > 0);
    for (const name of names) await parse(readFileSync(`${root}/tests/charts/${name}`, 'utf8'));
  });
}
