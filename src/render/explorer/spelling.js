// From what a person types to the cases that it may mean.

import { painter } from './boards/index.js';
import { data } from './model.js';
import { folded } from './words.js';

const LONGEST_RUN = 1000;

/** @param {string} word As one spelling of its value: `+07`, `1/2`, `1..3` and `true` have others. */
function plainWord(word) {
  const [, low, high] = /^(-?\d+)\.\.(-?\d+)$/.exec(word)?.map(Number) ?? [];
  if (high >= low && high - low < LONGEST_RUN) return Array.from({ length: high - low + 1 }, (_, index) => low + index).join(' ');
  const [, above, below = '1'] = /^(?=.{1,15}$)([-+]?\d*\.?\d+)(?:\/(\d+))?$/.exec(word) ?? [];
  if (above) return String(Number(above) / Number(below));
  return word === 'true' ? 'yes' : word === 'false' ? 'no' : word;
}

/** @param {string} name The first of several namesakes needs no `#1`. */
const unnumbered = (name) => name.trim().replace(/ ?#1$/, '');

/** @param {string} text Its values, without quotes or commas. */
function withBrackets(text) {
  const words = folded(unnumbered(text)).replaceAll('[', '(').replaceAll(']', ')').match(/[()#]|[^ ,()#'"“”]+/g);
  return (words ?? []).map(plainWord).join(' ').replace(/^\( (.*) \)$/, (all, inner) => (/^[^(]*\)/.test(inner) ? all : inner));
}

/** @param {string} text */
const bareValues = (text) => withBrackets(text).replace(/[()] | ?[()]/g, '');

/** @type {string[] | undefined} Worked out when first needed, as there may be millions. */
let bareNames;

/** @param {(hidden: number) => boolean} test */
const casesWhere = (test) => data.cases.flatMap((_, hidden) => (test(hidden) ? [hidden] : []));

/**
 * The cases that the text names, or if there are none, those whose names start with it.
 * @param {string} text
 */
export function casesMeant(text) {
  const [names, bare] = [(bareNames ??= data.cases.map(bareValues)), bareValues(text)];
  const onBoard = data.cases.includes(text) ? null : painter.read?.(folded(text));
  let meant = onBoard ? casesWhere(onBoard) : [];
  if (meant.length === 0) meant = casesWhere((hidden) => names[hidden] === bare);
  if (meant.length === 0) return casesWhere((hidden) => names[hidden].startsWith(bare));
  for (const spelt of [withBrackets, folded, String]) {
    const closer = meant.filter((hidden) => spelt(unnumbered(data.cases[hidden])) === spelt(unnumbered(text)));
    if (closer.length > 0) meant = closer;
  }
  return meant;
}
