// The gallery, the editor, the pictures and the downloads.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { unzipSync } from 'fflate';

import { click, count, find, innerText, texts } from './elements.js';
import { bundled, oddball, root } from './native.js';
import {
  download,
  drawn,
  example,
  explorerOf,
  pageTest,
  press,
  result,
  says,
  tab,
  textOf,
  type,
  verdict,
} from './support.js';

const WRONG = `title: 🎱 Three
puzzle: {kind: weighing, balls: 3, odd: heavy}
strategy: {note: 🎱🎱, weigh: 1 vs 2, left: 2 heavy, right: 2 heavy, balance: 3 heavy}
`;

pageTest('it opens proved and drawn, and shows every bundled strategy as the binary does', async (page, open) => {
  await open();
  assert.equal(await verdict(page), 'Proved');
  await drawn(page, 'tree');
  await page.waitForFunction(() => document.getElementById('picture').naturalWidth > 500);
  assert.match(await innerText(page, '#verdict'), /24 cases, all solved/);

  assert.equal(await count(page, '.card'), bundled.length);
  for (const file of bundled) {
    await example(page, file);
    const native = oddball(['check', file]);
    const [, word, summary] = /^(\w+): \S.*\n((?: {2}.*\n)+)$/m.exec(native);
    assert.equal((await verdict(page)).toLowerCase(), word, file);
    const rows = await page.$$eval('#report dd', (all) =>
      all.map((row) =>
        [...row.childNodes]
          .filter((part) => part.className !== 'histogram')
          .map((part) => part.textContent)
          .join(''),
      ),
    );
    const lines = summary.replace(/(^ {2}steps.*\n)(^ {3}.*\n)*/m, '$1').matchAll(/^ {2}\w* +(.*)/gm);
    const unquoted = (text) => text.replaceAll('`', '');
    assert.deepEqual(
      rows.map(unquoted),
      [...lines].map(([, text]) => unquoted(text)),
      file,
    );
    await drawn(page, 'tree');
    assert.equal(await textOf(page, 'Picture (SVG)'), oddball(['render', file, '--format', 'svg']), file);
  }
});

pageTest('every starter is proved', async (page, open) => {
  await open();
  const starters = await page.$$eval('#examples header button', (all) => all.map(({ value }) => value));
  assert.equal(starters.length, 7);
  for (const file of starters) {
    await example(page, file);
    assert.equal(await verdict(page), 'Proved', file);
  }
});

pageTest('typing is checked, with findings at their places', async (page, open) => {
  await open();
  await type(page, WRONG);
  assert.equal(await verdict(page), 'Refuted');
  assert.deepEqual(await texts(page, '.cm-lintRange-error'), ['2 heavy']);
  await press(page, 'line 3');
  await page.keyboard.type('1 heavy');
  assert.equal(await verdict(page), 'Proved');
  assert.equal(await count(page, '.cm-lintRange'), 0);
  await drawn(page, 'tree');

  await page.keyboard.type('}');
  assert.equal(await verdict(page), 'Invalid');
  assert.match(await innerText(page, '#tree[data-state=empty]'), /once the errors/);
});

pageTest('a large tree starts folded, and the explorer and the key follow the file', async (page, open) => {
  await open();
  await example(page, 'mastermind-knuth.yaml');
  const depth = async () => Number(/Folded below (\d+)/.exec(await innerText(page, '#tree[data-state=drawn]'))[1]);
  const first = await depth();
  await press(page, 'Show more');
  assert.ok((await depth()) > first);

  await example(page, 'kettle.yaml');
  await tab(page, 'Key');
  await drawn(page, 'key');
  assert.match(await innerText(page, '#key-text li'), /^lamp\?.*\n.*off: go to 2/);
  await tab(page, 'Walk');
  const explorer = explorerOf(page);
  await click(explorer, '#outcomes button[aria-label^=on]');
  await find(explorer, '#question', 'switch');
  assert.equal(await page.$eval('#explorer', (frame) => frame.getAttribute('sandbox')), 'allow-scripts');
});

pageTest('a logic puzzle has its clues audited', async (page, open) => {
  await open();
  await example(page, 'goblins.yaml');
  await tab(page, 'Clues');
  await find(page, '#clues pre');
  assert.equal((await result(page, 'clues')).trim(), oddball(['clues', 'goblins.yaml']).trim());
});

pageTest('the downloads are what the binary writes', async (page, open) => {
  await open();
  await example(page, 'supply.yaml');
  const original = (name) => readFileSync(join(root, 'strategies', name));
  assert.deepEqual(await download(page, 'supply.yaml'), original('supply.yaml'));
  const zip = unzipSync(await download(page, 'All together (zip)'));
  assert.deepEqual(Object.keys(zip), ['supply.yaml', 'supply.csv']);
  assert.deepEqual(Buffer.from(zip['supply.csv']), original('supply.csv'));
  for (const [label, command, format] of [
    ['Page to walk (HTML)', 'render', 'html'],
    ['Key (Markdown)', 'render', 'md'],
    ['Mermaid', 'render', 'mermaid'],
    ['Graphviz', 'render', 'dot'],
    ['LaTeX', 'render', 'tikz'],
    ['Couplets (text)', 'render', 'couplets'],
    ['Page for any order (HTML)', 'render', 'matrix'],
    ['Every step spelt out (YAML)', 'compile', 'yaml'],
    ['Python', 'compile', 'python'],
    ['JavaScript', 'compile', 'js'],
    ['C', 'compile', 'c'],
    ['Rust', 'compile', 'rust'],
  ]) {
    assert.equal(await textOf(page, label), oddball([command, 'supply.yaml', '--format', format]), label);
  }

  await type(page, WRONG);
  await press(page, 'Download');
  await press(page, 'Python');
  await says(page, 'Only a proved strategy is compiled to code');
});
