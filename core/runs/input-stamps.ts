// Tells, without reading them, whether the files of a test have changed since it ran.

import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { isMonitor } from '../catalogue/monitors/kinds.ts';
import { kindOf } from '../checks/registry.ts';
import { pathsRead } from '../datasets/open.ts';
import { locate } from '../formats/locate.ts';
import type { DatasetRef } from '../project/dataset.ts';
import type { Pair, Test } from '../project/project.ts';
import { type DatasetScope, resolveDataset } from '../sources/context.ts';
import { type PastResult, testAsRun, variablesAsRun } from './current.ts';
import { datasetsOf, planStep } from './run-pair.ts';

function digest(parts: unknown): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

async function stampOfFile(path: string): Promise<string> {
  const { size, mtimeNs } = await stat(path, { bigint: true });
  return `${path} ${size} ${mtimeNs}`;
}

async function stampOfDataset(ref: DatasetRef, scope: DatasetScope): Promise<string> {
  try {
    const located = await Promise.all(pathsRead(resolveDataset(ref, scope), scope).map((path) => locate(path, scope)));
    if (located.length === 0) return 'no file';
    const files = located.flatMap((one) => one.files);
    return digest(await Promise.all(files.map(stampOfFile)));
  } catch {
    // A run says why. Here it only matters that this differs from the stamp of any file.
    return 'not found';
  }
}

/** One look at the disk: a dataset that many tests share is listed once. */
export class InputStamps {
  readonly #seen = new Map<string, Promise<string>>();

  /** A digest of the path, size and modification time of the pair's files, and of any others that the test reads. */
  async of(pair: Pair, test: Test, scope: DatasetScope): Promise<string | undefined> {
    // A monitor tells of one moment of a table that is expected to change.
    if (isMonitor(test)) return undefined;
    const step = planStep({ ...test, id: test.id ?? '' }, kindOf);
    const others = datasetsOf(step, pair).flatMap(({ ref, side }) => (side ? [] : [ref]));
    const stamps = [pair.master, pair.compared, ...others].map((ref) => ref && this.#ofDataset(ref, scope));
    return digest(await Promise.all(stamps));
  }

  #ofDataset(ref: DatasetRef, scope: DatasetScope): Promise<string> {
    const key = JSON.stringify([pathsRead(ref, scope), scope.variables, scope.folder]);
    return this.#seen.getOrInsertComputed(key, () => stampOfDataset(ref, scope));
  }

  /** `folder` is where the project's relative paths start now. A result with no stamp has none to differ from. */
  async changedSince(past: PastResult, folder: string): Promise<boolean> {
    const then = testAsRun(past);
    if (!then || past.result.inputStamp === undefined) return false;
    const scope = { project: then.project, variables: variablesAsRun(past), folder };
    return (await this.of(then.pair, then.test, scope)) !== past.result.inputStamp;
  }
}
