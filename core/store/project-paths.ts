// The files, folders and patterns that a project names.
import { join, resolve } from 'node:path';
import { projectSchema } from '../catalogue/registry.ts';
import { mapPaths } from '../project/path.ts';
import type { Project } from '../project/project.ts';
import { fillVariables, type Variables } from '../project/variables.ts';

/** The endings of Tieout's outputs that a group of monitors would take for a table of its folder. */
const WATCHED_OUTPUTS = ['*.csv', '*.xlsx', '*.parquet', '*.pq', '*.json'];

/** A path as it would be read now, or nothing if it names a variable that the project lacks. */
export function filledPath(path: string, variables: Variables = {}): string | undefined {
  try {
    return fillVariables(path, variables, path);
  } catch {
    return undefined;
  }
}

/** The paths that a project reads, as it writes them. Tables that it has only seen are not among them. */
export function pathsOf(project: Partial<Project>): Set<string> {
  const paths = new Set<string>();
  mapPaths(projectSchema, { ...project, tablesSeen: [] }, (path) => {
    paths.add(path);
    return path;
  });
  return paths;
}

/** All that any part of a project reads, with its own variables and with a run's. No output may replace or join one. */
export function inputsOf(project: Project, folder: string, overrides: Variables = {}): string[] {
  const watched = (project.monitorGroups ?? []).flatMap((group) => group.folder ?? []);
  const groups = project.monitorGroups?.map((group) => ({ ...group, folder: undefined }));
  const paths = [
    ...pathsOf({ ...project, monitorGroups: groups }),
    ...watched.flatMap((watchedFolder) => WATCHED_OUTPUTS.map((pattern) => join(watchedFolder, pattern))),
  ];
  const variableSets = [project.variables, { ...project.variables, ...overrides }];
  const filled = paths.flatMap((path) => [path, ...variableSets.flatMap((values) => filledPath(path, values) ?? [])]);
  // A dataset with no file chosen yet would otherwise stand for the whole folder.
  return [...new Set(filled.filter(Boolean).map((path) => resolve(folder, path)))];
}
