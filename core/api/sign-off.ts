import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { must, TieoutError } from '../base/errors.ts';
import type { Acceptance } from '../project/acceptance.ts';
import { tablesWithoutPair } from '../project/tables-left-out.ts';
import { acceptanceOf, countAcceptable, withAcceptances } from '../results/accept.ts';
import { libraryOf } from '../results/library.ts';
import { storedRun } from '../results/stored-run.ts';
import { summaryOf } from '../runs/run.ts';
import { assertChangeable, reviseRun, signRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { signWholeRun, type WholeRun, wholeRun } from '../store/whole-run.ts';
import { endpoint, type Host } from './endpoint.ts';
import { ofResult, viewOfResult } from './results.ts';

const ofRun = z.object({ runId: z.string() });
/** With `whole`, a run of part of the project takes in the latest results of the rest. */
const ofWhole = ofRun.extend({ whole: z.boolean().optional() });
const toFile = ofRun.extend({ path: z.string() });
const words = z.string().trim().min(1).max(10_000);

function gather(store: Store, { runId, whole }: z.infer<typeof ofWhole>): WholeRun | undefined {
  return whole ? wholeRun(store, libraryOf(store).run(runId).run, randomUUID()) : undefined;
}

let revising: Promise<unknown> = Promise.resolve();

/** Changes a pair's acceptances in a stored run and judges it again. One change waits for another, so none is lost. */
function revise(
  host: Host,
  runId: string,
  index: number,
  change: (accepted: Acceptance[]) => Acceptance[],
): Promise<void> {
  const library = libraryOf(host.store);
  const revised = revising.then(async () => {
    const kept = library.run(runId);
    assertChangeable(kept.run);
    const { tests, project } = kept.run;
    const { pairId } = must(tests[index]);
    const run = await withAcceptances(
      kept,
      pairId,
      change(project.pairs.find(({ id }) => id === pairId)?.accepted ?? []),
    );
    reviseRun(host.store, run);
    await library.revise(run);
    host.emit('runs.changed', summaryOf(run));
  });
  revising = revised.catch(() => {});
  return revised;
}

export const signOffEndpoints = {
  'results.acceptable': ofResult(viewOfResult, (open, { view }) => countAcceptable(open, view)),
  /** Applies it to the run, and gives it for the window to add to the project. */
  'results.accept': endpoint(
    viewOfResult.extend({ by: words, why: words, what: words, expires: z.iso.date().optional() }),
    async ({ runId, index, view, ...terms }, context) => {
      const acceptance = await libraryOf(context.store).use({ runId, index }, (open) =>
        acceptanceOf(open, view, terms),
      );
      await revise(context, runId, index, (accepted) => [...accepted, acceptance]);
      return acceptance;
    },
  ),
  'results.withdraw': endpoint(
    viewOfResult.omit({ view: true }).extend({ id: z.string() }),
    ({ runId, index, id }, context) =>
      revise(context, runId, index, (accepted) => accepted.filter((acceptance) => acceptance.id !== id)),
  ),
  /** A run's summary and name, and its checksum if it is a pack's. */
  'results.run': endpoint(ofWhole, (input, { store }) => {
    const kept = libraryOf(store).run(input.runId);
    const { run } = gather(store, input) ?? kept;
    const earlier = run.tests.flatMap(({ origin }) => (origin && origin.asOf !== run.asOf ? [origin.asOf] : []));
    const pairs = new Set(run.tests.map(({ pairId }) => pairId)).size;
    const defined = run.project.pairs.flatMap(({ tests }) => tests.filter(({ enabled }) => enabled !== false)).length;
    return {
      ...summaryOf(run),
      id: input.runId,
      whole: input.whole,
      earlier: { results: earlier.length, since: earlier.sort()[0] },
      name: run.project.name,
      tablesLeftOut: tablesWithoutPair(run.project),
      pairs,
      leftOut: Math.max(defined - run.tests.length, 0),
      checksum: kept.checksum,
    };
  }),
  /** Gives the id of the signed run, which is a new one if it gathers several. */
  'results.sign': endpoint(
    ofWhole.extend({ name: words, comment: z.string().trim().max(10_000) }),
    async ({ name, comment, ...input }, { store, emit }) => {
      await revising;
      const library = libraryOf(store);
      const gathered = gather(store, input);
      const { id, settled } = (gathered ?? library.run(input.runId)).run;
      if (!settled) throw new TieoutError('store', 'The run is still taking its fingerprints and totals.');
      const signature = { name, comment, at: new Date().toISOString() };
      if (gathered) await signWholeRun(store, gathered, signature);
      else signRun(store, id, signature);
      emit('runs.changed', summaryOf(library.run(id).run));
      return id;
    },
  ),
  'results.report': endpoint(ofWhole.extend(toFile.shape), async ({ path, ...input }, { store, signal }) => {
    const { writeReport } = await import('../results/report/write-report.ts');
    const gathered = gather(store, input);
    const kept = gathered
      ? storedRun(store, { ...gathered.run, id: input.runId }, gathered.folderOf)
      : libraryOf(store).run(input.runId);
    await writeReport(kept, path, signal);
  }),
  /** Gives the pack's checksum. */
  'results.pack': endpoint(toFile, async ({ runId, path }, { store, signal }) => {
    const { writePack } = await import('../results/pack.ts');
    return writePack(libraryOf(store).run(runId), path, signal);
  }),
  /** Gives the id under which the pack's run can be read. */
  'results.openPack': endpoint(z.object({ path: z.string() }), async ({ path }, { store, signal }) => {
    return (await libraryOf(store).openPack(path, signal)).id;
  }),
};
