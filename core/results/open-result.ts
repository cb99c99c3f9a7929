// Opens one test's stored evidence in a session, for pages, causes and exports.
import { TieoutError } from '../base/errors.ts';
import { Session } from '../base/session.ts';
import { evidenceAccess, readEvidence } from '../evidence/files.ts';
import type { Evidence } from '../evidence/layout.ts';
import type { Run, TestResult } from '../runs/run.ts';
import type { PreviousResult } from '../store/previous-results.ts';
import { type Definition, definitionOf } from './definition.ts';

/** A finished run and where its evidence is: in the store, in an unpacked pack, or in a scratch folder. */
export interface KeptRun {
  run: Run;
  folderOf(index: number): string;
  earlier?(result: TestResult): PreviousResult | undefined;
}

/** One test's stored evidence, open for questions. Nothing that takes this reads the sources. */
export interface OpenResult extends Definition {
  session: Session;
  evidence: Evidence;
  folder: string;
  run: Run;
  result: TestResult;
  earlier?: PreviousResult;
  /** A value that is made once while the result is open; the function that makes it is its key, unless it has a `key`. */
  shared<T>(make: (open: OpenResult) => Promise<T>, key?: string): Promise<T>;
  /** Drops a shared value, which will be made again. */
  forget(make: (open: OpenResult) => Promise<unknown>): void;
}

/** The caller closes its session. */
export async function openResult(kept: KeptRun, index: number, signal?: AbortSignal): Promise<OpenResult> {
  const { run } = kept;
  const result = run.tests[index];
  if (!result?.layout) throw new TieoutError('store', 'This test kept no rows.');
  const folder = kept.folderOf(index);
  const evidence = await readEvidence(folder);
  const earlier = kept.earlier?.(result);
  const definition = definitionOf(run, result);
  const folders = evidenceAccess(earlier ? [folder, earlier.folder] : [folder]);
  const made = new Map<unknown, Promise<unknown>>();
  const open: OpenResult = {
    evidence,
    folder,
    run,
    result,
    earlier,
    ...definition,
    session: await Session.open({ folders, signal }),
    forget: (make) => void made.delete(make),
    shared<T>(make: (open: OpenResult) => Promise<T>, key: unknown = make): Promise<T> {
      return made.getOrInsertComputed(key, () => {
        const making = make(open);
        making.catch(() => made.delete(key));
        return making;
      }) as Promise<T>;
    },
  };
  return open;
}

/** Opens a result for the length of `work`. */
export async function withResult<T>(
  kept: KeptRun,
  index: number,
  signal: AbortSignal | undefined,
  work: (open: OpenResult) => Promise<T>,
): Promise<T> {
  const open = await openResult(kept, index, signal);
  return work(open).finally(() => open.session.close());
}
