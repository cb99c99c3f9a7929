// The calls that read a result's evidence: pages, causes, totals and exports.
import * as z from 'zod';
import { TieoutError } from '../base/errors.ts';
import { placedColumns } from '../evidence/records.ts';
import { findNamed } from '../mapping/map-columns.ts';
import type { SideNames } from '../project/side-names.ts';
import { resolveThreshold, thresholdSchema } from '../project/threshold.ts';
import { breakDown } from '../results/breakdown/breakdown.ts';
import { columnShapes } from '../results/browse/column-shapes.ts';
import { nextDifference, readPage } from '../results/browse/pages.ts';
import { columnAt } from '../results/browse/selection.ts';
import { sumOfView } from '../results/browse/sums.ts';
import { viewSchema } from '../results/browse/view.ts';
import { definitionOf, takesAcceptances } from '../results/definition.ts';
import { bridgeColumns, buildBridge } from '../results/explain/bridge.ts';
import { earlierEvidence, sinceLastRun } from '../results/explain/changes.ts';
import { findClusters } from '../results/explain/clusters.ts';
import { causesWithAccepted } from '../results/explain/explain.ts';
import { findNearMisses } from '../results/explain/near-misses.ts';
import { findSuggestedPairs } from '../results/explain/suggested-pairs.ts';
import { exportResult } from '../results/export/review.ts';
import { libraryOf } from '../results/library.ts';
import { type OpenResult, withResult } from '../results/open-result.ts';
import { previewThreshold } from '../results/preview/preview.ts';
import { summariseAcceptances } from '../results/sign-off/acceptances.ts';
import { summaryOf } from '../runs/run.ts';
import { type Endpoint, endpoint } from './endpoint.ts';
import { refuseProjectInput } from './refuse-inputs.ts';

const position = z.int().nonnegative();
export const address = z.object({ runId: z.string(), index: position });

export const viewOfResult = address.extend({ view: viewSchema });

/** An endpoint that asks a question of one test's stored evidence. */
export function ofResult<Input extends z.ZodType<z.infer<typeof address>>, Output>(
  input: Input,
  answer: (open: OpenResult, input: z.output<Input>) => Promise<Output>,
): Endpoint<Input, Output> {
  return endpoint(input, (given, { store }) => libraryOf(store).use(given, (open) => answer(open, given)));
}

/** The same, with the notes that the result's project has now. */
export function ofNotedResult<Input extends z.ZodType<z.infer<typeof address>>, Output>(
  input: Input,
  answer: (open: OpenResult, input: z.output<Input>) => Promise<Output>,
): Endpoint<Input, Output> {
  return endpoint(input, (given, { store }) => {
    const library = libraryOf(store);
    return library.use(given, (open) => {
      library.refreshNotes(open);
      return answer(open, given);
    });
  });
}

export const resultsEndpoints = {
  /** What the store says of a test's result. It does not need the evidence. */
  'results.get': endpoint(
    z.object({ runId: z.string(), pairId: z.string(), testId: z.string() }),
    (input, { store }) => {
      const { run } = libraryOf(store).run(input.runId);
      const result = run.tests.find(({ pairId, testId }) => pairId === input.pairId && testId === input.testId);
      if (!result) throw new TieoutError('store', 'That test was not part of this run.');
      const sources = run.sources.filter(({ pairId }) => pairId === input.pairId);
      const { pair, test } = definitionOf(run, result);
      const sideNames: SideNames = { masterName: pair.masterName, comparedName: pair.comparedName };
      return { run: summaryOf(run), result, test, sources, sideNames };
    },
  ),
  'results.shapes': ofResult(address.extend({ earlier: z.boolean().optional() }), async (open, { earlier }) =>
    earlier ? columnShapes({ ...open, evidence: await earlierEvidence(open) }) : open.shared(columnShapes),
  ),
  'results.page': ofResult(
    viewOfResult.extend({
      start: position,
      count: position.max(10_000),
      columns: z.array(position).optional(),
      longest: position.optional(),
      notes: z.boolean().optional(),
    }),
    readPage,
  ),
  'results.sum': ofResult(viewOfResult.extend({ column: position }), (open, { view, column }) =>
    sumOfView(open, view, column),
  ),
  'results.nextDifference': ofResult(
    viewOfResult.extend({ from: z.int(), step: z.literal([1, -1]) }),
    (open, { view, from, step }) => nextDifference(open, view, from, step),
  ),
  'results.causes': ofResult(address, causesWithAccepted),
  'results.nearMisses': ofResult(address, (open) => open.shared(findNearMisses)),
  'results.suggestedPairs': ofResult(address, (open) => open.shared(findSuggestedPairs)),
  'results.clusters': ofResult(address, findClusters),
  'results.changes': ofResult(address, sinceLastRun),
  'results.acceptances': ofResult(address, (open) => open.shared(summariseAcceptances)),
  'results.bridgeColumns': ofResult(address, bridgeColumns),
  'results.bridge': ofResult(address.extend({ column: position }), (open, { column }) => buildBridge(open, column)),
  'results.breakdown': ofResult(address.extend({ column: position, most: position.optional() }), (open, input) =>
    breakDown(open, columnAt(open.evidence, input.column), input.most),
  ),
  /** Gives nothing if the run did not compare that column pair by pair. */
  'results.preview': ofResult(
    address.extend({ column: z.string(), threshold: thresholdSchema, variables: z.record(z.string(), z.string()) }),
    async (open, { column: wanted, threshold, variables }) => {
      const columns = placedColumns(open.evidence.layout);
      const column = findNamed(columns, wanted);
      if (!column || column.key || !columns.some(({ key }) => key) || !takesAcceptances(open.result)) return undefined;
      return previewThreshold(open, column, resolveThreshold(threshold, variables, 'This threshold cannot be used'));
    },
  ),
  /** Gives the number of records written. It has a session of its own, so that cancelling stops nothing else. */
  'results.export': endpoint(
    viewOfResult.extend({ path: z.string(), format: z.enum(['csv', 'xlsx']) }),
    async ({ runId, index, view, path, format }, { store, signal }) => {
      await refuseProjectInput(store, runId, path);
      const kept = libraryOf(store).run(runId);
      if (format === 'csv')
        return withResult(kept, index, signal, (open) => exportResult(open, path, { view, explain: true }));
      const { writeWorkbook } = await import('../results/workbook/write-workbook.ts');
      return writeWorkbook(kept, path, { only: { index, view }, signal });
    },
  ),
};
