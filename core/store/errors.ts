// Turns failures of SQLite and of the disk into messages.
import { TieoutError } from '../base/errors.ts';

const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;
const FULL = /^(SQLITE_FULL|ENOSPC|EDQUOT)/;
const FULL_OR_FAILING = /^SQLITE_IOERR/;

const CAUSES: [RegExp, string][] = [
  [FULL, 'the disk is full. Free some space, or prune old runs in History'],
  [FULL_OR_FAILING, 'the disk is full or failing'],
  [
    /^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS)/,
    'the folder is read-only. Change its permissions, or set TIEOUT_HOME to another folder',
  ],
  [/^(EEXIST|ENOTDIR|ENOENT)/, 'that is not a folder. Set TIEOUT_HOME to one'],
  [/^SQLITE_BUSY/, 'another program has it locked. Try again in a moment'],
  [DAMAGED, 'it is damaged. Start Tieout again, and it will be set aside'],
];

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

export function isDamage(error: unknown): boolean {
  return DAMAGED.test(codeOf(error));
}

export function mayBeFull(error: unknown): boolean {
  return [FULL, FULL_OR_FAILING].some((code) => code.test(codeOf(error)));
}

/** The error to show for a failure of SQLite or of the disk. Other errors are given back as they are. */
export function storeError(error: unknown, home: string): unknown {
  const cause = CAUSES.find(([code]) => code.test(codeOf(error)))?.[1];
  return cause ? new TieoutError('store', `The store in ${home} could not be written: ${cause}.`) : error;
}
