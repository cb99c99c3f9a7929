import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemOf } from '../../core/base/errors.ts';
import { sql } from '../../core/base/sql.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { sameCells } from '../../core/compare/prefilter/same-cells/same-cells.ts';
import { withSources } from '../../core/datasets/open.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { testFolder } from '../support/files.ts';

const files = testFolder();

/** Stands for a byte that is not UTF-8. */
const INVALID = '\u{10ffff}';

const plainKey = fc.constantFrom('1', '2', '3', '4', '5', '6', '7', '8', '9', '"2"', '', 'A-1', 'true');
const spelledKey = fc.constantFrom(
  '1.0',
  '\ufeff1',
  '2026-01-31',
  '31/01/2026',
  'TRUE',
  'é',
  'e\u0301',
  '"a\nb"',
  'id',
);
const key = fc.oneof({ weight: 5, arbitrary: plainKey }, spelledKey);
const tidy = fc.constantFrom(
  ...['a', 'b', '', '""', '"a"', '"a,b"', '"a;b"', '"say ""a"""', '1.5', '1.50', 'ü', 'a\tb', '\0'],
  ...['"a\n1,a,a\nb"', '"a\n\n"', '"\n,,\n"', '"a\r\nb"'],
);
const loose = fc.constantFrom(
  ' "a" ',
  '5" nail',
  'say ""a""',
  '"a\rb"',
  'a\u0001b',
  '"open',
  'a,b',
  '"a" "b"',
  INVALID,
);
const cell = fc.oneof({ weight: 150, arbitrary: tidy }, loose);
const cells = fc.tuple(key, cell, cell);
const noRecord = fc.constantFrom([], ['', '', ''], ['""', '""', '""']);
const row = fc.oneof({ weight: 20, arbitrary: cells }, { weight: 3, arbitrary: noRecord });
const copies = fc.constantFrom([1, 1], [1, 1], [1, 1], [1, 1], [1, 0], [0, 1], [2, 1], [1, 2], [2, 2]);
const layout = fc.record({
  end: fc.constantFrom('\n', '\r\n'),
  endsLastLine: fc.boolean(),
  delimiter: fc.constantFrom(',', ',', ',', ';'),
  isReversed: fc.constantFrom(false, false, true),
});
const scenario = fc.record({
  rows: fc.array(fc.record({ row, copies, changed: fc.option(cell, { freq: 2 }) }), { maxLength: 8, size: 'max' }),
  layouts: fc.tuple(layout, layout),
  keys: fc.constantFrom([], ['id'], ['id'], ['id'], ['id', 'a'], ['b']),
  third: fc.constantFrom({}, {}, { ignore: true }, { show: true }),
  // What is past a file's head is not known until it is read.
  isLate: fc.boolean(),
  order: fc.constantFrom('same', 'same', 'end-reversed', 'reversed'),
  keepEqual: fc.constantFrom('never', 'never', 'never', 'always'),
  scan: fc.record({
    threads: fc.constantFrom(0, 0, 0, 1, 3),
    blockBytes: fc.constantFrom(7, 50, 2 ** 20),
    // The table alone takes 1 MiB, so the lower figure makes three parts.
    memory: fc.constantFrom(2 ** 30, 2 ** 30, 2 ** 19),
    mostRepeats: fc.constantFrom(100, 100, 0.1),
  }),
});

const FILLER = Array.from({ length: 30 }, (_, i) => [`x${i}`, 'filler'.repeat(400), `${i}y`]);

function contentOf({ rows, layouts, isLate, order }, side) {
  const { end, endsLastLine, delimiter, isReversed } = layouts[side];
  const own = rows.flatMap(({ row, copies, changed }) =>
    Array(copies[side]).fill(side === 1 && changed !== null && row.length > 0 ? row.with(1, changed) : row),
  );
  const filler = FILLER.slice(0, isLate ? 30 : 5);
  const all = [
    ['id', 'a', 'b'],
    ...(side && order === 'reversed' ? filler.toReversed() : filler),
    ...(side && order !== 'same' ? own.toReversed() : own),
  ];
  const lines = all.map((row) => (isReversed ? row.toReversed() : row).join(delimiter));
  const text = lines.join(end) + (endsLastLine ? end : '');
  return Buffer.concat(text.split(INVALID).flatMap((piece, i) => [Buffer.from(i ? [0xff] : []), Buffer.from(piece)]));
}

/** The route that a comparison takes, and everything else that it gives or its error. */
async function outcome(datasets, { keys, third, keepEqual }, tuning) {
  const compared = withSources(datasets, files.scope, {}, async (session, [master, compared]) => {
    const sources = { master, compared };
    const settings = keys.map((name) => ({ master: name, key: true }));
    if (!keys.includes('b')) settings.push({ master: 'b', ...third });
    const { columns, shown } = mapColumns({ columns: settings }, sources);
    const request = { sources, columns, shown, sourceRows: true, keepEqual };
    const { evidence, route, ...counts } = await compareRows(session, request, tuning);
    const records = await session.rows(
      sql`from ${evidence.records} where ${keepEqual === 'always'} or status <> 'equal' order by sort_key`,
    );
    return { route, answer: { ...counts, records, leftOut: [master.leftOut(), compared.leftOut()] } };
  });
  return compared.catch((error) => ({ answer: problemOf(error).message }));
}

test('setting aside the rows with the same bytes changes no answer and no error', { timeout: 1_800_000 }, async () => {
  const numRuns = Number(process.env.TIEOUT_RUNS ?? 40);
  const methods = [];
  const check = async (drawn) => {
    const datasets = drawn.layouts.map(({ delimiter }, side) => {
      const file = files.write(`${side}.csv`, contentOf(drawn, side));
      return { file, delimiter, encoding: 'utf-8', header: true, headerRow: 1 };
    });
    const prefilters = [{ ...sameCells, isWorthwhile: undefined }];
    const scanned = await outcome(datasets, drawn, { prefilters, sampleRows: 2, scan: drawn.scan });
    const plain = await outcome(datasets, drawn, { prefilters: [] });
    if (scanned.route?.method) methods.push(scanned.route.method);
    expect(plain.route?.prefilter).toBeUndefined();
    expect(scanned.answer).toEqual(plain.answer);
  };
  await fc.assert(fc.asyncProperty(scenario, check), {
    seed: Number(process.env.TIEOUT_SEED ?? 2027),
    numRuns,
    endOnFailure: true,
  });
  expect(methods.length).toBeGreaterThan(numRuns / 2);
  expect(new Set(methods)).toEqual(new Set(['merge', 'table']));
});
