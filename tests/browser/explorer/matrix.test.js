// The page for identifying in any order.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DESKTOP, PHONE, boxOf, click, enter, open, text, texts } from './page.js';

const FLORA = { puzzle: { kind: 'table', file: 'strategies/flora.nex' } };
const [LEAVES, PETALS, COLOUR, FRUIT, STEMS] = [1, 2, 3, 4, 0];
const see = (page, ...sightings) => click(page, ...sightings.map(([character, state]) => `#s${character}-${state}`));

for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a misjudged character is found among the nearest matches, on a ${name}`, async () => {
    const page = await open(FLORA, { screen, format: 'matrix' });
    assert.equal(await text(page, '#status'), '9 are left');
    assert.equal((await texts(page, '#best legend'))[0], 'leaves');

    // Somnia aurea, whose toothed leaves are taken for lobed.
    await see(page, [LEAVES, 2]);
    assert.deepEqual(await texts(page, '#left li'), ['Somnia caerulea40%', 'Umbra palustris40%', 'Fictia montana20%']);
    await see(page, [COLOUR, 1], [FRUIT, 1], [STEMS, 1]);
    assert.equal(await text(page, '#status'), 'Nothing fits');
    assert.equal((await texts(page, '#nearest li')).includes('Somnia aureaDiffers in: leaves'), true);
    await click(page, `#x${LEAVES}`);
    assert.equal(await text(page, '#status'), 'Only Somnia aurea fits');

    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= screen.width);
    assert.ok((await boxOf(page, `#s${PETALS}-0`)).height >= (screen === PHONE ? 44 : 36));
    await click(page, '#restart');
    assert.equal(await text(page, '#status'), '9 are left');
  });
}

test('a measurement is entered, and one that is in doubt is refused', async () => {
  const csv = 'name,length\n<b>short</b>,1-4.5 mm\nlong,> 4.5 mm';
  const page = await open({ puzzle: { kind: 'table', csv } }, { format: 'matrix' });
  await enter(page, '#m0', '1,200');
  assert.match(await text(page, '[role=alert]'), /Write one number/);
  await enter(page, '#m0', '4,5');
  assert.equal(await text(page, '#status'), 'Only <b>short</b> fits');
});
