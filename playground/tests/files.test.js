// Spreadsheets, files and links.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { strToU8, zipSync } from 'fflate';

import { click, count, fill, find, gone, innerText, keys, texts, valueOf } from './elements.js';
import { root } from './native.js';
import { linkTo } from './site.js';
import {
  CELLS,
  download,
  drawn,
  drop,
  example,
  explorerOf,
  field,
  MODIFIER,
  pageTest,
  press,
  reports,
  result,
  selectAll,
  tab,
  textOf,
  type,
  verdict,
} from './support.js';

const bundled = (name) => readFileSync(join(root, 'strategies', name));

const LEAVES =
  '4.1\t2.0\tbirch\n4.6\t2.4\tbirch\n4.6\t?\tbirch\n7.9\t2.2\twillow\n9.0\t1.6\twillow\n8.2\t6.5\tlime\n7.7\t7.1\tlime\n';

/** A workbook of these sheets, each a list of rows. */
function workbook(sheets) {
  const each = (write) =>
    Object.entries(sheets)
      .map(([name, rows], at) => write(name, rows, at))
      .join('');
  const cell = (text) => `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const row = (cells) => `<table:table-row>${cells.map(cell).join('')}</table:table-row>`;
  const body = each((name, rows) => `<table:table table:name="${name}">${rows.map(row).join('')}</table:table>`);
  return zipSync({
    mimetype: strToU8('application/vnd.oasis.opendocument.spreadsheet'),
    'META-INF/manifest.xml': strToU8('<manifest:manifest/>'),
    'content.xml': strToU8(`<office:document-content><office:body>${body}</office:body></office:document-content>`),
  });
}

async function fix(page, settings) {
  const made = '#app[aria-busy=false] #report .fix';
  await click(page, made, settings);
  await gone(page, made, settings);
}

pageTest('pasted cells become a key, each doubt settled by a click', async (page, open) => {
  await open();
  await press(page, 'Spreadsheet');
  await fill(page, CELLS, LEAVES);
  await press(page, 'Make a key');
  await fix(page, 'header: false');
  await fix(page, 'answer: C');
  await reports(page, '7 rows and 2 tests (2 readings); find the C');
  assert.equal(await count(page, '#report li'), 0);
  await press(page, 'Find the best key');
  assert.match(await result(page, 'solve'), /^Optimal/);
  await tab(page, 'Key');
  await drawn(page, 'key');
  assert.match(await innerText(page, '#key-text'), /Proved[^]*willow/);
});

pageTest('cells pasted over the strategy are read', async (page, open) => {
  await open();
  await selectAll(page);
  await page.evaluate((cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', cells);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, 'animal\tkg\r\ncat\t4.1\r\nhorse\t450\r\nhen\t2.5\r\n');
  await reports(page, 'a table of 3 rows and 1 test (1 reading);');
});

pageTest('a setting is added to a file that the user has changed, and can be undone', async (page, open) => {
  const text = '# Mine.\npuzzle: {kind: table, file: t.csv}\nstrategy: rule gain\n';
  await open({ 'k.yaml': text, 't.csv': 'name,lamp\nfuse,off\nplug,off\nelement,on\n' });
  await fix(page, 'ties: group');
  assert.equal(
    await textOf(page, 'k.yaml'),
    '# Mine.\npuzzle:\n  kind: table\n  file: t.csv\n  ties: group\nstrategy: rule gain\n',
  );
  await page.focus('.cm-content');
  await keys(page, `${MODIFIER}+z`);
  assert.equal(await textOf(page, 'k.yaml'), text);
});

pageTest('a dropped workbook is read past its cover page, and travels in the link', async (page, open) => {
  const bytes = workbook({
    Cover: [['Our faults']],
    Faults: [
      ['fault', 'lamp'],
      ['fuse', 'off'],
      ['element', 'on'],
    ],
  });
  await open();
  await drop(page, { 'faults.ods': bytes });
  await fix(page, 'sheet: Faults');
  await reports(page, '2 rows and 1 test');
  await press(page, 'Share');
  await find(page, '#share[open]');
  await open(await valueOf(page, field('The link')));
  assert.equal(await verdict(page), 'Proved');
  assert.deepEqual(await download(page, 'faults.ods'), Buffer.from(bytes));
});

pageTest('a strategy asks for the file that it names, and that file can be edited', async (page, open) => {
  await open();
  await drop(page, { 'kettle.yaml': bundled('kettle.yaml').toString().replace('kettle.csv', 'data/kettle.csv') });
  await reports(page, 'Choose the file data/kettle.csv');
  await drop(page, { 'kettle.csv': bundled('kettle.csv') });
  await reports(page, '7 rows');
  assert.equal(await verdict(page), 'Proved');
  await press(page, 'data/kettle.csv');
  await press(page, 'As text');
  await type(page, `${bundled('kettle.csv')}no water,1%,live,on,latches,sound,sound\n`);
  assert.equal(await verdict(page), 'Refuted');

  await drop(page, { 'pooled-testing.yaml': bundled('pooled-testing.yaml'), 'dorfman.yaml': bundled('dorfman.yaml') });
  await reports(page, "Dorfman's two stages");
  const archive = await download(page, 'All together (zip)');
  await open();
  await drop(page, { 'dorfman.zip': archive });
  await reports(page, "Dorfman's two stages");
});

pageTest('a reload and Back lose nothing, and the address carries the file', async (page, open) => {
  const text = 'title: Größe 🎱\npuzzle: {kind: hurkle, size: 3}\nstrategy: rule halve\n';
  await open();
  await tab(page, 'Key');
  await type(page, text);
  await page.reload();
  await reports(page, 'Größe 🎱');
  await drawn(page, 'key');
  await page.waitForFunction(() => location.hash.startsWith('#v1='));
  const address = await page.evaluate(() => location.href);

  await example(page, 'wordle.yaml');
  await reports(page, 'Kitchen Wordle');
  await page.goBack();
  await reports(page, 'Größe 🎱');
  await open(address);
  assert.equal(await textOf(page, 'twelve-balls.yaml'), text);

  await page.goto(linkTo({ 'other.yaml': text.replace('Größe', 'Other') }));
  await reports(page, 'Other 🎱');
});

pageTest('a link that is cut short or changed is refused', async (page, open) => {
  const link = linkTo({ 'kettle.yaml': bundled('kettle.yaml'), 'kettle.csv': bundled('kettle.csv') });
  const changed = link.slice(0, -40) + (link.at(-40) === 'A' ? 'B' : 'A') + link.slice(-39);
  for (const address of [link.slice(0, -8), changed, link.replace('#v1=', '#v9=')]) {
    await open(address);
    await find(page, '[role=alert]', 'damaged or cut short');
    await reports(page, 'Twelve balls');
  }
});

pageTest('text from a link stays text', async (page, open) => {
  const markup = '<b class=leak>x</b></script><img class=leak src=/leak>';
  const table = `name,${markup},chance\n${markup},[a](/leak),50%\n![b](/leak),x,50%\n`;
  const name = '<b class=leak>.csv';
  await open({
    '<b class=leak>.yaml': `title: ${markup}\npuzzle: {kind: table, file: ${name}}\nstrategy: rule gain\n`,
    [name]: table,
  });
  await reports(page, markup);
  for (const view of ['Tree', 'Key', 'Walk']) {
    await tab(page, view);
    await drawn(page, view.toLowerCase());
  }
  await find(explorerOf(page), 'h1, h2', markup);
  for (const view of ['Fuzz', 'Solve']) {
    await tab(page, view);
    await click(page, `#${view.toLowerCase()}-form button`);
    await result(page, view.toLowerCase());
  }
  await press(page, 'Download');
  assert.ok((await texts(page, '#key-text'))[0].includes(markup));
  for (const frame of page.frames()) assert.equal(await count(frame, '.leak, [href*=leak], [src*=leak]'), 0);
});

pageTest('Download opens again at once after it is closed', async (page, open) => {
  await open({ 'kettle.yaml': bundled('kettle.yaml'), 'kettle.csv': bundled('kettle.csv') });
  await press(page, 'Download');
  await find(page, '#downloads[open]');
  // The browser's own `close` comes a frame later, which is a race. This one always comes too late.
  await page.$eval('#downloads', (dialog) => {
    dialog.close();
    document.getElementById('show-downloads').click();
    dialog.dispatchEvent(new Event('close'));
  });
  await find(page, '#downloads[open]');
});
