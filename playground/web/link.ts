// A project as the fragment of an address: `#v1=`, and then in base64url the zlib stream of a line of JSON,
// `[[name, length], ...]`, followed by the bytes of those files. The first is the strategy.

import { encode, MOST_BYTES, type Project, sizeOf } from './project';

const PREFIX = '#v1=';
/** Firefox takes addresses of up to 2^20 characters. */
const MOST_CHARACTERS = 1_000_000;

/** Nothing if the project is too large for an address. */
export async function toFragment(project: Project): Promise<string | undefined> {
  if (sizeOf(project) > MOST_BYTES / 2) return undefined;
  const files = [...project.files].sort(([a], [b]) => Number(b === project.main) - Number(a === project.main));
  const index = encode(`${JSON.stringify(files.map(([name, bytes]) => [name, bytes.length]))}\n`);
  const packed = await through(new CompressionStream('deflate'), [index, ...files.map(([, bytes]) => bytes)]);
  if ((packed.length * 4) / 3 > MOST_CHARACTERS) return undefined;
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws if the fragment is cut short or changed, which zlib's checksum shows. */
export async function fromFragment(fragment: string): Promise<Project> {
  if (!fragment.startsWith(PREFIX)) throw new Error('unknown format');
  const binary = atob(fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = await through(new DecompressionStream('deflate'), [Uint8Array.from(binary, (c) => c.charCodeAt(0))]);
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))) as [unknown, unknown][];
  const files = new Map<string, Uint8Array>();
  for (const [name, length] of index) {
    if (typeof name !== 'string' || typeof length !== 'number' || length < 0) throw new Error('bad index');
    files.set(name, bytes.slice(at, (at += length)));
    if (files.size > 100) throw new Error('too many files');
  }
  const [main] = files.keys();
  if (main === undefined || at !== bytes.length) throw new Error('bad index');
  return { main, files };
}

async function through(codec: GenericTransformStream, parts: Uint8Array[]): Promise<Uint8Array> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((size += chunk.length) > MOST_BYTES) throw new Error('too large');
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob(parts as BlobPart[]).stream().pipeThrough<Uint8Array>(codec).pipeThrough(bounded);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
