// The Compare rows test: runs the row comparison and gives its verdict.

import { type Both, bothAsync, SIDES } from '../../base/sides.ts';
import { compareRows } from '../../compare/pipeline.ts';
import type { Mapping } from '../../mapping/mapping.ts';
import { alreadyLoaded, type Source } from '../../sources/source.ts';
import type { Outcome } from '../outcome.ts';
import type { PairContext, TestKind } from '../test-kind.ts';
import { judgeWithAccepted } from './accepted-verdict.ts';
import { type CompareOptions, type CompareTest, compareTestSchema } from './compare-test.ts';
import { fieldSettings, judgeComparison, recordBands } from './verdict.ts';

/** Compares two sources row by row and gives the verdict, for any test that has the options of Compare. */
export async function runComparison(
  test: CompareOptions,
  { session, scope, pair, recorded }: PairContext,
  sources: Both<Source>,
  { columns, notCompared }: Pick<Mapping, 'columns'> & Partial<Mapping>,
): Promise<Outcome> {
  const { variables } = scope;
  const names = columns.map(({ name }) => name);
  recordBands(test, names, variables);
  const thresholds = new Map(
    [...fieldSettings(test, names)].flatMap(([name, { threshold }]) => (threshold ? [[name, threshold] as const] : [])),
  );
  const keepEqual = pair.keepEqualRows ? 'always' : recorded ? 'small' : 'never';
  const { route, ...comparison } = await compareRows(session, { sources, columns, thresholds, variables, keepEqual });
  const sameSource = sources.master.identity === sources.compared.identity;
  const unpaired = notCompared && SIDES.some((side) => notCompared[side].length > 0) ? notCompared : undefined;
  const judgement = await judgeComparison(session, test, variables, { ...comparison, notCompared, sameSource });
  const details = sameSource || route.note ? { sameSource, route: route.note } : undefined;
  return { ...comparison, ...judgement, notCompared: unpaired, details };
}

export const compareKind: TestKind<CompareTest> = {
  type: 'compare',
  name: 'Compare rows',
  question: 'Do the rows match?',
  summary: 'Pairs the rows by key and checks every field against its threshold.',
  datasets: 2,
  schema: compareTestSchema,
  async run(test, context) {
    const sources = await bothAsync(async (side) => {
      const source = await context.source(side);
      return alreadyLoaded(source) ?? source;
    });
    const outcome = await runComparison(test, context, sources, await context.mapping());
    const { session, pair, scope, asOf } = context;
    if (!pair.accepted?.length) return outcome;
    return judgeWithAccepted(session, test, outcome, { accepted: pair.accepted, variables: scope.variables, asOf });
  },
};
