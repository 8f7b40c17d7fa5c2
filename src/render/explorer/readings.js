// Measured numbers, as exact decimals in text.

import { unitsOf } from './model.js';
import { folded } from './words.js';

/** @typedef {import('./model.js').Gauge} Gauge */

export const DECIMAL = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d{1,3}))?$/i;

/**
 * The decimal that a person has typed, perhaps with its unit; or what is wrong with the text.
 * @param {string} text
 * @param {Gauge} gauge
 * @returns {{number: string} | {problem: string}}
 */
export function readNumber(text, { name, unit, points }) {
  const typed = text.trim();
  const [, before, bare, after] = /^([^\d.,+\-−]*)(.*[\d.])?(.*)$/s.exec(typed) ?? [];
  const written = typed.endsWith(unit) && /\d/.test(unit) ? unit : (before + after).trim();
  const power = powerOf(written, unitsOf(name));
  const digits = folded(written === unit ? typed.replace(unit, '') : (bare ?? '')).replace(/(?<=\d)[ '](?=\d{3}(?!\d))/g, '');
  const mark = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(digits)?.[1];
  if (mark && !points.includes(mark)) {
    return { problem: `“${typed}” could hold a decimal point or a thousands mark. Drop the thousands mark, or add a last decimal 0.` };
  }
  const number = digits.replace(',', '.');
  if (power === undefined || !DECIMAL.test(number)) return { problem: `Type a number such as 4.75${unit && `, in ${unit}`}.` };
  return { number: power === 0 ? number : shifted(number, power) };
}

/**
 * The power of ten of a unit as it was typed. Letter case is forgiven unless it tells units apart, as in mV and MV.
 * @type {(written: string, units: [string, number][]) => number | undefined}
 */
function powerOf(written, units) {
  const exact = units.filter(([unit]) => unit === written);
  const powers = new Set((exact.length > 0 ? exact : units.filter(([unit]) => folded(unit) === folded(written))).map(([, power]) => power));
  return written === '' ? 0 : powers.size === 1 ? [...powers][0] : undefined;
}

/**
 * A decimal times a power of ten, written out.
 * @type {(number: string, power: number) => string}
 */
function shifted(number, power) {
  const [, sign, whole, fraction, exponent = '0'] = DECIMAL.exec(number) ?? [];
  const point = whole.length + power + Number(exponent);
  const digits = ('0'.repeat(Math.max(0, 1 - point)) + whole + fraction).padEnd(point, '0');
  const cut = Math.max(1, point);
  return sign + `${digits.slice(0, cut)}.${digits.slice(cut)}`.replace(/^0+(?=\d)|\.?0*$/g, '');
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
