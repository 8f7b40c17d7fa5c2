// The picture of the puzzle, whichever board it has.

import { data } from '../model.js';
import { chartBoard } from './chart.js';
import { gridBoard } from './grid.js';
import { pegsBoard, tilesBoard } from './guesses.js';
import { scalesBoard } from './scales.js';

/** @typedef {import('../elements.js').Content} Content */

/**
 * @typedef {object} Painter
 * @property {(id: number, isNew: boolean) => Content} [draw] The board at a step; `isNew` if its outcome has just been given.
 * @property {number} [tallest] The step at which that needs most room, if it is not the first.
 * @property {(id: number) => Content} [outcome] The outcome that leads to a step, in place of its text.
 * @property {(text: string) => ((hidden: number) => boolean) | null} [read] Which cases a folded text may mean on this board.
 */

/** @returns {Painter} */
function choosePainter() {
  switch (data.board.kind) {
    case 'scales':
      return scalesBoard(data.board.balls);
    case 'grid':
      return gridBoard(data.board);
    case 'tiles':
      return tilesBoard();
    case 'pegs':
      return pegsBoard(data.board.colors);
    case 'chart':
      return chartBoard(data.board);
    default:
      return {};
  }
}

export const painter = choosePainter();
