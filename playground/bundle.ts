// Writes `dist/`: the page, its two scripts, the module, and a gallery of the bundled strategies.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

import { build } from 'esbuild';

import { answer, initSync } from './pkg/oddball.js';
import type { Commands, Example, Reply } from './web/protocol';

const STRATEGIES = '../strategies';

/** Asks the module itself. Also gives the files that it read. */
function ask<C extends keyof Commands>(command: C, args: Commands[C][0], file = '') {
  const files = new Map<string, string>();
  const read = (path: string) => {
    const bytes = readFileSync(`${STRATEGIES}/${path}`);
    files.set(path, bytes.toString());
    return bytes;
  };
  const host = { read, stopped: () => false, searching() {}, seconds: () => 0, found() {}, tried() {} };
  const reply = JSON.parse(answer(JSON.stringify({ command, file, ...args }), host)) as Reply<Commands[C][1]>;
  if ('errors' in reply) throw new Error(`${file}: ${reply.errors[0]?.message}`);
  return { value: reply.value, files: [...files] };
}

function example(main: string): Example {
  const { value, files } = ask('check', {}, main);
  const row = (name: string) => value.rows.find(([label]) => label === name)?.[1];
  const texts = files.map(([, text]) => text).join('\n');
  const kind = /\bkind: (\w+)/.exec(texts)?.[1] ?? 'custom';
  const comment = /^(#.*\n)*/.exec(texts)?.[0].replace(/^#|`/gm, '').replace(/\s+/g, ' ').trim();
  const picture = `gallery/${main.replace(/\.yaml$/, '.svg')}`;
  const svg = value.hasClues
    ? ask('clues', {}, main).value.svg
    : ask('render', { format: 'svg', bare: true, boxes: 30 }, main).value.text;
  writeFileSync(`dist/${picture}`, svg);
  return { main, files, kind, title: row('title') ?? main, about: comment || row('puzzle'), picture };
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/gallery', { recursive: true });
copyFileSync('pkg/oddball_bg.wasm', 'dist/oddball.wasm');
copyFileSync('web/icon.svg', 'dist/icon.svg');
const outdated = readFileSync('../src/render/outdated.html', 'utf8');
writeFileSync('dist/index.html', readFileSync('web/index.html', 'utf8').replace('<!-- outdated -->', outdated));

initSync({ module: readFileSync('dist/oddball.wasm') });
const examples = readdirSync(STRATEGIES)
  .filter((name) => name.endsWith('.yaml'))
  .sort()
  .map(example);
const starters = ask('starters', {}).value.map(({ kind, text }): Example => {
  const main = `my-${kind}.yaml`;
  return { main, files: [[main, text]], kind, title: kind };
});

await build({
  entryPoints: ['web/main.ts', 'web/worker.ts', 'web/style.css'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2022',
  define: { EXAMPLES: JSON.stringify(examples), STARTERS: JSON.stringify(starters) },
});
console.log('Built playground/dist. To try it: python3 -m http.server --directory playground/dist');
