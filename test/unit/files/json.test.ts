import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Cursor, JsonNumber } from '../../../core/formats/json/cursor.ts';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const read = (content, settings) => files.read('data.json', content, settings);

const RECORDS = ['{"id": 123456789012345678901234567890, "v": 0.10}', '{"v": null, "id": 2, "late": ""}'];
const TABLE = {
  names: ['id', 'v', 'late'],
  types: ['number', 'number', 'untyped'],
  rows: [
    ['123456789012345678901234567890', '0.10', null],
    ['2', null, ''],
  ],
};

describe('forms', () => {
  it.each([
    ['an array', `[\n${RECORDS.join(',\n')}\n]`],
    ['one record a line', `${RECORDS.join('\r\n\r\n')}\n`],
    ['an array inside an object', `{"count": 2, "tags": [], "result": {"rows": [${RECORDS}]}}`],
    ['UTF-16', Buffer.from(`\ufeff[${RECORDS}]`, 'utf16le')],
    ['gzip', gzipSync(RECORDS.join('\n'))],
  ])('%s', async (_, content) => expect(await read(content)).toMatchObject(TABLE));

  it('tells JSON by its content', async () => {
    for (const name of ['export.txt', 'export.jsonl'])
      expect(await files.read(name, `[${RECORDS}]`)).toMatchObject(TABLE);
    expect((await files.read('export.txt', '[id],[v]\n1,2\n')).names).toEqual(['[id]', '[v]']);
  });

  it('keeps a single record that holds a list of others', async () => {
    expect((await files.read('one.jsonl', '{"id": 1, "lines": [{"n": 1}]}')).rows).toEqual([['1', '[{"n":1}]']]);
  });

  it('asks which of two arrays holds the records', async () => {
    const content = `{"a": [{"x": 1}], "b": [${RECORDS}]}`;
    await expect(read(content)).rejects.toMatchObject({ remedy: { setting: 'records', examples: ['a', 'b'] } });
    expect(await read(content, { records: 'b' })).toMatchObject(TABLE);
  });

  it('reads arrays of cells under their header', async () => {
    expect(await read('[["id", "v"], [1, NaN]]')).toMatchObject({ names: ['id', 'v'], rows: [['1', 'NaN']] });
  });

  it.each([
    ['{"a": {"0": 1, "1": 2}, "b": {"0": "x", "1": null}}', 'a,b', '1,x,2,'],
    ['{"0": {"a": 1, "b": "x"}, "1": {"a": 2, "b": null}}', 'a,b', '1,x,2,'],
    ['{"columns": ["a", "b"], "index": [0, 1], "data": [[1, "x"], [2, null]]}', 'a,b', '1,x,2,'],
    ['{"columns": ["a"], "index": ["p", "q"], "data": [[1], [2]]}', 'index,a', 'p,1,q,2'],
    ['{"a": {"7": 1, "3": 2}}', 'index,a', '7,1,3,2'],
    ['{"a": {"0": 1}, "b": {"1": 2}}', 'a,b', '{"0":1},{"1":2}'],
    ['{"columns": ["a"], "data": [[1]], "more": 2}', 'columns,data,more', '["a"],[[1]],2'],
  ])('reads the tables of pandas, and loses nothing: %s', async (content, names, rows) => {
    const table = await read(content);
    expect([table.names.join(), table.rows.join()]).toEqual([names, rows]);
  });

  it('gives nested values of one content one text', async () => {
    const { rows } = await read('{"v": {"b": [1.50, 1e2], "a": "\\u00e9", "c": null}}\n{"v": {"a":"é","b":[1.5,100]}}');
    expect(rows).toEqual(Array(2).fill(['{"a":"é","b":[1.5,100]}']));
  });

  it('keeps both values of a repeated name', async () => {
    expect(await read('[{"a": 1, "a": 2}]')).toMatchObject({ names: ['a', 'a#2'], rows: [['1', '2']] });
  });
});

it.each([
  ['', 'data.json is empty'],
  ['[]', 'holds no record'],
  ['[\n{"a": 1},\n{"a": 2}', 'line 3: the JSON stops short'],
  ['{"a": 1}\n{"a": 2}\n{"a": x}\n', 'line 3: the JSON has x} where a value should be'],
  ['[{"a": 1}]\n[{"a": 2}]', 'line 2: there is more text after the end'],
  ['[{"a": "\\ud800"}]', 'half of a character'],
  [`[{"a": ${'['.repeat(100_000)}`, 'more than 200 levels of nesting'],
  ['{"a":'.repeat(100_000), 'more than 200 levels of nesting'],
])('refuses bad JSON %#', (content, message) => expect(read(content)).rejects.toThrow(message));

it('agrees with JSON.parse on sound and damaged text, in chunks of any size', async () => {
  const plain = (value) => {
    if (value instanceof JsonNumber) return Number(value.text);
    if (value instanceof Map) return Object.fromEntries([...value].map(([name, member]) => [name, plain(member)]));
    return Array.isArray(value) ? value.map(plain) : value;
  };
  const parse = async (text, size) => {
    const chunks = (async function* () {
      for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
    })();
    const cursor = new Cursor(chunks, 'text');
    const value = await cursor.step(() => cursor.value());
    if (await cursor.step(() => cursor.peek())) throw cursor.fault('more text');
    return plain(value);
  };
  await fc.assert(
    fc.asyncProperty(
      fc.json({ maxDepth: 3 }),
      fc.nat(60),
      fc.constantFrom('', ...'",:[]{}\\ 0-e.\n'),
      fc.nat(5),
      async (json, at, inserted, size) => {
        const text = json.slice(0, at) + inserted + json.slice(at);
        const expected = await Promise.resolve(text)
          .then(JSON.parse)
          .catch(() => 'source');
        expect(await parse(text, size + 1).catch((error) => error.code)).toEqual(expected);
      },
    ),
    { seed: 7, numRuns: 2000 },
  );
});
