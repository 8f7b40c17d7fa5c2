// Numbers and steps in words.

import { data, steps } from './model.js';

export const SIGNS = { question: '', solved: '✓ ', gap: '? ', fault: '✗ ' };

export const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 4 }).format;

/** @type {(count: number, nouns?: string[]) => string} */
export const counted = (count, [one, many] = ['case', 'cases']) => `${decimal(count)} ${count === 1 ? one : many}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * To two figures, but never rounded to nothing or to certainty.
 * @param {number} chance
 */
export function percentage(chance) {
  const percent = 100 * chance;
  if (percent > 0 && percent < 0.1) return 'under 0.1%';
  if (percent >= 99.5 && percent < 99.9999) return 'over 99%';
  return `${Number(percent.toFixed(percent < 9.95 ? 1 : 0))}%`;
}

/**
 * What a person is asked or told at a step.
 * @param {number} id
 */
export function heading(id) {
  const { asks, text, look, repairs, hits } = steps[id];
  if (repairs) return hits ? 'Fixed' : capitalised(text);
  if (!asks || asks.prompted) return text;
  if (asks.gauge) return `Measure ${text}`;
  if (data.verb !== 'ask') return `${capitalised(data.verb)} ${text}`;
  return look === 'solved' || text.endsWith('?') ? text : `${text}?`;
}

/**
 * The form in which typed names are compared: without case, and with plain dashes and quotes.
 * @param {string} text
 */
export function folded(text) {
  const plain = text.normalize().replace(/[\u2010-\u2015\u2212]/g, '-').replace(/[‘’]/g, "'").replaceAll('…', '..');
  return plain.replace(/[İı]/g, 'i').toLowerCase().replaceAll('ς', 'σ').trim().split(/\s+/).join(' ');
}
