// Source rows, shown columns, rows that were loaded twice, and missing as zero.
import { describe, expect, test } from 'vitest';
import { bothAsync, SIDES } from '../../../core/base/sides.ts';
import { sql } from '../../../core/base/sql.ts';
import { compareRows } from '../../../core/compare/pipeline.ts';
import { PREFILTERS } from '../../../core/compare/prefilter/prefilter.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { differenceDigests } from '../../../core/evidence/accepted.ts';
import { isLoadedTwice } from '../../../core/evidence/layout.ts';
import { shownColumns } from '../../../core/evidence/records.ts';
import { mapColumns } from '../../../core/mapping/map-columns.ts';
import { testFolder } from '../../support/files.ts';
import { seeded } from '../../support/results.ts';

const { scope, shared, write } = testFolder();
const session = await shared;
const KEY = { master: 'id', key: true };
let files = 0;

async function compare(texts, settings, { tuning, steps, ...request } = {}) {
  const sources = await bothAsync((side) =>
    openDataset(session, { file: write(`${++files}.csv`, texts[side]), ...steps?.[side] }, scope),
  );
  const { columns, shown, notCompared } = mapColumns({ columns: settings }, sources);
  const found = await compareRows(session, { sources, columns, shown, sourceRows: true, ...request }, tuning);
  const { layout, records } = found.evidence;
  const kept = await session.rows(
    sql`select * exclude (sort_key), ${isLoadedTwice(layout)} as twice from ${records} order by sort_key`,
  );
  return { ...found, notCompared, kept };
}

test('a large file whose key is made by a step is searched for source rows by its other columns', async () => {
  const line = (id, prefix = '', pay = id % 7) => `${prefix}${id},${id % 5 ? `"a, ${id % 1000}"` : ''},${pay}\n`;
  const ids = Array.from({ length: 260_000 }, (_, at) => 100_000 + at);
  const changed = (id) => (id === 100_007 ? '' : line(id, 'L-', [200_000, 359_999].includes(id) ? 9 : undefined));
  const texts = {
    master: `id,name,pay\n${ids.map((id) => line(id)).join('')}`,
    compared: `id,name,pay\n${ids.map(changed).join('')}`,
  };
  const master = { computed: [{ name: 'id', column: 'id', formula: [{ step: 'prefix', text: 'L-' }] }] };
  const { kept } = await compare(texts, [KEY], { steps: { master } });
  expect(kept).toMatchObject([
    { m0: 'L-100007', master_row: '9', compared_row: null },
    { m0: 'L-200000', master_row: '100002', compared_row: '100001' },
    { m0: 'L-359999', master_row: '260001', compared_row: '260000' },
  ]);
});

describe('shown columns', () => {
  const texts = {
    master: 'id,pay,team,name\n1,10,Red,Ann\n2,20,Red,Bo\n3,30,Blue,Cy\n',
    compared: 'id,pay,team,bonus\n4,40,Blue,4.50\n2,21,Green,2.50\n1,10,Gold,1.50\n',
  };
  const shown = ['team', 'name', 'bonus'].map((master) => ({ master, show: true }));

  test('come from either side or both, and are not compared', async () => {
    const { rows, kept, notCompared, evidence, columns } = await compare(texts, [KEY, ...shown]);
    expect(rows).toMatchObject({ passed: 1, failed: 1, onlyInMaster: 1, onlyInCompared: 1 });
    expect(notCompared).toEqual({ master: [], compared: [] });
    expect(columns.map(({ name }) => name)).toEqual(['id', 'pay']);
    expect(shownColumns(evidence.layout).map(({ name, sides }) => [name, Object.keys(sides)])).toEqual([
      ['team', ['master', 'compared']],
      ['name', ['master']],
      ['bonus', ['compared']],
    ]);
    expect(kept).toMatchObject([
      { m2: 'Red', c2: 'Green', m3: 'Bo', c4: '2.50', master_row: '3', compared_row: '3' },
      { m2: 'Blue', c2: null, m3: 'Cy', c4: null, master_row: '4', compared_row: null },
      { m2: null, c2: 'Blue', m3: null, c4: '4.50', master_row: null, compared_row: '2' },
    ]);
  });

  test.each([[[KEY]], [[]]])('are no part of what is accepted, with the key %j', async (key) => {
    const digests = async (settings) => {
      const { evidence } = await compare(texts, [...key, ...settings]);
      return session.arrays(sql`select digest from ${differenceDigests(evidence)} order by all`);
    };
    expect(await digests(shown)).toEqual(await digests(shown.map(({ master }) => ({ master, ignore: true }))));
  });

  test('stay text if their dates can be read in two ways', async () => {
    const dated = { master: 'id,v,day\n1,a,01/02/2026\n', compared: 'id,v\n1,b\n' };
    const { evidence } = await compare(dated, [KEY, { master: 'day', show: true }]);
    expect(shownColumns(evidence.layout)[0].sides.master.reading.type).toBe('text');
  });
});

const always = PREFILTERS.map((prefilter) => ({ ...prefilter, isWorthwhile: undefined }));
const ROUTES = {
  hash: { tuning: { joinMethod: 'hash', sampleRows: 3, prefilters: [] } },
  group: { tuning: { joinMethod: 'group', sampleRows: 3, prefilters: [] } },
  prefilter: { tuning: { sampleRows: 3, prefilters: always } },
  'equal rows kept': { keepEqual: 'always' },
};

/** Rows of `id`, `v`, `w` and a shown `tag`, among them repeated keys and repeated rows. */
function randomSides(seed) {
  const random = seeded(seed);
  const common = Array.from({ length: 40 }, () => [
    `k${random(60)}`,
    `v${random(2)}`,
    random(5) ? 'w' : '',
    `t${random(2)}`,
  ]);
  const changed = (row) => [[], [row, row], [row, row, row], [row.with(1, 'other')]][random(12)] ?? [row];
  return { master: common.flatMap(changed), compared: common.toReversed().flatMap(changed) };
}

test.each(Object.keys(ROUTES).flatMap((route) => [1, 2].map((seed) => [route, seed])))(
  'each record has a line of its own, which holds its cells (%s, seed %i)',
  async (route, seed) => {
    const rows = randomSides(seed);
    const text = (side) => `id,v,w,tag\n${rows[side].map((row) => row.join()).join('\n')}\n`;
    const settings = [...(seed % 2 ? [KEY] : []), { master: 'tag', show: true }];
    const { kept, loadedTwice } = await compare(
      { master: text('master'), compared: text('compared') },
      settings,
      ROUTES[route],
    );
    for (const side of SIDES) {
      const own = kept.filter((record) => record[`${side[0]}0`] !== null);
      const indexes = own.map((record) => record[`${side}_row`] - 2);
      expect(new Set(indexes).size).toBe(own.length);
      expect(own.map((record) => [0, 1, 2, 3].map((i) => record[side[0] + i] ?? ''))).toEqual(
        indexes.map((i) => rows[side][i]),
      );

      const compared = rows[side].map((row) => row.slice(0, 3).join());
      const repeatsEarlier = own.map(
        ({ status }, i) => status.startsWith('only') && compared.indexOf(compared[indexes[i]]) < indexes[i],
      );
      expect(own.map(({ twice }) => twice)).toEqual(repeatsEarlier);
      expect(loadedTwice[side]).toBe(repeatsEarlier.filter(Boolean).length);
    }
  },
);

test('a row with a repeated key and other values was not loaded twice', async () => {
  const { rows, loadedTwice } = await compare({ master: 'id,v\n1,a\n', compared: 'id,v\n1,a\n1,b\n' }, [KEY]);
  expect([rows.onlyInCompared, loadedTwice]).toEqual([1, undefined]);
});

describe('missing is zero', () => {
  const zero = (master) => ({ master, missingIsZero: true });
  const texts = {
    master: 'id,pay,tax\n1,,0\n2,,1\n3,,1\n4,0.00,\n5,0,2\n8,,\n',
    compared: 'id,pay,tax\n1,0.00,\n2,5,1\n3,none,1\n6,-0,$0.00\n7,none,0\n',
  };

  test.each(Object.keys(ROUTES))(
    'a blank equals 0, and a one-sided row of zeros is only counted (%s)',
    async (route) => {
      const { rows, kept } = await compare(texts, [KEY, zero('pay'), zero('tax')], ROUTES[route]);
      expect(rows).toMatchObject({ passed: 1, failed: 2, onlyInMaster: 1, onlyInCompared: 1 });
      expect(rows).toMatchObject({ master: 6, compared: 5, zeroOnlyInMaster: 2, zeroOnlyInCompared: 1 });
      expect(
        kept.filter(({ status }) => status !== 'equal').map(({ m0, c0, status, d1 }) => [m0 ?? c0, status, d1]),
      ).toEqual([
        ['2', 'failed', '5'],
        ['3', 'failed', null],
        ['5', 'only-master', null],
        ['7', 'only-compared', null],
      ]);
    },
  );

  test('a one-sided row is a mismatch if any compared column lacks the rule', async () => {
    const { rows } = await compare(texts, [KEY, zero('pay')]);
    expect(rows).toMatchObject({ failed: 3, onlyInMaster: 3, onlyInCompared: 2, zeroOnlyInMaster: 0 });
  });

  test('a blank key is not 0, and a row of keys alone is not a row of zeros', async () => {
    const keys = { master: 'id,v\n,x\n', compared: 'id,v\n0,x\n' };
    const { rows } = await compare(keys, [
      { ...KEY, missingIsZero: true },
      { master: 'v', ignore: true },
    ]);
    expect(rows).toMatchObject({ passed: 0, onlyInMaster: 1, onlyInCompared: 1 });
  });
});
