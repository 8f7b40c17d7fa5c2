// Serves `dist/` as the plainest static host would: in a folder, with no special headers and no type for the module.

import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { deflateSync } from 'node:zlib';

import { dist } from './native.js';

const FOLDER = '/some/folder/';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

/** A test may set `beforeModule`, to hold the module back, or to reject and so break the connection. */
export const host = { beforeModule: undefined };

const server = createServer(async ({ url }, response) => {
  try {
    if (url.endsWith('.wasm')) await host.beforeModule?.();
  } catch {
    return response.destroy();
  }
  const path = join(dist, url.slice(FOLDER.length) || 'index.html');
  if (!url.startsWith(FOLDER) || !existsSync(path)) return response.writeHead(404).end();
  response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
  response.end(readFileSync(path));
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());

export const origin = `http://127.0.0.1:${server.address().port}`;
export const site = origin + FOLDER;

/** A link written from its description, and not by the page's own code. The first file is the strategy. */
export function linkTo(files) {
  const contents = Object.values(files).map((content) => Buffer.from(content));
  const index = JSON.stringify(Object.keys(files).map((name, at) => [name, contents[at].length]));
  return `${site}#v1=${deflateSync(Buffer.concat([Buffer.from(`${index}\n`), ...contents])).toString('base64url')}`;
}

/** A puzzle whose least mean takes hours to prove, though a first tree comes at once. */
export const HARD = 'puzzle: {kind: mastermind, pegs: 4, colors: 8}\n';
