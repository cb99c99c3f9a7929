import { type Identified, type IdentifiedPair, withTestIds } from '../../project/ids.ts';
import { monitorSettingsShape } from '../../project/monitoring.ts';
import type { Project, Test } from '../../project/project.ts';
import type { DatasetScope } from '../../sources/context.ts';

export type MonitorGroup = NonNullable<Project['monitorGroups']>[number];

/** What every table of a group has unless it is given others. */
const USUAL_MONITORS: readonly Test[] = [{ type: 'freshness' }, { type: 'volume' }, { type: 'schema' }];

const LEARNING = new Set(['freshness', 'volume', 'metric']);

export function groupId({ id, name }: MonitorGroup): string {
  return id ?? name;
}

/** The id of the pair that watches the group's list of tables. Each table's pair adds a slash and its name. */
export function listPairId(group: MonitorGroup): string {
  return `group:${groupId(group)}`;
}

export type Listing = { name: string; kind: string }[];

/** For a run's scope, the tables that each group had when the run was planned, by the id of its list's pair. */
export const listings = new WeakMap<DatasetScope, Map<string | undefined, Promise<Listing>>>();

/** A table's monitors as the project holds them, without the group's settings. */
export function ownMonitors({ tables = {} }: MonitorGroup, table: string): Identified<Test>[] {
  return withTestIds((Object.hasOwn(tables, table) && tables[table]) || USUAL_MONITORS);
}

/** The tables that have monitors of their own. Unlike the rest of a group, they must be there. */
export function namedTables({ tables = {} }: MonitorGroup): string[] {
  return Object.keys(tables).filter((table) => tables[table]?.some(({ enabled }) => enabled !== false));
}

export function listPair(group: MonitorGroup): IdentifiedPair {
  const { name, connection, schema } = group;
  const master = connection === undefined ? {} : { connection, schema };
  return { id: listPairId(group), name, master, tests: [{ id: 'schema', type: 'schema', name: 'Tables' }] };
}

/** A monitor's own settings win over its group's. */
export function withGroupSettings<T extends Test>(group: MonitorGroup, test: T): T {
  const shared = Object.entries(group).filter(([name]) => name in monitorSettingsShape);
  return LEARNING.has(test.type) ? { ...Object.fromEntries(shared), ...test } : test;
}

export function tablePair(group: MonitorGroup, table: string): IdentifiedPair {
  const { folder, connection, schema } = group;
  return {
    id: `${listPairId(group)}/${table}`,
    name: table,
    master: folder === undefined ? { connection, schema, table } : { file: `${folder}/${table}` },
    tests: ownMonitors(group, table).map((test) => withGroupSettings(group, test)),
  };
}

/** The project with the groups' tables that `pairIds` ask for, so that one which has gone is run, and is Error. */
export function withChosenTables(project: Project, pairIds: readonly string[] = []): Project {
  const chosen = (project.monitorGroups ?? []).flatMap((group) => {
    const prefix = `${listPairId(group)}/`;
    return pairIds.filter((id) => id.startsWith(prefix)).map((id) => tablePair(group, id.slice(prefix.length)));
  });
  return { ...project, pairs: [...project.pairs, ...chosen] };
}
