// Gathers the causes, near misses, clusters and changes of one result.
import { sql } from '../../base/sql.ts';
import type { OpenResult } from '../open-result.ts';
import { acceptedRecords } from '../sign-off/acceptances.ts';
import type { CauseGroup } from './causes/cause.ts';
import { findCauses, recordsOfCause } from './causes/find-causes.ts';
import { type Changes, sinceLastRun } from './changes.ts';
import { type Cluster, findClusters } from './clusters.ts';
import { findNearMisses, type NearMiss } from './near-misses.ts';

export interface Explanation {
  /** With the number of each group's cells that are accepted. */
  causes: (CauseGroup & { accepted: number })[];
  nearMisses: NearMiss[];
  clusters: Cluster[];
  changes?: Changes;
}

export async function causesWithAccepted(open: OpenResult): Promise<Explanation['causes']> {
  const table = await open.shared(acceptedRecords);
  const causes: Explanation['causes'] = [];
  for (const group of await findCauses(open)) {
    const accepted =
      table &&
      (await open.session.count(
        sql`${table} where list_contains(cols, ${group.column}) and id in (${await recordsOfCause(open, group)})`,
      ));
    causes.push({ ...group, accepted: accepted ?? 0 });
  }
  return causes;
}

/** All that the evidence says of why the records differ. */
export async function explain(open: OpenResult): Promise<Explanation> {
  return {
    causes: await causesWithAccepted(open),
    nearMisses: await open.shared(findNearMisses),
    clusters: await findClusters(open),
    changes: await sinceLastRun(open),
  };
}
