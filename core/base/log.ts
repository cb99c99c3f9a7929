// The diagnostic log: what Tieout did and how long it took. People send it to others, so it holds none of their data.

/** Text must be a constant of the program. A plain `string` could be a cell, a name or SQL, and does not compile. */
type Loggable<Fields> = {
  [Name in keyof Fields]: string extends Fields[Name] ? never : string | number | boolean | undefined;
};

declare const KEYWORD: unique symbol;
type Keyword = string & { [KEYWORD]: true };

/** Vouches that a string is one of the program's own words, such as the name of a route or of a kind of test. */
export const keyword = (word: string): Keyword => word as Keyword;

const outputs: ((line: string) => void)[] = [];

/** Sends every later line to `write`. Until this is called, logging does nothing. */
export function logTo(write: (line: string) => void): void {
  outputs.push(write);
}

/** Notes an event, as in `log('route', { join: 'hash', rows: 12 })`. */
export function log<const Fields extends object>(event: string, fields: Fields & Loggable<Fields>): void {
  if (outputs.length === 0) return;
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const line = [new Date().toISOString(), event, ...given.map(([name, value]) => `${name}=${value}`)].join(' ');
  for (const write of outputs) write(line);
}

/** A line of a stack, with the file's name and line as its group. Folders are left out, since they name the user. */
const FRAME = /^ {4}at (?:.*[/\\]([\w.-]+:\d+):\d+\)?|.*)$/;

/** Where an error was thrown. A stack starts with the message, which may quote cells that look like frames. */
function framesOf({ stack = '', message }: Error): string {
  const start = stack.indexOf(`: ${message}\n`);
  if (start < 0) return '';
  const frames = stack
    .slice(start + `: ${message}\n`.length)
    .split('\n')
    .map((line) => FRAME.exec(line));
  return frames.includes(null) ? '' : frames.flatMap((frame) => frame?.[1] ?? []).join('<');
}

const DUCKDB_KIND = /^(Binder|Catalog|Conversion|INTERNAL|Invalid Input|IO|Out of Range|Parser|Permission)(?= Error: )/;
const SYSTEM_CODE = /^[A-Z\d_-]{3,40}$/;

/** The system's or a driver's code for an error, such as ENOSPC, or else DuckDB's class of it, or JavaScript's. */
function kindOf(error: Error & { code?: unknown }): string {
  if (typeof error.code === 'string' && SYSTEM_CODE.test(error.code)) return error.code;
  return DUCKDB_KIND.exec(error.message)?.[0].replaceAll(' ', '') ?? error.constructor.name;
}

/** One unreadable source is the error of every test that needs it. */
const logged = new WeakSet<Error>();

/** Notes an error once, without its message. */
export function logError(code: Keyword, error: unknown): void {
  if (outputs.length === 0 || !(error instanceof Error) || logged.has(error)) return;
  logged.add(error);
  log('error', { code, kind: keyword(kindOf(error)), at: keyword(framesOf(error)) });
}
