// The files of a folder or a pattern that are not read as parts, and how they are reported.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { basename, relative, sep } from 'node:path';
import { type Walked, walk } from '../base/walk.ts';
import { listed } from '../base/words.ts';
import { digestOf } from '../sources/digest.ts';
import type { LeftOut } from '../sources/left-out.ts';

export type Skipped = Extract<Walked, { kind: 'skipped' }>;

/** What programs leave beside data, by its whole name. */
const HOUSEKEEPING = [
  // The markers and summaries of Spark and Databricks, and Hadoop's checksums.
  /^_(SUCCESS|(common_)?metadata|(started|committed)_(vacuum)?\d+)$/,
  /^\..+\.crc$/,
  // The lock files of Office, LibreOffice and Emacs.
  /^~\$.*\.(xl|doc|ppt)\w*$/i,
  /^\.(~lock\..*#$|#)/,
  // What Finder, Explorer and Git keep for themselves.
  /^(\.DS_Store|\._.+|thumbs\.db|desktop\.ini|\.git(ignore|keep|attributes)?)$/i,
];

/** Spark keeps the parts of an unfinished job in `_temporary`. */
const HIDDEN = /^(\.|~\$|_temporary$|_delta_log$)/;

/** Hidden files are digested whenever their folder is searched, so a large store of them counts as unknown. */
const MOST_DIGESTED = { files: 1000, bytes: 50_000_000 };

export function isHousekeeping(name: string): boolean {
  return HOUSEKEEPING.some((form) => form.test(name));
}

export function isPassedOver(name: string): boolean {
  return HIDDEN.test(name) || isHousekeeping(name);
}

function nameFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

/** The files with content that a hidden file or folder would have given, or nothing if they cannot all be read. */
async function filledFiles({ path, pattern }: Skipped): Promise<string[] | undefined> {
  const entries = pattern ? walk(path, pattern, isHousekeeping) : [{ kind: 'file', path }];
  const files: string[] = [];
  let bytes = 0;
  for await (const entry of entries) {
    if (entry.kind === 'unreadable') return undefined;
    if (entry.kind !== 'file') continue;
    const found = await stat(entry.path);
    bytes += found.size;
    if (found.size > 0) files.push(entry.path);
    if (!found.isFile() || files.length > MOST_DIGESTED.files || bytes > MOST_DIGESTED.bytes) return undefined;
  }
  return files.sort();
}

/** Names count within a folder, since one such as `year=2026` is a value. */
async function digestOfHidden(path: string, files: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files) hash.update(JSON.stringify([nameFrom(path, file), await digestOf([file])]));
  return hash.digest('hex');
}

async function describeHidden(folder: string, hidden: Skipped): Promise<LeftOut[]> {
  const files = await filledFiles(hidden).catch(() => undefined);
  if (files?.length === 0) return [];
  const name = nameFrom(folder, hidden.path);
  const what = hidden.pattern ? 'folder' : 'file';
  const leftOut: LeftOut = {
    kind: 'data',
    part: `hidden:${name}`,
    where: `${what} ${name}`,
    why: `a hidden ${what} that may hold data`,
    by: 'guess',
    sample: hidden.pattern && files ? files.slice(0, 5).map((file) => [nameFrom(folder, file)]) : [],
    digest: files ? await digestOfHidden(hidden.path, files).catch(() => '') : '',
  };
  return [leftOut];
}

/** A folder that is only named like a marker may hold anything. */
function holdsNoData({ path, pattern }: Skipped): boolean {
  return pattern ? basename(path) === '.git' : isHousekeeping(basename(path));
}

/** One entry for all the housekeeping files, of which there can be one for each part, and one for each hidden thing. */
export async function describePassedOver(folder: string, skipped: readonly Skipped[]): Promise<LeftOut[]> {
  const found: LeftOut[] = [];
  const housekeeping: string[] = [];
  for (const entry of skipped.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    if (holdsNoData(entry)) housekeeping.push(nameFrom(folder, entry.path));
    else found.push(...(await describeHidden(folder, entry)));
  }
  if (housekeeping.length > 0) {
    const why = "markers, checksums or other programs' own files";
    found.push({
      kind: 'prose',
      part: 'markers',
      where: listed(housekeeping, 3),
      why,
      by: 'guess',
      sample: [],
      digest: '',
    });
  }
  return found;
}
