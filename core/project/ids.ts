// Gives a project, its pairs and its tests the ids that their history is kept under.
import type { Pair, Project, Test } from './project.ts';

export type Identified<T> = T & { id: string };

export interface IdentifiedPair extends Identified<Omit<Pair, 'tests'>> {
  tests: Identified<Test>[];
}

export interface IdentifiedProject extends Identified<Omit<Project, 'pairs'>> {
  pairs: IdentifiedPair[];
}

/** Gives each item its own id, or else one made from what it is. Repeats are told apart by order: `a`, `a#2`. */
function identified<T extends { id?: string }>(items: readonly T[], nameOf: (item: T) => string): Identified<T>[] {
  const ownIds = new Set(items.map((item) => item.id));
  const used = new Set<string>();
  const repeats = new Map<string, number>();
  return items.map((item) => {
    const stem = item.id ?? nameOf(item);
    let id = stem;
    while (used.has(id) || (id !== item.id && ownIds.has(id))) {
      repeats.set(stem, (repeats.get(stem) ?? 1) + 1);
      id = `${stem}#${repeats.get(stem)}`;
    }
    used.add(id);
    return { ...item, id };
  });
}

function testName({ name, type, column }: Test): string {
  return name ?? (typeof column === 'string' ? `${type}:${column}` : type);
}

export function withTestIds(tests: readonly Test[]): Identified<Test>[] {
  return identified(tests, testName);
}

/** The project with an id for itself and for each pair and test, which is what history hangs on. */
export function withIds(project: Project, id = project.name): IdentifiedProject {
  const pairs = identified(project.pairs, (pair) => pair.name);
  return {
    ...project,
    id: project.id ?? id,
    pairs: pairs.map((pair) => ({ ...pair, tests: withTestIds(pair.tests) })),
  };
}
