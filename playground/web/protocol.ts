// What the page asks of the library, and what it gets. The other side is `playground/src/`.

export type Verdict = 'proved' | 'refuted' | 'invalid';
export type Objective = 'worst' | 'mean' | 'errors' | 'risk';
export type Format =
  | 'svg'
  | 'html'
  | 'markdown'
  | 'mermaid'
  | 'dot'
  | 'tikz'
  | 'yaml'
  | 'couplets'
  | 'couplets-html'
  | 'keybase'
  | 'matrix'
  | 'python'
  | 'js'
  | 'c'
  | 'rust';

/** A line and a column in characters, both from 1. */
export type Point = [line: number, column: number];
export interface Place {
  file: string;
  from: Point;
  to: Point;
}

/** To take the `name`, `text` goes in the `place`. */
export interface Suggestion {
  name: string;
  place: Place;
  text: string;
}

export interface Finding {
  code: string;
  severity: 'error' | 'warning';
  message: string;
  label: string;
  place: Place | null;
  notes: string[];
  /** Each is pieces of text, between which stand lists of settings that would follow it, or a suggested name. */
  hints: (string | string[] | Suggestion)[][];
}

export interface Report {
  figures: {
    verdict: Verdict;
    findings: number;
    cases?: number;
    limit?: number | null;
    histogram?: Record<string, number>;
    caveat?: string;
  };
  rows: [label: string, text: string][];
  findings: Finding[];
}

/** The files that a strategy leads to, and the one that is its table. */
export interface Files {
  named: string[];
  table: { name: string; sheet: string | null } | null;
}

export interface Checked extends Report {
  hasClues: boolean;
  isTable: boolean;
  files: Files | null;
  /** For a table's key that mending would change: how many rows it gets wrong, and the first of them. */
  damage: { count: number; rows: string[] } | null;
}

export interface Cells {
  /** A first line such as `sep=;`. */
  lead: string;
  delimiter: string;
  rows: string[][];
  starts: Point[][];
  isWorkbook: boolean;
}

export interface Solution {
  status: 'optimal' | 'best-found' | 'impossible' | 'unknown';
  claim: string;
  scope: string | null;
  text: string | null;
  /** Otherwise the page had a better one already, which this is. */
  isNew: boolean;
  /** Whether a certificate could say why nothing is better. */
  hasArgument: boolean;
  report: Report;
}

/** What stands in place of the file's own, for one request. */
export interface Overrides {
  limit?: number;
  errors?: string;
}

export interface Certified {
  claim: string;
  /** These two are given if it holds. */
  yours: string | null;
  picture: Drawn | null;
  certificate?: string;
}

export interface Count {
  claim: string;
  openings: [question: string, strategies: string][];
  more: number;
  listed: string[];
}

export interface Front {
  status: Solution['status'];
  claim: string;
  measure: string;
  /** With the `bound` as `errors`, the strategy with the least mean is that one. */
  listed: [errors: string, cost: string, bound: string][];
  svg: string | null;
}

export interface Couplets {
  heading: string[];
  couplets: { label: string; from: string; statement: string; to: string; isTaxon: boolean }[][];
}

export interface Offered {
  headings: string[];
  /** The value is null if it is a list or a mapping. */
  given: [setting: string, value: string | null][];
}

export interface Alternative {
  edits: string[];
  figures: string;
  failure: [name: string, message: string] | null;
  text: string;
}

export interface Fuzzed {
  complete: boolean;
  proved: number;
  refuted: number;
  distinct: number;
  /** How many strategies there are, in words. */
  all: string | null;
  original: string | null;
  best: Alternative | null;
  repair: Alternative | null;
  works: Alternative[];
  fragility: { line: number; question: string; others: string | null; tried: number; survived: number }[];
  breaks: { code: string; count: number; examples: Alternative[] }[];
}

export interface Position {
  /** How many are possible at the start, and after each step. */
  cases: number[];
  /** The outcome of each step, in its usual spelling. */
  seen: string[];
  /** How many coloured tiles make an outcome, in a game that is played with them. */
  tiles: number | null;
  summary: string;
  answer: string | null;
  isOver: boolean;
  outcomes: [name: string, cases: number][];
  isMeasured: boolean;
}

export interface Choice {
  question: string;
  prompt?: string;
  setups?: string[];
  worst: number;
  mean: number | null;
  worst_cost?: number;
  mean_cost?: number | null;
  within_limit: boolean;
}

export interface Reviewed {
  question: string;
  loss: number | null;
  least_loss?: number;
  better: string | null;
  loses_limit: boolean;
}

export interface Advice {
  status: Solution['status'];
  complete: boolean;
  objective: Objective;
  scope?: string;
  reason?: string;
  ranking: Choice[];
  review?: Reviewed[];
}

export interface Picture {
  format: Format | 'pages';
  down?: boolean;
  bare?: boolean;
  blank?: boolean;
  confirm?: number;
  boxes?: number;
}

export interface Drawn {
  text: string;
  /** Below how many questions, and how many boxes one level more would make. */
  folded: { depth: number; deeper: number } | null;
  /** For `pages`, an SVG for each sheet of paper. */
  pages?: string[];
}

/** Each command, with its arguments and its reply. */
export interface Commands {
  starters: [object, { kind: string; text: string }[]];
  table: [{ settings: string[] }, string];
  set: [{ settings: string[] }, { file: string; text: string }];
  repoint: [{ name: string; sheet: boolean }, { file: string; text: string }];
  settings: [object, Offered];
  chart: [{ chosen?: number; puzzle?: string }, { text: string; notes: string[] } | { charts: number }];
  files: [object, Files];
  cells: [{ sheet: string | null; most: number }, Cells | null];
  mend: [object, { text: string | null; claim: string }];
  check: [object, Checked];
  render: [Picture, Drawn];
  couplets: [{ confirm: number }, Couplets];
  solve: [Overrides & { fresh: boolean; fixed: boolean; minimize: Objective | null; rival: string | null }, Solution];
  why: [Overrides & { minimize: Objective | null }, Certified];
  certify: [{ certificate: string }, Certified];
  front: [Overrides, Front];
  count: [Overrides & { fresh: boolean }, Count];
  report: [{ add: string | null; seconds: number }, { html: string; markdown: string; isSettled: boolean }];
  diff: [{ old: string }, string];
  fuzz: [{ tries: number; seed: number }, Fuzzed];
  clues: [object, { text: string; svg: string }];
  position: [{ steps: string[]; question: string }, Position];
  next: [{ steps: string[]; top: number; review: boolean; minimize: Objective | null }, Advice];
}

export type Reply<T> = { value: T } | { errors: Finding[] };

/** What the library calls while it works. */
export interface Host {
  read(path: string): Uint8Array | undefined;
  stopped(): boolean;
  searching(best: number | undefined, lowerBound: number): void;
  seconds(): number;
  found(text: string): void;
  tried(count: number): void;
}

export interface Progress {
  best?: number;
  lowerBound?: number;
  tried?: number;
  /** The file with a strategy that is better than any before it. */
  found?: string;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  files: ReadonlyMap<string, Uint8Array>;
  /** The address of a blob. The job is to stop once it is revoked. */
  permit: string;
}

export type FromWorker =
  { progress: Progress } | { reply: Reply<unknown>; missing: string[]; memory: number } | { crash: string };

/** An entry of the gallery. */
export interface Example {
  main: string;
  files: [name: string, text: string][];
  kind: string;
  title: string;
  /** An example has a line about it and a picture; a starter has neither. */
  about?: string;
  picture?: string;
}
