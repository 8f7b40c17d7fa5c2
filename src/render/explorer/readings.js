// Measured numbers, as exact decimals in text.

import { folded } from './words.js';

/** @typedef {import('./model.js').Gauge} Gauge */

export const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?$/i;

/**
 * The decimal that a person has typed, perhaps with its unit; or what is wrong with the text.
 * @param {string} text
 * @param {Gauge} gauge
 * @returns {{number: string} | {problem: string}}
 */
export function readNumber(text, { unit, points }) {
  const typed = text.trim();
  const bare = typed.endsWith(unit) ? typed.slice(0, typed.length - unit.length) : typed.slice(typed.startsWith(unit) ? unit.length : 0);
  const digits = folded(bare).replace(/(?<=\d)[ '](?=\d{3}(?!\d))/g, '');
  const mark = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(digits)?.[1];
  if (mark && !points.includes(mark)) {
    return { problem: `“${typed}” could hold a decimal point or a thousands mark. Drop the thousands mark, or add a last decimal 0.` };
  }
  const number = digits.replace(',', '.');
  return DECIMAL.test(number) ? { number } : { problem: `Type a number such as 4.75${unit && `, in ${unit}`}.` };
}

/**
 * Negative, 0 or positive. Floats would put a number of many digits on the wrong side of a threshold.
 * @param {...string} pair
 */
function compare(...pair) {
  const [a, b] = pair.map((number) => {
    const [, sign, whole, fraction, exponent = '0'] = DECIMAL.exec(number) ?? [];
    return { digits: BigInt(sign + whole + fraction), power: Number(exponent) - fraction.length };
  });
  const least = Math.min(a.power, b.power);
  return Number(a.digits * 10n ** BigInt(a.power - least) - b.digits * 10n ** BigInt(b.power - least));
}

/** @type {(number: string, band?: import('./model.js').Band) => boolean} */
export function isWithin(number, band = []) {
  return band.every((end, isUpper) => {
    const room = end ? compare(number, end[0]) * (isUpper ? -1 : 1) : 1;
    return room > 0 || (room === 0 && end?.[1]);
  });
}
