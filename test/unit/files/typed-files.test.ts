import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { saveSnapshot } from '../../../core/datasets/save-snapshot.ts';
import { testFolder } from '../../support/files.ts';

const files = testFolder();

async function parquet(name, query) {
  const file = join(files.folder, name);
  await (await files.shared).run(sql`copy (${query}) to ${file} (format parquet)`);
  return { file };
}

/** Written by pyarrow. Among them: INT96 timestamps in `at`, under names `at` and `AT`; and a decimal of 50 digits in `wide`. */
const fixture = (name) => ({ file: join(import.meta.dirname, name) });

describe('Parquet', () => {
  it('keeps native types', async () => {
    const dataset = await parquet(
      'types.parquet',
      sql`select 0.50::decimal(2,2) a, 0.1::float b, date '0001-01-01' c, '' d, '\\xff'::blob e`,
    );
    expect(await files.open(dataset)).toMatchObject({
      types: ['number', 'real', 'date', 'text', 'binary'],
      rows: [['0.50', '0.1', '0001-01-01', '', 'ff']],
      estimatedRows: 1,
    });
  });

  it('gives a nested value the text that JSON of the same content gets', async () => {
    const nested = sql`select {z: [1.50, null], a: {n: null::int, s: 'q"é', f: 1e-7::double}, m: map {'y': true, 'x': false}, e: []::int[], o: {n: null::int}} v`;
    const json =
      '[{"v": {"e": [], "o": {}, "m": {"x": false, "y": true}, "a": {"f": 1e-7, "s": "q\\"é"}, "z": [1.5, null]}}]';
    expect((await files.open(await parquet('nested.parquet', nested))).rows).toEqual(
      (await files.read('n.json', json)).rows,
    );
  });

  it('keeps the nanoseconds of INT96, and names that differ only in case', async () => {
    expect(await files.open(fixture('int96.parquet'))).toMatchObject({
      names: ['at', 'AT'],
      rows: [['2023-11-14 22:13:20.123456789', '9999-12-31 00:00:00']],
    });
  });

  it("takes a duration's unit from the Arrow schema", async () => {
    const { rows } = await files.open(fixture('durations.parquet'));
    expect(rows.map((row) => row.slice(2))).toEqual([
      Array(4).fill('36:00:00'),
      ['-00:00:15', '-00:00:00.015', '-00:00:00.000015', '-00:00:00.000000015'],
    ]);
  });

  it('counts the days that Spark marks as legacy by the Julian calendar', async () => {
    const file = join(files.folder, 'legacy.parquet');
    const days = sql`select d, d + time '08:00' t from (select date '1970-01-01' + unnest([-719164, -141428, -141427]) d)`;
    await (await files.shared).run(
      sql`copy (${days}) to ${file} (kv_metadata {'org.apache.spark.legacyDateTime': ''})`,
    );
    expect((await files.open({ file })).rows).toEqual(
      ['0001-01-01', '1582-10-04', '1582-10-15'].map((day) => [day, `${day} 08:00:00`]),
    );
  });

  it('does not call a sound file damaged', async () => {
    await expect(files.open(fixture('byte-stream-split.parquet'))).rejects.toThrow(/not supported: BYTE_STREAM_SPLIT/);
    await expect(files.open(fixture('no-columns.parquet'))).rejects.toThrow('has no columns');
  });

  it('refuses decimals that it would have to round', () =>
    expect(files.open(fixture('wide.parquet'))).rejects.toThrow('more than 38 digits'));

  it('names a file that is cut short or damaged inside', async () => {
    const whole = readFileSync(
      (await parquet('whole.parquet', sql`select md5(range::varchar) v from range(2000)`)).file,
    );
    await expect(files.read('cut.parquet', whole.subarray(0, -50))).rejects.toThrow(
      'cut.parquet is damaged or cut short',
    );
    await expect(files.read('bad.parquet', whole.fill(255, 4, 200))).rejects.toThrow('bad.parquet is damaged');
  });
});

describe('SQLite', () => {
  const file = join(files.folder, 'books.db');
  new Database(file)
    .exec(`create table "a ""b" (id integer primary key, r real, t text, ok boolean, b blob, due date);
      insert into "a ""b" values (9223372036854775807, 0.1, '', 1, x'00ff', '2026-12-31');
      create view other as select 1`)
    .close();

  it('reads a table exactly', async () => {
    const read = await files.open({ file, table: 'a "b' });
    expect(read.rows).toEqual([['9223372036854775807', '0.1', '', '1', '00ff', '2026-12-31']]);
    expect(read.types).toEqual(['number', 'double', 'text', 'boolean', 'binary', 'untyped']);
    expect(read.columns[0].primaryKey).toBe(true);
  });

  it('refuses text that is not UTF-8, which would make different cells equal', async () => {
    const names = join(files.folder, 'names.db');
    new Database(names)
      .exec(`create table latin (name text); insert into latin values (cast(x'4dfc6c6c6572' as text));
        create table sound (name text); insert into sound values ('M\uFFFDller')`)
      .close();
    await expect(files.open({ file: names, table: 'latin' })).rejects.toThrow(
      'name holds text that is not valid UTF-8',
    );
    expect((await files.open({ file: names, table: 'sound' })).rows).toEqual([['M\uFFFDller']]);
  });

  it('asks which table', () =>
    expect(files.open({ file })).rejects.toMatchObject({ remedy: { examples: ['a "b', 'other'] } }));

  it('refuses a file that is cut short inside its last page', () =>
    expect(files.read('cut.db', readFileSync(file).subarray(0, -30), { table: 'a "b' })).rejects.toThrow('cut short'));

  it.each([
    ['a.db', 'SQL'],
    ['a.parquet', 'PAR'],
    ['a.xlsx', 'PK'],
  ])('does not take the stump of %s for text', (name, stump) =>
    expect(files.read(name, stump)).rejects.toThrow(`${name} is cut short`),
  );

  it('names a damaged file', () =>
    expect(files.read('cut.db', readFileSync(file).subarray(0, 200))).rejects.toThrow('cut.db cannot be read'));
});

describe('a snapshot', () => {
  const save = (dataset, name) => saveSnapshot(dataset, [], files.scope, join(files.folder, name), {});

  it('reads as its source did', async () => {
    const dataset = {
      file: files.write('german.csv', 'id;ID;Betrag\n007;x;1.000,5\n'),
      dateOrder: 'dmy',
      computed: [{ name: 'big', sql: '170141183460469231731687303715884105727' }],
    };
    expect(await save(dataset, 'german.parquet')).toBe(1);
    const { names, types, rows, sourceFormat } = await files.open(dataset);
    const snapshot = await files.open({ file: 'german.parquet' });
    expect(snapshot).toMatchObject({ names, types, rows });
    expect(snapshot.sourceFormat).toEqual(sourceFormat);
  });

  it('is never written over its source', async () => {
    await expect(save(await parquet('own.parquet', sql`select 1`), 'own.parquet')).rejects.toThrow(
      'Choose another name',
    );
  });
});
