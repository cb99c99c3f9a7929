// Changes to a table's monitors, whether it is in a group or a pair.
import { groupId, type MonitorGroup, ownMonitors } from '../../core/catalogue/monitors/group-pairs.ts';
import type { MonitorTest } from '../../core/catalogue/monitors/options.ts';
import type { Project, Test } from '../../core/project/project.ts';
import type { MonitoredTable } from '../../core/results/dashboard.ts';
import { currentProject, editProject } from '../project/store.ts';
import { withoutBlanks } from '../project/without-blanks.ts';

export function findGroup(project: Project, id: string | undefined): MonitorGroup | undefined {
  return project.monitorGroups?.find((group) => groupId(group) === id);
}

function testsOf(project: Project, { groupId: id, pair }: MonitoredTable): Test[] {
  const group = findGroup(project, id);
  return group ? ownMonitors(group, pair.name) : (project.pairs.find((each) => each.id === pair.id)?.tests ?? []);
}

/** A monitor as the project holds it, without its group's settings. */
export function ownMonitor(table: MonitoredTable, id: string): MonitorTest {
  return testsOf(currentProject(), table).find((test) => test.id === id) as MonitorTest;
}

/** Changes a table's tests, whether it is in a group or a pair of its own. */
export function editTests(table: MonitoredTable, change: (tests: Test[]) => Test[]): void {
  const tests = change(testsOf(currentProject(), table));
  editProject((project) => {
    const group = findGroup(project, table.groupId);
    const pair = project.pairs.find(({ id }) => id === table.pair.id);
    if (group) group.tables = { ...group.tables, [table.pair.name]: tests };
    else if (pair) pair.tests = tests;
  });
}

/** Replaces the monitor that has its id, or adds it. */
export function putMonitor(table: MonitoredTable, monitor: MonitorTest): void {
  const test = withoutBlanks(monitor);
  editTests(table, (tests) => {
    const index = tests.findIndex(({ id }) => id === test.id);
    return index < 0 ? [...tests, test] : tests.with(index, test);
  });
}
