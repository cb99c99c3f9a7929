import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemOf } from '../../core/base/errors.ts';
import { sql } from '../../core/base/sql.ts';
import { compareRows } from '../../core/compare/pipeline.ts';
import { sharedLines } from '../../core/compare/prefilter/shared-lines.ts';
import { withSources } from '../../core/datasets/open.ts';
import { mapColumns } from '../../core/mapping/map-columns.ts';
import { testFolder } from '../support/files.ts';

const files = testFolder();

const key = fc.constantFrom('1', '2', '3', '4', '5', '6', '7', '1.0', '"2"', '', '\ufeff1', '2026-01-31', '31/01/2026');
const tidy = fc.constantFrom('a', 'b', '', '""', '"a"', '"a,b"', '"say ""a"""', '1.5', '1.50', ' "a" ', '5" nail');
const broken = fc.constantFrom('"a\n1,a,a\nb"', '"a\n\n"', '"\n,,\n"', '"a\rb"', '"open', 'a,b', '"a" "b"');
const cell = fc.oneof({ weight: 60, arbitrary: tidy }, broken);
const line = fc.oneof(
  { weight: 12, arbitrary: fc.tuple(key, cell, cell).map(String) },
  fc.constantFrom('', ',,', '"","",""', '1,a,a'),
);
const copies = fc.constantFrom([1, 1], [1, 1], [1, 1], [1, 0], [0, 1], [2, 1], [1, 2], [2, 2]);
const scenario = fc.record({
  lines: fc.array(fc.tuple(line, copies), { maxLength: 8, size: 'max' }),
  ends: fc.tuple(fc.constantFrom('\n', '\r\n'), fc.constantFrom('\n', '\r\n')),
  keys: fc.constantFrom([], ['id'], ['id'], ['id', 'a'], ['b']),
  // What is past a file's head is not known until it is read.
  isLate: fc.boolean(),
});

const FILLER = Array.from({ length: 30 }, (_, i) => `x${i},${'filler'.repeat(400)},${i}y`);

/** The route that a comparison takes, and everything else that it gives or its error. */
async function outcome(datasets, keys, tuning) {
  const compared = withSources(datasets, files.scope, {}, async (session, [master, compared]) => {
    const sources = { master, compared };
    const { columns } = mapColumns({ columns: keys.map((name) => ({ master: name, key: true })) }, sources);
    const { evidence, route, ...counts } = await compareRows(session, { sources, columns }, tuning);
    const records = await session.arrays(sql`from ${evidence.records} where status <> 'equal' order by sort_key`);
    return { route, answer: { ...counts, records } };
  });
  return compared.catch((error) => ({ answer: problemOf(error).message }));
}

test('dropping shared lines first changes no answer and no error', { timeout: 1_800_000 }, async () => {
  const numRuns = Number(process.env.TIEOUT_RUNS ?? 50);
  let taken = 0;
  const check = async ({ lines, ends, keys, isLate }) => {
    const datasets = ends.map((end, side) => {
      const own = lines.flatMap(([text, copies]) => Array(copies[side]).fill(text));
      const content = ['id,a,b', ...FILLER.slice(0, isLate ? 30 : 2), ...(side ? own.toReversed() : own), ''].join(end);
      return { file: files.write(`${side}.csv`, content), delimiter: ',', header: true, headerRow: 1 };
    });
    const prefilters = [{ ...sharedLines, isWorthwhile: undefined }];
    const byLine = await outcome(datasets, keys, { prefilters, sampleRows: 2 });
    const plain = await outcome(datasets, keys, { prefilters: [] });
    if (byLine.route?.prefilter === 'shared-lines') taken++;
    expect(plain.route?.prefilter).toBeUndefined();
    expect(byLine.answer).toEqual(plain.answer);
  };
  await fc.assert(fc.asyncProperty(scenario, check), {
    seed: Number(process.env.TIEOUT_SEED ?? 2027),
    numRuns,
    endOnFailure: true,
  });
  expect(taken).toBeGreaterThan(numRuns / 4);
});
