// From a spreadsheet to a key, and what keeps the two together: settings, a newer table, and mending.

import { announce, button, byId, capital, fill } from './dom';
import { Engine, ifRefused } from './engine';
import { findingList, prose, remark } from './findings';
import { asText, MOST_CELLS } from './grid';
import { baseName, decode, encode, keeping, type Named, type Project, stem, withFile, writtenPaths } from './project';
import { visit } from './session';
import { workspace } from './workspace';

const engine = new Engine();
const refused = ifRefused((findings) => remark(findingList(findings)));

/** The file last written for a table. Until it has a key it is written anew for each setting, as it lists the columns. */
let starter: { table: string; settings: string[]; bytes: Uint8Array } | undefined;

/** Whether the user stopped the making of a key. */
let wasStopped = false;

/** Says what is being done, if that takes long enough to notice. */
async function patiently<T>(words: string, work: Promise<T>): Promise<T> {
  let isSaid = false;
  const timer = setTimeout(() => {
    isSaid = true;
    announce(
      `${words} `,
      button('Stop', () => ((wasStopped = true), engine.stop()), 'inline'),
    );
  }, 300);
  return work.finally(() => {
    clearTimeout(timer);
    if (isSaid) fill(byId('notice'));
  });
}

async function writeFirstKey(files: Project['files'], table: string, settings: string[]): Promise<Uint8Array> {
  const text = await patiently('Making the key.', engine.ask('table', { settings }, { main: table, files }));
  const bytes = encode(text);
  starter = /^strategy:/m.test(text) ? undefined : { table, settings, bytes };
  return bytes;
}

async function startKey(table: string, bytes: Uint8Array, others: Named[] = []): Promise<void> {
  const project = { main: `${stem(table)}.yaml`, files: new Map([...others, [table, bytes]]) };
  visit(withFile(project, project.main, await writeFirstKey(project.files, table, [])), 'key', 'First key');
}

/** Without what a browser or a file manager adds to a second copy. */
const ownName = (path: string) =>
  stem(path)
    .replace(/( ?\(\d+\)| -? ?copy( \d+)?)+$/i, '')
    .toLowerCase();

async function headings(name: string, bytes: Uint8Array, sheet: string | null): Promise<string[]> {
  const cells = await engine.ask(
    'cells',
    { sheet, most: 100 * MOST_CELLS },
    { main: name, files: new Map([[name, bytes]]) },
  );
  const rows = (cells?.rows ?? []).slice(0, 5).map((row) => row.filter(Boolean).map((cell) => cell.toLowerCase()));
  return rows.reduce((widest, row) => (row.length > widest.length ? row : widest), []);
}

/** Whether a table is another version of the open one: by its name, or by most of its headings. */
async function isNewer(
  old: string,
  sheet: string | null,
  name: string,
  bytes: Uint8Array,
  hasName: boolean,
): Promise<boolean> {
  if (hasName && ownName(old) === ownName(name)) return true;
  const own = workspace.project.files.get(old);
  if (!own) return false;
  const before = await headings(old, own, sheet);
  const after = await headings(name, bytes, decode(bytes) === undefined ? sheet : null);
  const shared = before.filter((heading) => after.includes(heading)).length;
  return shared > 1 && 2 * shared > Math.max(before.length, after.length);
}

/** The table keeps its name, unless it is now another sort of file. */
async function replaceTable(old: string, given: string, bytes: Uint8Array, label: string): Promise<void> {
  const isWorkbook = decode(bytes) === undefined;
  const ending = (path: string) => baseName(path).slice(stem(path).length).toLowerCase();
  const own = workspace.project.files.get(old);
  const wasWorkbook = own ? decode(own) === undefined : /xls|ods/.test(ending(old));
  if (isWorkbook ? ending(old) === ending(given) : !wasWorkbook) return workspace.write(old, bytes, { label });
  const [{ project }, name] = [workspace, old.slice(0, old.length - ending(old).length) + ending(given)];
  const { file, text } = await engine.ask('repoint', { name, sheet: isWorkbook }, project);
  const renamed = withFile(
    keeping(project, (path) => path !== old),
    name,
    bytes,
  );
  if (project === workspace.project) workspace.change(withFile(renamed, file, encode(text)), { label });
}

/** A newer version of the open table goes under its key. Any other table gets a key of its own. */
export function openTable(name: string, bytes: Uint8Array, hasName = true): void {
  const open = async () => {
    const { table } = await engine.ask('files', {}, workspace.project);
    const old = table?.name ?? writtenPaths(workspace.project, 'file')[0];
    if (!old || !(await isNewer(old, table?.sheet ?? null, name, bytes, hasName))) return startKey(name, bytes);
    await replaceTable(old, name, bytes, 'Newer table');
    const anew = button('Make a new key instead', () => void startKey(name, bytes).catch(refused), 'inline');
    remark('The table is replaced, and the key is kept. ', anew);
  };
  open().catch(refused);
}

/** Opens a DELTA data set, if its three files are among these. */
export function openDelta(given: Named[]): boolean {
  const [specs, chars, items] = ['specs', 'chars', 'items'].map((own): Named | undefined => {
    const bytes = given.find(([name]) => baseName(name).toLowerCase() === own)?.[1];
    return bytes && [own, bytes];
  });
  if (specs && chars && items) startKey(...items, [specs, chars]).catch(refused);
  return Boolean(specs && chars && items);
}

async function copy(rows: string[][]): Promise<void> {
  const { table } = await engine.ask('files', {}, workspace.project);
  if (table) await replaceTable(table.name, 'copy.csv', encode(asText(rows, ',')), 'Workbook copied');
}

async function apply(settings: string[], solves: boolean): Promise<void> {
  const { project } = workspace;
  wasStopped = false;
  const { file, text } =
    starter && starter.bytes === project.files.get(project.main)
      ? {
          file: project.main,
          text: await writeFirstKey(project.files, starter.table, [...starter.settings, ...settings]),
        }
      : await engine.ask('set', { settings }, project);
  if (project !== workspace.project) return;
  workspace.write(file, text, { label: 'Setting added' });
  if (solves && !wasStopped) workspace.emit('solve', 'fresh');
}

async function mend(): Promise<void> {
  const { project } = workspace;
  const { text, claim } = await patiently('Mending the key.', engine.ask('mend', {}, project));
  if (project !== workspace.project) return;
  if (text !== null) return workspace.write(project.main, text, { label: 'Mended' });
  const anew = button('Solve from scratch', () => workspace.emit('solve', 'fresh'), 'inline');
  remark('The key could not be mended. ', ...prose(`${capital(claim)}. `, true), anew);
}

export function startTables(): void {
  workspace.on('apply', (settings, solves = false) => void apply(settings, solves).catch(refused));
  workspace.on('copy', (rows) => void copy(rows).catch(refused));
  workspace.on('mend', () => void mend().catch(refused));
}
