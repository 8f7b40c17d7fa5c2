import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { oddball, root } from './support.js';

const schema = JSON.parse(oddball(['schema']));
const accepts = new Ajv({ strict: false }).compile(schema);

test('the schema accepts every shipped strategy and starter', () => {
  const names = readdirSync(`${root}/strategies`).filter((name) => name.endsWith('.yaml'));
  const files = names.map((name) => readFileSync(`${root}/strategies/${name}`, 'utf8'));
  const starters = schema.properties.puzzle.properties.kind.enum.map((kind) => oddball(['new', kind]));
  assert.ok(files.length > 0 && starters.length > 0);
  for (const text of [...files, ...starters]) assert.ok(accepts(parse(text)), JSON.stringify(accepts.errors) + text);
});

test('the schema rejects slips', () => {
  for (const slip of ['limt: 3\npuzzle: a.yaml', 'puzzle: {kind: hurkle, balls: 3}', 'puzzle: a.yaml\nstrategy: {rule: best}']) {
    assert.ok(!accepts(parse(slip)), slip);
  }
});
