import { existsSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expectDatabase } from '../../../core/base/database.ts';
import { withAccess } from '../../../core/datasets/open.ts';
import { previewDataset } from '../../../core/datasets/preview.ts';
import type { Bench, Lap } from '../harness.ts';
import { ledgerFiles } from '../ledger.ts';
import { literal, query } from '../seeded.ts';

const PREFIX = { name: 'id', column: 'id', formula: [{ step: 'prefix', text: 'L-' }] };
const CAPITALS = { name: 'customer', column: 'customer', formula: [{ step: 'upper' }] };
const lookups = [
  { dataset: { file: 'regions.csv' }, on: [['region', 'name']], bring: ['code'], as: { code: 'region' } },
];

/** A third formula, and the same change in SQL. A calculation takes one more pass, to check its column. */
const THIRD = {
  text: [{ name: 'sku', column: 'sku', formula: [{ step: 'after', mark: '-' }] }, 'sku[5:] as sku'],
  number: [{ name: 'amount', column: 'amount', times: '-1' }, '-amount::decimal(12, 2) as amount'],
};

/** The compared side as a system would hold it that had applied the steps. */
async function converted(bench: Bench, path: string, third: keyof typeof THIRD): Promise<string> {
  const copy = path.replace(/\.csv$/, `-${third}.csv`);
  if (existsSync(copy)) return copy;
  await query(
    bench,
    `copy (select * replace ('L-' || id as id, upper(customer) as customer, ${THIRD[third][1]},
       'R-' || upper(region[1]) as region) from read_csv(${literal(path)}, all_varchar = true))
     to ${literal(`${copy}.part`)} (format csv)`,
  );
  renameSync(`${copy}.part`, copy);
  return copy;
}

function run(bench: Bench, name: string, master: object, compared: object): () => Promise<Lap> {
  const pair = { name, master, compared, columns: [{ master: 'id', key: true }], tests: [{ type: 'compare' }] };
  const path = bench.path(`${name}.tieout.json`);
  writeFileSync(path, JSON.stringify({ format: 1, name, pairs: [pair] }));
  return async () => {
    const { result, ...lap } = await bench.tieout(['run', path]);
    const { failed, onlyInMaster, onlyInCompared } = result.tests[0].rows;
    return { ...lap, counts: { failed, onlyInMaster, onlyInCompared } };
  };
}

function preview(bench: Bench, dataset, step?: number): () => Promise<Lap> {
  const scope = { project: {}, variables: {}, folder: bench.folder };
  return async () => {
    // The window's core makes a database ready between one edit and the next.
    expectDatabase();
    await sleep(250);
    return bench.time(async () => {
      const { problem } = await withAccess([dataset], scope, {}, (session) =>
        previewDataset(session, dataset, scope, { step }),
      );
      if (problem) throw new Error(problem.message);
    });
  };
}

export default async function steps(bench: Bench): Promise<void> {
  const [master, compared] = await ledgerFiles(bench, { rows: bench.rows(5e6) });
  writeFileSync(bench.path('regions.csv'), 'name,code\nnorth,R-N\nsouth,R-S\neast,R-E\nwest,R-W\n');
  const shaped = (third: keyof typeof THIRD) => ({
    file: master,
    computed: [PREFIX, CAPITALS, THIRD[third][0]],
    lookups,
  });

  const comparing = '5M x 12 CSV, a lookup and three formulas';
  if (bench.wants(comparing)) {
    await bench.race(comparing, {
      'no steps': run(bench, 'plain', { file: master }, { file: compared }),
      'all on text': run(bench, 'text', shaped('text'), { file: await converted(bench, compared, 'text') }),
      'one on numbers': run(bench, 'number', shaped('number'), { file: await converted(bench, compared, 'number') }),
    });
  }
  const previewing = "A step's preview, on 5M x 12 CSV";
  if (bench.wants(previewing)) {
    const formula = preview(bench, { file: master, computed: [PREFIX] }, 0);
    await bench.race(previewing, {
      'the first on a file': () => {
        utimesSync(master, new Date(), new Date());
        return formula();
      },
      'a formula': formula,
      'a lookup': preview(bench, { file: master, lookups }, 0),
      'all four steps': preview(bench, shaped('number'), 3),
    });
  }
}
