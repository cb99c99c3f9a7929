import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { TieoutError } from '../../base/errors.ts';
import { scratchFull } from '../../base/scratch.ts';
import { fillVariables } from '../../project/variables.ts';
import type { DatasetScope } from '../context.ts';
import { checkLimit } from './limits.ts';

const DATA_FILE = /\.((csv|tsv|tab|psv|txt|dat|json|jsonl|ndjson)(\.gz)?|parquet|pq|xlsx|xlsm|sqlite3?|db)$/i;

/** Hidden files, the markers that Spark leaves, and the lock file of a workbook that is open in Excel. */
const NOT_DATA = /^(\.|_(SUCCESS|(common_)?metadata|started_|committed_|temporary$|delta_log$)|~\$)/;

/** The names of the data files directly in a folder, sorted. */
export async function listDataFiles(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory() && DATA_FILE.test(entry.name) && !NOT_DATA.test(entry.name))
    .map((entry) => entry.name)
    .sort();
}

/** Table formats that keep old versions of their rows among their files, by the folder that gives them away. */
const VERSIONED = { _delta_log: 'Delta', '.hoodie': 'Hudi' };

function refuseVersioned(folder: string): void {
  for (const [marker, format] of Object.entries(VERSIONED)) {
    if (!existsSync(join(folder, marker))) continue;
    const advice = 'Its folder also holds deleted rows, so export the table to Parquet first.';
    throw new TieoutError('source', `${folder} is a ${format} table. ${advice}`, { setting: 'file' });
  }
}

/** Every file under a folder is a part, whatever its name: leaving one out would lose rows without a word. */
async function collectParts(folder: string, parts: string[]): Promise<string[]> {
  refuseVersioned(folder);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (NOT_DATA.test(entry.name) || /^(thumbs\.db|desktop\.ini)$/i.test(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) await collectParts(path, parts);
    else checkLimit('parts', parts.push(path), folder);
  }
  return parts;
}

async function matchParts(pattern: string): Promise<string[]> {
  const { escapePath, glob } = await import('tinyglobby');
  const folder = folderOf(pattern);
  const below = relative(folder, pattern).split(sep).join('/');
  // *.csv must not leave out JAN.CSV.
  const found = await glob(below.replace(/[^*?/]+/g, escapePath), {
    cwd: folder,
    expandDirectories: false,
    caseSensitiveMatch: false,
  });
  checkLimit('parts', found.length, pattern);
  const parts = found.filter((path) => !path.split('/').some((name) => NOT_DATA.test(name)));
  const folders = parts.flatMap((path) =>
    path.split('/').map((_, depth, names) => join(folder, ...names.slice(0, depth))),
  );
  for (const each of new Set(folders)) refuseVersioned(each);
  return parts.map((path) => join(folder, path));
}

/** The folder that a pattern starts from. */
function folderOf(pattern: string): string {
  return /[*?]/.test(pattern) && !existsSync(pattern) ? folderOf(dirname(pattern)) : pattern;
}

export interface Located {
  /** The absolute path of the file, folder or pattern. */
  path: string;
  /** The file itself, or the parts in order. */
  files: string[];
  /** For parts, the folder that they are all under. */
  folder?: string;
}

/** Finds what a dataset's `file` names. A path that exists is taken as written, and brackets do not make a pattern. */
export async function locate(file: string, scope: DatasetScope): Promise<Located> {
  const literal = existsSync(resolve(scope.folder, file));
  const filled = literal ? file : fillVariables(file, scope.variables, `The path ${file}`);
  if (filled === '') throw new TieoutError('definition', 'No file is chosen', { setting: 'file' });
  const path = resolve(scope.folder, filled);
  const found = await stat(path).catch((error) => {
    if (['ENOENT', 'ENOTDIR', 'EINVAL'].includes(error.code)) return undefined;
    throw fileError(path, error);
  });
  if (found?.isFile()) return { path, files: [path] };
  let files: string[] = [];
  let fault = `${basename(path)} was not found at ${path}`;
  if (found?.isDirectory()) {
    files = await collectParts(path, []).catch((error) => Promise.reject(fileError(path, error)));
    fault = `The folder ${path} holds no files`;
  } else if (found) {
    fault = `${path} is a pipe or a device. Save its content to a file first.`;
  } else if (/[*?]/.test(filled)) {
    files = await matchParts(path);
    fault = `No file matches ${path}`;
  }
  if (files.length === 0) throw new TieoutError('source', fault, { setting: 'file' });
  return { path, files: files.sort(), folder: folderOf(path) };
}

/** DuckDB takes every path as a pattern. */
export function escapeGlob(path: string): string {
  return path.replace(/[[*?]/g, '[$&]');
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it is no longer there',
  EACCES: 'you do not have permission to read it',
  EPERM: 'you do not have permission to read it',
  EBUSY: 'another program has locked it. Close it there, or save a copy',
  Z_BUF_ERROR: 'the compressed data stops short, so the file is incomplete',
  Z_DATA_ERROR: 'the compressed data is damaged',
};

/** Words a failure of the operating system or of decompression. Any other error is given back as it is. */
export function fileError(label: string, error: unknown): unknown {
  // Reading a file writes only to the scratch folder, so a full disk is not the file's fault.
  const full = scratchFull(error);
  if (full) return full;
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  const cause = CAUSES[code ?? ''] ?? (syscall && message);
  return cause ? new TieoutError('source', `${label} cannot be read: ${cause}`, { setting: 'file' }) : error;
}
