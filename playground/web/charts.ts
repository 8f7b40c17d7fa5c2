// A flowchart or a key becomes a strategy, with the table that it implies or the one that is open.

import { button, counted } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList, remark } from './findings';
import { encode, type Named, stem, withFile } from './project';
import { visit } from './session';
import { workspace } from './workspace';

const MOST_OFFERED = 50;

const engine = new Engine();

export const mayBeChart = (name: string) => /\.(mmd|mermaid|dot|gv|drawio|md|markdown|txt|xml)$/i.test(name);

/** Whether pasted text starts as a chart does. */
export const startsAsChart = (text: string) =>
  /^\s*(```mermaid|flowchart\s|graph\s|(strict )?digraph\b|<mxfile|<mxGraphModel|\|--- |[#* ]*(step )?1a?[.):])/i.test(
    text,
  );

/** `otherwise` is called if the file is no chart. */
export function openChart([name, bytes]: Named, otherwise: () => void): void {
  const before = workspace.project;
  const hasTable = workspace.isTable;
  const tell = (notes: string[]) => notes.length > 0 && `In reading ${name}, oddball ${notes.join('; and ')}. `;
  const read = async (chosen?: number, puzzle?: string): Promise<void> => {
    const against =
      hasTable &&
      puzzle === undefined &&
      button(`Check it against the table of ${before.main}`, () => void read(chosen, before.main), 'inline');
    const { files } = withFile(before, name, bytes);
    const refused = ifRefused((findings) => remark(findingList(findings), against));
    const chart = await engine.ask('chart', { chosen, puzzle }, { main: name, files }).catch(refused);
    if (!chart) return;
    if ('charts' in chart) {
      if (chart.charts === 0) return otherwise();
      const pick = (_: unknown, at: number) => button(`Chart ${at + 1}`, () => void read(at + 1), 'inline');
      const choices = Array.from({ length: Math.min(chart.charts, MOST_OFFERED) }, pick);
      return remark(
        `${name} holds ${counted(chart.charts, 'chart')}. Which one? `,
        ...choices.flatMap((one) => [one, ' ']),
      );
    }
    const main = puzzle ?? `${stem(name)}.yaml`;
    visit(withFile({ main, files: puzzle === undefined ? new Map() : before.files }, main, encode(chart.text)));
    if (chart.notes.length > 0 || against) remark(tell(chart.notes), against);
  };
  void read();
}
