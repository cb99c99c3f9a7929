// Finds what a project needs and this machine lacks, and points its paths at where the files are now.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { TieoutError } from '../base/errors.ts';
import { hasWildcard, PathPattern } from '../base/path-pattern.ts';
import { projectSchema } from '../catalogue/registry.ts';
import { type DatasetRef, datasetsRead } from '../project/dataset.ts';
import { readToItsEnd } from '../project/next-file.ts';
import { mapPaths } from '../project/path.ts';
import type { Project } from '../project/project.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';
import { filledPath, pathsOf } from './project-paths.ts';

/** Something that a project needs and this machine may not have. */
export type Relink =
  /** `path` is as the project writes it. `usedBy` names the pairs, and is empty for a named dataset or a connection. */
  | { kind: 'file'; path: string; usedBy: string[] }
  /** Passwords never travel, so each connection is listed for the user to check. */
  | { kind: 'connection'; name: string };

function isMissing(path: string, project: Project, folder: string): boolean {
  const filled = filledPath(path, project.variables);
  if (filled === undefined) return false;
  // A pattern counts as found if the folder that it searches is there.
  const searched = filled.replace(/[^/\\]*[*?].*$/s, '');
  return !existsSync(resolve(folder, searched));
}

export function findRelinks(project: Project, folder: string): Relink[] {
  const byPair = project.pairs.map((pair) => ({ name: pair.name, paths: pathsOf({ pairs: [pair] }) }));
  const usedBy = (path: string): string[] => byPair.filter(({ paths }) => paths.has(path)).map(({ name }) => name);
  return [
    ...[...pathsOf(project)]
      .filter((path) => isMissing(path, project, folder))
      .map((path) => ({ kind: 'file' as const, path, usedBy: usedBy(path) })),
    ...Object.keys(project.connections ?? {}).map((name) => ({ kind: 'connection' as const, name })),
  ];
}

/** Whether a name with variables or wildcards stands for `name`. In `bank-@Period;.csv`, any period will do. */
function standsFor(template: string, name: string, variables: Variables): boolean {
  const filled = filledPath(template, variables) ?? template;
  if (filled === name) return true;
  const hasOwnText = /[\p{L}\p{N}]/u.test(template.replace(VARIABLE_REFERENCE, '').replace(/\.\w+$/, ''));
  const pattern = hasOwnText ? template.replace(VARIABLE_REFERENCE, '*') : filled;
  return hasWildcard(pattern) && PathPattern.of(pattern).matchesFile(name);
}

/** `path` with the last whole occurrence of a variable's value replaced by its `reference`, if there is one. */
function withReference(path: string, reference: string, variables: Variables): string | undefined {
  const value = filledPath(reference, variables);
  if (!value) return undefined;
  const escaped = RegExp.escape(value);
  const last = [...path.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, 'gu'))].at(-1);
  return last && path.slice(0, last.index) + reference + path.slice(last.index + value.length);
}

/** The chosen path, with the variables and wildcards of the one that it replaces: later periods must not read this file. */
function relinkedPath(from: string, chosen: string, variables: Variables = {}): string {
  const template = from.split(/[\\/]/);
  const names = chosen.split(sep);
  const kept: string[] = [];
  while (template.length > 0 && names.length > 1 && standsFor(template.at(-1) ?? '', names.at(-1) ?? '', variables)) {
    kept.unshift(...template.splice(-1));
    names.pop();
  }
  let start = names.join(sep);
  for (const [reference] of [...template.join('/').matchAll(VARIABLE_REFERENCE)].reverse()) {
    const restored = withReference(start, reference, variables);
    if (restored !== undefined) start = restored;
    else if (![start, ...kept].some((text) => text.includes(reference))) {
      const advice = "Change the variable's value first, or choose the file under Datasets to do without it.";
      throw new TieoutError('definition', `${from} uses ${reference}, whose value is not in ${chosen}. ${advice}`);
    }
  }
  return [start, ...kept].join(sep);
}

/** A copy of the project, in which the datasets that read a file do so to its end. */
function readingToItsEnd(project: Project, file: string): Project {
  const copy = structuredClone(project);
  const refs = copy.pairs.flatMap(({ master, compared, tests }) => [
    master,
    compared,
    ...tests.map(({ dataset }) => dataset as DatasetRef | undefined),
  ]);
  for (const ref of [...refs, ...Object.keys(copy.datasets ?? {})]) {
    for (const dataset of datasetsRead(copy, ref)) if (dataset.file === file) readToItsEnd(dataset);
  }
  return copy;
}

/** Points every use of `from` at `chosen`. Other missing files of the same folder follow, if they are beside it. */
export function relink(project: Project, folder: string, from: string, chosen: string): Project {
  const to = relinkedPath(from, chosen, project.variables);
  // Under its own name it is the same file, moved. Under another it may be a longer one.
  const prepared = basename(to) === basename(from) ? project : readingToItsEnd(project, from);
  return mapPaths(projectSchema, prepared, (path) => {
    if (path === from) return to;
    const beside = join(dirname(to), basename(path));
    const moved = dirname(path) === dirname(from) && isMissing(path, project, folder);
    return moved && !isMissing(beside, project, folder) ? beside : path;
  });
}
