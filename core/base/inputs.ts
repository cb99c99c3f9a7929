// What an output owes to the inputs: it never replaces one or joins one, and it is no more public than they are.
import type { BigIntStats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { TieoutError } from './errors.ts';
import { hasWildcard, searchOf } from './path-pattern.ts';
import { namesBelow, walk } from './walk.ts';

export function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev}:${ino}`;
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

/** Where a path leads once its links are followed, even if its last names are yet to be made. */
function realPathOf(path: string): Promise<string> {
  if (dirname(path) === path) return Promise.resolve(path);
  return realpath(path).catch(async () => join(await realPathOf(dirname(path)), basename(path)));
}

interface Target {
  realPath: string;
  /** If it exists. */
  identity?: string;
}

function isTarget(found: BigIntStats | undefined, { identity }: Target): boolean {
  return found !== undefined && identityOf(found) === identity;
}

/** Whether the target is a part of a folder or a pattern, or would be one once it is written. */
async function isPartOf(input: string, target: Target): Promise<boolean> {
  const { folder, pattern } = searchOf(input);
  const searched = [{ realPath: await realPathOf(folder), pattern }];
  // Links can bring in files and folders from anywhere.
  for await (const entry of walk(folder, pattern, (name) => name.startsWith('.'))) {
    if (entry.kind === 'folder') searched.push(entry);
    if (entry.kind === 'file' && target.identity && isTarget(await statOf(entry.path), target)) return true;
  }
  return searched.some((start) => {
    const names = namesBelow(start.realPath, target.realPath);
    return names !== undefined && start.pattern.matchesPath(names);
  });
}

/** Refuses a target that is one of the inputs under any name or link, or a part of one that is a folder or a pattern. */
export async function refuseInput(path: string, inputs: readonly string[]): Promise<void> {
  const existing = await statOf(path);
  const target = { realPath: await realPathOf(resolve(path)), identity: existing && identityOf(existing) };
  const refusalFor = async (input: string): Promise<string | undefined> => {
    const found = await statOf(input);
    if (isTarget(found, target)) return 'is one of the files being compared. Choose another name';
    const hasParts = found ? found.isDirectory() : hasWildcard(input);
    if (!hasParts || !(await isPartOf(resolve(input), target))) return undefined;
    if (existing) return `is one of the files being compared, as a part of ${input}. Choose another name`;
    return `would become a part of ${input}, which is being compared. Choose another place`;
  };
  const refusal = (await Promise.all(inputs.map(refusalFor))).find(Boolean);
  if (refusal) throw new TieoutError('definition', `${path} ${refusal}.`);
}

const READ_BY_OTHERS = 0o004n;

/** Whether some input is not for everyone to read. Its group does not count, since an output may get another group. */
export async function isAnyPrivate(inputs: readonly string[]): Promise<boolean> {
  const found = await Promise.all(inputs.map(statOf));
  return found.some((input) => input !== undefined && !(input.mode & READ_BY_OTHERS));
}
