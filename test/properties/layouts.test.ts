import { expect, it } from 'vitest';
import { comparingBench } from '../support/comparing.ts';
import { layoutPair } from '../support/layouts.ts';

const bench = comparingBench();
const FIRST_SEED = Number(process.env.TIEOUT_SEED ?? 1);
const LAYOUTS = Number(process.env.TIEOUT_RUNS ?? 120);

it('never passes one changed cell, and passes an unchanged copy, in any layout', {
  timeout: LAYOUTS * 3000,
}, async () => {
  const faults = [];
  let ordinaryLayouts = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + LAYOUTS; seed++) {
    const { original, changed, ordinary, swap, about } = await layoutPair(seed);
    const write = (name, [extension, content]) => bench.write(`${name}-${seed}.${extension}`, content);
    const files = [write('original', original), write('changed', changed)];
    const differing = await bench.compare(...(swap ? files.toReversed() : files));
    if (differing.status === 'passed' || differing.tests.some(({ problem }) => problem?.code === 'internal'))
      faults.push(`${differing.reason}: ${about}`);
    if (!ordinary) continue;
    ordinaryLayouts++;
    const same = await bench.compare(files[0], write('copy', original));
    if (same.status !== 'passed') faults.push(`Unchanged: ${same.reason}: ${about}`);
  }
  expect(faults).toEqual([]);
  expect(ordinaryLayouts).toBeGreaterThan(LAYOUTS / 2);
});
