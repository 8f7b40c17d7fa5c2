// A flowchart or a key becomes a strategy, with the table that it implies.

import { Engine, ifRefused } from './engine';
import { findingList, remark } from './findings';
import { encode, type Named, stem } from './project';
import { visit } from './session';

const engine = new Engine();

export const mayBeChart = (name: string) => /\.(mmd|mermaid|dot|gv|drawio|md|markdown|txt|xml)$/i.test(name);

/** Whether pasted text starts as a chart does. */
export const startsAsChart = (text: string) =>
  /^\s*(```mermaid|flowchart\s|graph\s|(strict )?digraph\b|<mxfile|<mxGraphModel|\|--- |[#* ]*(step )?1a?[.):])/i.test(
    text,
  );

/** `otherwise` is called if the file is no chart. */
export function openChart([name, bytes]: Named, otherwise: () => void): void {
  engine.ask('chart', {}, { main: name, files: new Map([[name, bytes]]) }).then(
    (chart) => {
      if (!chart) return otherwise();
      const main = `${stem(name)}.yaml`;
      visit({ main, files: new Map([[main, encode(chart.text)]]) });
      if (chart.notes.length > 0) remark(`In reading ${name}, oddball ${chart.notes.join('; and ')}.`);
    },
    ifRefused((findings) => remark(findingList(findings))),
  );
}
