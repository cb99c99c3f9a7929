import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { sql } from '../../core/base/sql.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { PREFILTERS } from '../../core/compare/prefilter/prefilter.ts';
import { openDataset } from '../../core/datasets/open.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { testFolder } from '../support/files.ts';
import { tableSource } from '../support/tables.ts';
import { reference } from '../unit/rows/reference.ts';
import { exact, NAMES, scenario, sidesOf } from '../unit/rows/scenarios.ts';

const files = testFolder();

/** Every prefilter that applies is used, however few the rows. */
const prefilters = PREFILTERS.map((prefilter) => ({ ...prefilter, isWorthwhile: undefined }));

async function open(session, side, medium, { format, rows }) {
  const { told, mark, order, zone, native } = format;
  const settings = told ? { decimalMark: mark, dateOrder: order, zone } : { zone };
  const cells = rows.map((row) => row.cells);
  if (medium === 'csv') {
    const quoted = (text) => (/,|[^!-~]/.test(text ?? '') ? `"${text}"` : text);
    const content = [NAMES, ...cells].map((row) => `${row.map(quoted).join(',')}\n`).join('');
    const layout = { format: 'delimited', encoding: 'utf-8', delimiter: ',', header: true, headerRow: 1 };
    return openDataset(session, { file: files.write(`${side}.csv`, content), ...layout, ...settings }, files.scope);
  }
  const columns = NAMES.map((name) => (name === 'part' && native ? { name, type: 'number', storage: 'BIGINT' } : name));
  return tableSource(session, side, columns, cells, { emptyIsNull: true, ...settings });
}

/** The parts of the engine that a comparison went through. */
function partsOf({ prefilter, joinMethod, layout, fallbacks, retried, wide }) {
  const used = ['packed', 'native', 'byText', 'byValue'].filter((part) => layout?.[part].length > 0);
  const flags = [layout?.fastParsers.size > 0 && 'fastParsers', retried && 'retried', wide && 'wide'];
  return [prefilter, joinMethod, ...used, ...fallbacks, ...flags].filter(Boolean);
}

function checkCells(records, certain, { key, keepEqual }) {
  for (const { master, cells } of certain) {
    const hasKey = (record) => key.every((_, i) => (record[`m${i}`] || null) === (master.cells[i] || null));
    const record = records.find((one) => one.status !== 'only-compared' && hasKey(one));
    if (keepEqual === 'always') expect(record).toBeDefined();
    expect(NAMES.map((_, i) => record?.[`s${i}`] ?? null)).toEqual(cells.map(({ status }) => status));
    for (const [i, { gap }] of cells.entries()) if (gap !== undefined) expect(exact(record[`d${i}`])).toBe(gap);
  }
}

async function check(session, drawn, widestUsual) {
  const { key, amount, booked, textRules, media, joinMethod, sampleRows, keepEqual } = drawn;
  const [master, compared] = sidesOf(drawn);
  const thresholds = key.length > 0 ? Object.entries({ amount, booked }).filter(([, rule]) => rule) : [];
  const currencies = new Set([master.format.currency, compared.format.currency].filter(Boolean));
  const { counts, duplicates, certain } = reference(master.rows, compared.rows, {
    key,
    textRules,
    thresholds: Object.fromEntries(thresholds),
    currenciesClash: currencies.size > 1,
  });

  const sources = {
    master: await open(session, 'master', media[0], master),
    compared: await open(session, 'compared', media[1], compared),
  };
  const settings = [
    ...key.map((name) => ({ master: name, key: true })),
    { master: 'note', ...textRules },
    { master: 'clock', type: 'time' },
    { master: 'flag', type: 'boolean' },
  ];
  const { columns } = mapColumns({ columns: settings }, sources);
  const request = { sources, columns, thresholds: new Map(thresholds), keepEqual };
  const found = await compareRows(session, request, { prefilters, joinMethod, sampleRows, widestUsual });

  const { warned, failed, unsure, ...sure } = counts;
  expect(found.rows).toMatchObject({ master: master.rows.length, compared: compared.rows.length, ...sure });
  expect(found.rows.warned).toBeGreaterThanOrEqual(warned);
  expect(found.rows.failed).toBeGreaterThanOrEqual(failed);
  expect(found.rows.warned + found.rows.failed).toBe(warned + failed + unsure);
  expect(found.duplicates).toEqual(duplicates);
  // Only a prefilter can leave nothing to join.
  const skippedJoin = found.route.prefilter && !found.route.layout;
  if (!skippedJoin && found.route.fallbacks.length === 0) expect(found.route.joinMethod).toBe(joinMethod);

  const records = await session.rows(sql`
    select * replace (hex(sort_key) as sort_key) from ${found.evidence.records}
    where ${keepEqual === 'always'} or status <> 'equal'`);
  const keptPasses = keepEqual === 'always' ? sure.passed : sure.tolerated;
  expect(records).toHaveLength(keptPasses + warned + failed + unsure + sure.onlyInMaster + sure.onlyInCompared);
  expect(new Set(records.map((record) => record.sort_key)).size).toBe(records.length);
  expect(new Set(records.map((record) => `${record.nth} ${record.key}`)).size).toBe(records.length);
  checkCells(records, certain, drawn);
  return { ...found.route, wide: found.evidence.packed !== undefined };
}

test('the engine agrees with a plain reference by every route', { timeout: 1_800_000 }, async () => {
  const taken = new Set();
  const property = fc.asyncProperty(scenario, async (drawn) => {
    // The route for very many columns needs a key.
    for (const widestUsual of drawn.key.length > 0 ? [undefined, 1] : [undefined]) {
      const route = await Session.with({ folders: [files.folder] }, (session) => check(session, drawn, widestUsual));
      for (const part of partsOf(route)) taken.add(part);
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.TIEOUT_SEED ?? 2026),
    // Nearly all of a run's time is DuckDB planning its queries, however few the rows.
    numRuns: Number(process.env.TIEOUT_RUNS ?? 24),
    endOnFailure: true,
  });
  // Another seed may miss a rare route.
  if (process.env.TIEOUT_SEED) return;
  const wanted = [
    'same-cells',
    'hash',
    'group',
    'packed',
    'native',
    'byText',
    'byValue',
    'fastParsers',
    'retried',
    'wide',
  ];
  expect([...taken]).toEqual(expect.arrayContaining(wanted));
});
