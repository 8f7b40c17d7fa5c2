// The versions of the user's work, in the browser's own database. A file that several of them hold is stored once.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';

import { announce } from './dom';
import { decode, encode, type Project } from './project';

export interface Version {
  id: string;
  /** The same for versions with the same files. */
  digest: string;
  time: number;
  /** How it came about. */
  label: string;
  title: string;
  main: string;
  names: string[];
  hashes: string[];
}

interface Schema extends DBSchema {
  versions: { key: string; value: Version; indexes: { hashes: string } };
  files: { key: string; value: Uint8Array };
}

const NAME = 'oddball';

let database: IDBPDatabase<Schema> | undefined;
/** The files of the version that was stored last, which need not be sent again. */
let stored = new Set<string>();
let latest = 0;
const hashes = new WeakMap<Uint8Array, string>();

function hashOf(bytes: Uint8Array): string {
  const hash = hashes.get(bytes) ?? bytesToHex(sha256(bytes));
  hashes.set(bytes, hash);
  return hash;
}

function complain(): void {
  stored.clear();
  announce('The browser has no room for earlier versions, or does not allow them. Download what you want to keep.');
}

export async function openVersions(): Promise<void> {
  stored.clear();
  const opening = openDB<Schema>(NAME, 1, {
    upgrade(made) {
      made.createObjectStore('versions', { keyPath: 'id' }).createIndex('hashes', 'hashes', { multiEntry: true });
      made.createObjectStore('files');
    },
    // Some window of the page is forgetting them all.
    blocking() {
      database?.close();
      void openVersions();
    },
  });
  database = await opening.catch(() => undefined);
}

export const digestOf = ({ main, files }: Project): string =>
  hashOf(encode(JSON.stringify([main, [...files].map(([name, bytes]) => [name, hashOf(bytes)]).sort()])));

/** Stores a project, in place of the version with this `id` if there is one. Returns the hashes of its files. */
export function store(project: Project, label: string, id?: string): string[] {
  const [{ main, files }, digest] = [project, digestOf(project)];
  const title = /^title: *["']?(.*?)["']?\s*$/m.exec(
    decode(files.get(main)?.subarray(0, 4096) ?? encode('')) ?? '',
  )?.[1];
  const [names, own] = [[...files.keys()], [...files.values()].map(hashOf)];
  latest = Math.max(Date.now(), latest + 1);
  const version = {
    id: id ?? digest + label,
    digest,
    time: latest,
    label,
    title: title ?? main,
    main,
    names,
    hashes: own,
  };
  try {
    if (!database) throw new Error('no database');
    // Nothing is read or awaited, so it is handed over whole even if the page is left at once.
    const change = database.transaction(['versions', 'files'], 'readwrite');
    const fresh = [...files.values()].filter((bytes) => !stored.has(hashOf(bytes)));
    const puts = fresh.map((bytes) => change.objectStore('files').put(bytes, hashOf(bytes)));
    Promise.all([...puts, change.objectStore('versions').put(version), change.done]).catch(complain);
    change.commit();
    stored = new Set(own);
  } catch {
    complain();
  }
  return own;
}

/** Deletes those of these files that no version holds. */
export async function sweep(candidates: string[]): Promise<void> {
  const change = database?.transaction(['versions', 'files'], 'readwrite');
  for (const hash of candidates) {
    const isHeld = await change?.objectStore('versions').index('hashes').count(hash);
    if (!isHeld && !stored.has(hash)) await change?.objectStore('files').delete(hash);
  }
}

/** The newest first. Of those with the same files there is one, with the label of the first and the time of the last. */
export async function allVersions(): Promise<Version[]> {
  const distinct = new Map<string, Version>();
  for (const version of ((await database?.getAll('versions')) ?? []).sort((a, b) => a.time - b.time)) {
    distinct.set(version.digest, { ...(distinct.get(version.digest) ?? version), time: version.time });
  }
  return [...distinct.values()].sort((a, b) => b.time - a.time);
}

/** Nothing if it has been forgotten or overwritten since it was listed. */
export async function projectOf({ main, names, hashes: own }: Version): Promise<Project | undefined> {
  const files = new Map<string, Uint8Array>();
  for (const [at, name] of names.entries()) {
    const bytes = await database?.get('files', own[at] ?? '');
    if (!bytes) return undefined;
    files.set(name, bytes);
  }
  return { main, files };
}

export async function forgetVersions(): Promise<void> {
  database?.close();
  await deleteDB(NAME);
  await openVersions();
}
