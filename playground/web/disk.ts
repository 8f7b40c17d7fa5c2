// Files from the user's device, and to it.

import { announce, button, h, showSvg } from './dom';
import { MOST_BYTES, type Named, stem } from './project';
import { workspace } from './workspace';

export async function read(files: File[]): Promise<Named[]> {
  const large = files.find(({ size }) => size > MOST_BYTES);
  try {
    if (!large)
      return await Promise.all(
        files.map(async (file): Promise<Named> => [file.name, new Uint8Array(await file.arrayBuffer())]),
      );
    announce(`${large.name} is larger than 32 MB, which is the most that oddball reads.`);
  } catch {
    announce('That could not be read. Choose the files themselves, and not a folder.');
  }
  return [];
}

export function choose(multiple: boolean, use: (files: Named[]) => void): void {
  const input = h('input', { type: 'file', multiple });
  input.onchange = () => void read([...(input.files ?? [])]).then(use);
  input.click();
}

export function save(name: string, content: string | Uint8Array | Blob): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that saves `content` under the strategy's name, with this ending. */
export const saving = (label: string, ending: string, content: string): HTMLElement =>
  button(label, () => save(stem(workspace.project.main) + ending, content));

/** At twice its size if the browser can, and in the colours for paper. Nothing if it is too large. */
export async function asPng(svg: string): Promise<Blob | null> {
  const MOST_PIXELS = 1 << 24;
  const image = showSvg(h('img'), svg.replace('@media (prefers-color-scheme:dark)', '@media not all'));
  await image.decode();
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  if (scale < 1) return null;
  const canvas = h('canvas', { width: image.width * scale, height: image.height * scale });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
