// The errors that users see, and the plain form in which they cross to the window, the store and JSON.
import { keyword, logError } from './log.ts';
import { maskPasswords } from './secrets.ts';
import type { Side } from './sides.ts';

export type ErrorCode =
  /** The project or a request is wrong: a column that is gone, bounds out of order, an unknown variable. */
  | 'definition'
  /** A source could not be read whole. */
  | 'source'
  /** The data can be read in two ways that give different answers. */
  | 'ambiguous'
  /** A password is needed and none is stored. */
  | 'password'
  | 'limit'
  | 'store'
  | 'cancelled'
  | 'internal';

/** The setting that fixes an error, for the window to offer. */
export interface Remedy {
  side?: Side;
  /** The property of the dataset to set, such as `dateOrder` or `delimiter`. */
  setting: string;
  column?: string;
  connection?: string;
  /** Cells from the data that show the problem. */
  examples?: string[];
}

/** An error as it crosses to the window, the store or JSON output. */
export interface Problem {
  code: ErrorCode;
  message: string;
  remedy?: Remedy;
}

/** An error whose message is written for the user: what happened, where, and what to do. It shows no password. */
export class TieoutError extends Error {
  readonly code: ErrorCode;
  readonly remedy?: Remedy;

  constructor(code: ErrorCode, message: string, remedy?: Remedy) {
    super(maskPasswords(message));
    this.code = code;
    this.remedy = remedy;
  }
}

function describe(error: unknown): Problem {
  if (error instanceof TieoutError) return { code: error.code, message: error.message, remedy: error.remedy };
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled' };
  return { code: 'internal', message: maskPasswords(error instanceof Error ? error.message : String(error)) };
}

/** An error as it is shown. Every error that a user sees comes through here, so this is also where it is logged. */
export function problemOf(error: unknown): Problem {
  const problem = describe(error);
  if (problem.code !== 'cancelled') logError(keyword(problem.code), error);
  return problem;
}

/** A value that the code's own logic guarantees, such as an element at a checked index. */
export function must<T>(value: T | null | undefined): T {
  if (value === undefined || value === null) throw new Error('A value that must exist is missing');
  return value;
}
