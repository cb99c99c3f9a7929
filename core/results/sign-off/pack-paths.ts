// A pack leaves the machine, so it names its files without saying where on that machine they were.

import { isAbsolute, resolve, sep } from 'node:path';
import { namesBelow } from '../../base/walk.ts';
import { projectSchema } from '../../catalogue/registry.ts';
import { mapPaths } from '../../project/path.ts';
import { VARIABLE_REFERENCE, type Variables } from '../../project/variables.ts';
import { variablesAsRun } from '../../runs/current.ts';
import type { Run } from '../../runs/run.ts';
import { filledPath } from '../../store/project-paths.ts';

function segmentsOf(path: string): string[] {
  return path.split(sep === '/' ? '/' : /[\\/]/).filter(Boolean);
}

/** A path's name, with as many of its folders as tell it from the others. A pattern keeps the folder that it searches. */
function shortName(path: string, others: readonly string[][]): string {
  const segments = segmentsOf(path);
  const wildcard = segments.findIndex((segment) => /[*?]/.test(segment));
  const ending = (parts: string[], length: number): string => parts.slice(-length).join('/');
  const isShared = (length: number): boolean =>
    others.some(
      (other) => ending(other, length) === ending(segments, length) && other.join('/') !== segments.join('/'),
    );
  let length = wildcard < 0 ? 1 : segments.length - wildcard + 1;
  while (length < segments.length && isShared(length)) length++;
  return ending(segments, length) || '.';
}

/** Every absolute path that the run's datasets have: as written, with variables filled in, and in those variables. */
function absolutePaths(run: Run): string[] {
  const given = new Set<string>();
  mapPaths(projectSchema, run.project, (path) => {
    given.add(path);
    return path;
  });
  const used = [run.project.variables ?? {}, ...run.tests.map((result) => variablesAsRun({ run, result }))];
  const variableSets: Variables[] = [...new Map(used.map((set) => [JSON.stringify(set), set])).values()];
  const paths = [...given].flatMap((path) =>
    variableSets.flatMap((variables) => [
      path,
      resolve(run.folder, filledPath(path, variables) ?? path),
      ...[...path.matchAll(VARIABLE_REFERENCE)].flatMap(([reference, name = '']) =>
        path.startsWith(reference) ? (variables[name] ?? []) : [],
      ),
    ]),
  );
  return [...new Set(paths)].filter((path) => isAbsolute(path) && segmentsOf(path).length > 0);
}

/** What each absolute path becomes, the longest first: relative to the project's folder if it is in it, or else a name. */
function replacements(run: Run, paths: string[]): [string, string][] {
  const all = paths.map(segmentsOf);
  return paths
    .toSorted((a, b) => b.length - a.length)
    .map((path) => {
      const below = segmentsOf(run.folder).length > 0 && namesBelow(run.folder, path);
      return [path, below ? below.join('/') || '.' : shortName(path, all)];
    });
}

/** `value` with every string in it changed. */
function mapStrings<T>(value: T, change: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'string' ? change(part) : part));
}

/** The run with relative paths or names wherever it had a dataset's absolute path, as in the reason for an Error. */
export function withoutAbsolutePaths(run: Run): Run {
  const { project, variables, tests, sources } = run;
  const shorter = replacements(run, absolutePaths(run));
  const whole = new Map(shorter);
  const ofWhole = (text: string): string => whole.get(text) ?? text;
  const within = (text: string): string =>
    shorter.reduce((done, [path, short]) => done.replaceAll(path, () => short), text);
  return {
    ...run,
    project: {
      ...mapPaths(projectSchema, project, ofWhole),
      variables: project.variables && mapStrings(project.variables, ofWhole),
    },
    variables: mapStrings(variables, ofWhole),
    tests: mapStrings(tests, within),
    sources: mapStrings(sources, within),
  };
}
