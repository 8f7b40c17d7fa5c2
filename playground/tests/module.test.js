// The module against the native binary, with no browser: a 32-bit `usize` must change no result.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { answer, initSync } from '../pkg/oddball.js';
import { bundled, dist, oddball, root } from './native.js';

initSync({ module: readFileSync(join(dist, 'oddball.wasm')) });

function ask(request, folder = join(root, 'strategies')) {
  const read = (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined);
  const host = {
    read,
    stopped: () => false,
    seconds: () => performance.now() / 1000,
    searching() {},
    found() {},
    tried() {},
  };
  const { value, errors } = JSON.parse(answer(JSON.stringify(request), host));
  assert.equal(errors, undefined, request.file);
  return value;
}

test('the whole playground takes at most 8 MB', () => {
  const sizes = readdirSync(dist, { recursive: true }).map((name) => statSync(join(dist, name)).size);
  const size = sizes.reduce((sum, bytes) => sum + bytes);
  assert.ok(size > 1e6 && size <= 8e6, `${size} bytes`);
});

for (const name of ['strategies', 'tests/pass', 'tests/warn', 'tests/fail', 'tests/version-1']) {
  test(`each file in ${name} has the native verdict, figures and findings`, () => {
    const folder = join(root, name);
    const reports = oddball(['check', '--json', '.'], folder).trim().split('\n').map(JSON.parse);
    assert.ok(reports.length > 2);
    for (const native of reports) {
      const { figures, findings } = ask({ command: 'check', file: native.file }, folder);
      assert.deepEqual(figures, { ...native, findings: native.findings.length });
      assert.deepEqual(
        findings.map(({ code, place }) => [code, ...(place?.from ?? [null, null])]),
        native.findings.slice(0, 100).map(({ code, line, column }) => [code, line, column]),
        native.file,
      );
    }
  });
}

test('each bundled puzzle is solved to the native optimum', () => {
  for (const file of bundled) {
    const native = JSON.parse(oddball(['solve', file, '--fresh', '--json', '--time', '0']));
    const { status, report } = ask({ command: 'solve', file, fresh: true, fixed: false, minimize: null });
    const value = (all) => (native.objective === 'mean' ? (all.mean_cost ?? all.mean) : (all.worst_cost ?? all.worst));
    assert.deepEqual([file, status, value(report.figures)], [file, native.status, value(native)]);
  }
});
