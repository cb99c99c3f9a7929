// Walks the files under a folder that match a pattern. It follows links, and reports whatever it cannot look into.
import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { PathPattern } from './path-pattern.ts';

export type Walked = { path: string } & (
  | { kind: 'file' }
  /** It is being searched for `pattern`. */
  | { kind: 'folder'; realPath: string; pattern: PathPattern }
  /** It would have matched or been searched, but `skips` said no. A folder has the pattern that it would be searched for. */
  | { kind: 'skipped'; pattern?: PathPattern }
  /** It may be a match, or hold some. The cause is an error of the system, or a phrase. */
  | { kind: 'unreadable'; cause: unknown }
);

/** Whether to pass over a name, in a folder that is being searched for `pattern`. */
export type Skips = (name: string, pattern: PathPattern) => boolean;

/** The names that lead from a folder to a path, or nothing if the path is not in it. */
export function namesBelow(folder: string, path: string): string[] | undefined {
  const below = relative(folder, path);
  const names = below.split(sep);
  return isAbsolute(below) || names[0] === '..' ? undefined : names;
}

/** What an entry is, at the end of any link. */
export async function kindOfEntry(entry: Dirent, folder: string): Promise<'file' | 'folder' | 'special' | 'broken'> {
  const found = entry.isSymbolicLink() ? await stat(join(folder, entry.name)).catch(() => undefined) : entry;
  if (!found) return 'broken';
  if (found.isDirectory()) return 'folder';
  return found.isFile() ? 'file' : 'special';
}

const CAUSES = {
  broken: 'it is a link to something that is gone or closed to you',
  special: 'it is a pipe or a device',
  above: 'it is a link to a folder that holds the one being read',
};

interface Visit {
  realPath: string;
  pattern: PathPattern;
}

async function* walkEntry(folder: string, entry: Dirent, pattern: PathPattern, skips: Skips, trail: Visit[]) {
  const path = join(folder, entry.name);
  const asFile = pattern.matchesFile(entry.name);
  const asFolder = pattern.within(entry.name);
  if (!asFile && !asFolder) return;
  const kind = await kindOfEntry(entry, folder);
  if (kind === 'folder') {
    if (!asFolder) return;
    if (skips(entry.name, pattern)) yield { kind: 'skipped', path, pattern: asFolder } as const;
    else yield* walk(path, asFolder, skips, trail);
    return;
  }
  // A broken link may have led to a folder, so it counts even if its name is not that of a matching file.
  if (!asFile && kind !== 'broken') return;
  if (skips(entry.name, pattern)) yield { kind: 'skipped', path } as const;
  else if (kind === 'file') yield { kind, path } as const;
  else yield { kind: 'unreadable', path, cause: CAUSES[kind] } as const;
}

/** `trail` holds the folders that the walk is already inside. */
export async function* walk(
  folder: string,
  pattern: PathPattern,
  skips: Skips,
  trail: Visit[] = [],
): AsyncGenerator<Walked> {
  let realPath: string;
  let entries: Dirent[];
  try {
    realPath = await realpath(folder);
    entries = await readdir(folder, { withFileTypes: true });
  } catch (cause) {
    yield { kind: 'unreadable', path: folder, cause };
    return;
  }
  // A link back to a folder that is being searched adds no file.
  if (trail.some((visit) => visit.realPath === realPath && visit.pattern.key === pattern.key)) return;
  const start = trail[0]?.realPath ?? realPath;
  if (start !== realPath && namesBelow(realPath, start)) {
    yield { kind: 'unreadable', path: folder, cause: CAUSES.above };
    return;
  }
  const visit = { realPath, pattern };
  yield { kind: 'folder', path: folder, ...visit };
  for (const entry of entries) yield* walkEntry(folder, entry, pattern, skips, [...trail, visit]);
}
