import type { Pair, Project, Test } from '../project/project.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';

function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** The entries of `named` whose names appear as strings in `json`. */
function mentioned(json: string, named: object = {}): string {
  return sortedJson(Object.fromEntries(Object.entries(named).filter(([name]) => json.includes(JSON.stringify(name)))));
}

/** A text that changes when anything that decides the test's result does. Names and other tests do not count. */
export function definitionOf(project: Project, variables: Variables, pair: Pair, test: Test): string {
  const { master, compared, columns, trim, ignoreCase, emptyIsNull, allowEmpty } = pair;
  let json = sortedJson([
    master,
    compared,
    columns ?? [],
    trim,
    ignoreCase,
    emptyIsNull,
    allowEmpty,
    test.type.startsWith('match-') || test.type === 'average-shift' ? pair.baseline?.savedAt : undefined,
    { ...test, name: undefined, enabled: undefined },
  ]);
  json += mentioned(json, project.datasets);
  json += mentioned(json, project.connections);
  return json + sortedJson([...json.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => variables[name]));
}
