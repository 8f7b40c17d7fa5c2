// From a spreadsheet to a key, and the settings that its warnings offer.

import { announce } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList } from './findings';
import { encode, type Project, stem, withFile } from './project';
import { visit } from './session';
import { workspace } from './workspace';

const engine = new Engine();
const refused = ifRefused((findings) => announce(findingList(findings)));

/** The starter last written. While it is untouched it is written anew for each setting, as it lists the columns. */
let starter: { table: string; settings: string[]; bytes: Uint8Array } | undefined;

async function writeStarter(files: Project['files'], table: string, settings: string[]): Promise<Uint8Array> {
  const bytes = encode(await engine.ask('table', { settings }, { main: table, files }));
  starter = { table, settings, bytes };
  return bytes;
}

export function openTable(table: string, bytes: Uint8Array): void {
  const project = { main: `${stem(table)}.yaml`, files: new Map([[table, bytes]]) };
  writeStarter(project.files, table, []).then((text) => visit(withFile(project, project.main, text), 'key'), refused);
}

async function apply(settings: string[]): Promise<void> {
  const { project } = workspace;
  const { file, text } =
    starter && starter.bytes === project.files.get(project.main)
      ? {
          file: project.main,
          text: await writeStarter(project.files, starter.table, [...starter.settings, ...settings]),
        }
      : await engine.ask('set', { settings }, project);
  if (project === workspace.project) workspace.write(file, text);
}

export function startTables(): void {
  workspace.on('apply', (settings) => void apply(settings).catch(refused));
}
