// A Wordle's guess with its colours, to see or to tap.

import { button, type Child, h } from '../dom';

/** By the letters that spell an outcome, in the order in which a tap turns them. */
const COLOURS = { B: 'grey', Y: 'yellow', G: 'green' };
const MARKS = Object.keys(COLOURS);

const colourOf = (mark = '') => COLOURS[mark as keyof typeof COLOURS] ?? '';
const lettersOf = (word: string) => [...word.normalize()];

export function tileRow(word: string, outcome: string): HTMLElement {
  const tiles = lettersOf(word).map((letter, at) => h('span', { className: `tile ${colourOf(outcome[at])}` }, letter));
  return h('span', { className: 'tiles', role: 'img', ariaLabel: `${word} gave ${outcome}` }, ...tiles);
}

/** A button for each letter, which turns its colour and spells the outcome into `field`; and one to `take` that. */
export function tileButtons(word: string, field: HTMLInputElement, take: (outcome: string) => void): Child[] {
  const letters = lettersOf(word);
  const spelt = () => field.value.trim().toUpperCase() || 'B'.repeat(letters.length);
  const tiles = letters.map((letter, at) => button(letter, () => turn(at)));
  const paint = () =>
    tiles.forEach((tile, at) => {
      const colour = colourOf(spelt()[at]);
      Object.assign(tile, { className: `tile ${colour}`, ariaLabel: `${letters[at]}, ${colour || 'no colour'}` });
    });
  const turn = (place: number) => {
    const marks = letters.map((_, at) => Math.max(0, MARKS.indexOf(spelt().charAt(at))));
    field.value = marks.map((mark, at) => MARKS[(mark + Number(at === place)) % MARKS.length]).join('');
    paint();
  };
  field.oninput = paint;
  paint();
  return [
    h('small', {}, 'Or tap each letter until it has the colour that you saw.'),
    h('span', { className: 'tiles' }, ...tiles),
    button('Add these colours', () => take(spelt())),
  ];
}
