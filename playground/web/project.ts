// A strategy file with the files that it names.

export interface Project {
  readonly main: string;
  /** Bytes as they were given, so that the library reads a file just as it would from a disk. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export type Named = [name: string, bytes: Uint8Array];

/** The most that the library reads of one file. */
export const MOST_BYTES = 32 << 20;

/** The file that pasted cells become. */
export const CELLS = 'my-table.txt';

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** A file as text to edit, in the encodings that the library reads; nothing for a workbook. */
export function decode(bytes: Uint8Array): string | undefined {
  const starts = (...signature: number[]) => signature.every((byte, at) => bytes[at] === byte);
  if (starts(0x50, 0x4b, 3, 4) || starts(0xd0, 0xcf, 0x11, 0xe0)) return undefined;
  try {
    const encoding = starts(0xff, 0xfe) ? 'utf-16le' : starts(0xfe, 0xff) ? 'utf-16be' : 'utf-8';
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

export const withFile = ({ main, files }: Project, name: string, bytes: Uint8Array): Project => ({
  main,
  files: new Map(files).set(name, bytes),
});

export const keeping = ({ main, files }: Project, isKept: (name: string) => boolean): Project => ({
  main,
  files: new Map([...files].filter(([name]) => name === main || isKept(name))),
});

export const sizeOf = ({ files }: Project): number => [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const stem = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]*$/, '');

export const isYaml = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/**
 * The paths after these settings in the strategy's text. The library tells of none while a slip keeps it from reading
 * that text, nor of a file that is missing.
 */
export function writtenPaths({ main, files }: Project, ...settings: string[]): string[] {
  const text = decode(files.get(main) ?? new Uint8Array())?.replace(/(^|\s)#.*/g, '$1') ?? '';
  const pattern = new RegExp(`(?:^|[{,]) *(?:${settings.join('|')}): +["']?([^"',{}\r\n]+)`, 'gm');
  return [...text.matchAll(pattern)].map(([, path = '']) => path.trim());
}

/** One change that spares the common ends. */
export function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, text.length);
  let [from, end] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from, to: old.length - end, insert: text.slice(from, text.length - end) };
}
