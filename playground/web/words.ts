// From word lists to a Wordle.

import { decode, encode, type Named, type Project } from './project';

const MAIN = 'my-wordle.yaml';

/** How many words a file holds, if it holds nothing but words of one length. As a table it would have no test. */
function wordsIn(bytes: Uint8Array): number | undefined {
  const words = (decode(bytes) ?? '')
    .normalize()
    .replace(/^#.*/gm, '')
    .trim()
    .split(/\s*\n\s*/);
  const isLikeFirst = (word: string) => word.length === words[0]?.length && /^\p{L}+$/u.test(word);
  return words.length > 1 && words.every(isLikeFirst) ? words.length : undefined;
}

/** A game whose answers are the one list given, or the shorter of two. */
export function wordleOf(given: Named[]): Project | undefined {
  const lists = given.map(([name, bytes]) => ({ name, size: wordsIn(bytes) ?? 0 })).sort((a, b) => a.size - b.size);
  if (lists.length > 2 || !lists[0]?.size) return undefined;
  const settings = lists.map(({ name }, at) => `  ${at ? 'guesses' : 'answers'}: ${JSON.stringify(name)}\n`);
  const text = `puzzle:\n  kind: wordle\n${settings.join('')}strategy: rule entropy\n`;
  return { main: MAIN, files: new Map(given).set(MAIN, encode(text)) };
}
