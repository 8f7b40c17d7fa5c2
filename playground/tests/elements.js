// Finding and using elements. The page draws whenever a worker answers, so each step waits for its element.

import { setTimeout as sleep } from 'node:timers/promises';

import { PATIENCE_MS } from '../../tests/browser/support.js';

/** A target by its label or its text. Wherever a target is taken, so is a plain selector. */
export const named = (selector, name) => ({ selector, name });

const describe = (target, words = '') => `${JSON.stringify(target)} ${words}`;

/** Tries until there is a result. An attempt may throw, as when its element has just been replaced. */
async function until(what, attempt) {
  let cause;
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`, { cause });
}

/** In the page. The label around a list has its options too, on later lines. */
function search({ selector, name }, words) {
  const nameOf = (one) => one.ariaLabel ?? (one.labels?.[0] ?? one).innerText.trim().split('\n')[0].trim();
  const fits = (one) => one.innerText.includes(words) && (name === undefined || nameOf(one) === name);
  const isShown = (one) => one.checkVisibility({ visibilityProperty: true });
  return [...document.querySelectorAll(selector)].find((one) => isShown(one) && fits(one));
}

const visible = async (scope, target, words = '') =>
  (await scope.evaluateHandle(search, target.selector ? target : { selector: target }, words)).asElement();

/** The first such element that is on show, and has these words. */
export const find = (scope, target, words) => until(describe(target, words), () => visible(scope, target, words));

export const gone = (scope, target, words) =>
  until(`the end of ${describe(target, words)}`, async () => !(await visible(scope, target, words)));

export const isVisible = async (scope, target, words) => Boolean(await visible(scope, target, words));

export const innerText = async (page, target) => (await find(page, target)).evaluate((one) => one.innerText);

export const valueOf = async (page, target) => (await find(page, target)).evaluate((one) => one.value);

export const holds = (page, target, value) =>
  until(describe(target, value), async () => (await valueOf(page, target)) === value);

export const isDisabled = async (page, target) => (await find(page, target)).evaluate((one) => one.disabled);

export const texts = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

export const count = async (page, selector) => (await texts(page, selector)).length;

/** In the page: whether a pointer can reach the element. If it then moves away, the click that misses does nothing. */
function aim(element) {
  window.aiming?.abort();
  element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = element.getClientRects()[0];
  if (element.disabled || !element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
  const { signal } = (window.aiming = new AbortController());
  window.hit = new Promise((resolve) => {
    const judge = (event) => {
      resolve(element.contains(event.target));
      if (element.contains(event.target)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener('click', judge, { capture: true, once: true, signal });
  });
  return true;
}

/** In the page. There is no click at all if the element goes while the button is down. */
const wasHit = () => Promise.race([window.hit, new Promise((resolve) => setTimeout(resolve, 2000))]);

/** Puppeteer's own locators would click whatever covers the element, or has taken its place. */
const pointing = (act) => (scope, target, words) =>
  until(`a way to ${describe(target, words)}`, async () => {
    const element = await visible(scope, target, words);
    if (!(await element?.evaluate(aim))) return false;
    await act(element.frame.page(), await element.clickablePoint());
    return element.evaluate(wasHit);
  });

export const click = pointing((page, { x, y }) => page.mouse.click(x, y));
export const doubleClick = pointing((page, { x, y }) => page.mouse.click(x, y, { count: 2 }));
export const tap = pointing((page, { x, y }) => page.touchscreen.tap(x, y));

/** Puts text in place of what a field holds, in one stroke. */
export async function fill(page, target, text) {
  const select = (field) => (field.focus(), field.select(), document.activeElement === field);
  await until(`the focus in ${describe(target)}`, async () => (await visible(page, target))?.evaluate(select));
  await page.keyboard.sendCharacter(text);
}

export const select = async (page, name, value) => (await find(page, named('select', name))).select(value);

/** Presses each in turn. `Shift+Tab` holds one key for another. */
export async function keys(page, ...strokes) {
  for (const stroke of strokes.map((each) => each.split('+'))) {
    for (const key of stroke) await page.keyboard.down(key);
    for (const key of stroke.reverse()) await page.keyboard.up(key);
  }
}
