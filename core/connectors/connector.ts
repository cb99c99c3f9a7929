// What a connector gives: its SQL dialect, and a way to connect and read cells as exact text.
import { TieoutError } from '../base/errors.ts';
import type { LexerRules } from '../base/sql-lexer.ts';
import type { LoginGate } from '../databases/login/login-gate.ts';
import type { Connection } from '../project/connection.ts';
import type { SourceColumn } from '../sources/source.ts';

/** A value as exact text, spelled as `SourceColumn.storage` describes. */
export type Cell = string | null;

/** All that is needed to log in. It holds a secret, so it never leaves this folder and `databases`. */
export interface Login {
  /** The connection's name in the project. */
  name: string;
  connection: Connection;
  /** The contents of the connection's CA file. */
  ca?: string;
  /** Throws a `password` error if there is none. Called only when the server needs one. */
  password(): Promise<string>;
  /** Removes the password from a message. */
  redact(message: string): string;
  fromEnvironment: boolean;
  gate: LoginGate;
}

/** A server has refused the user or the password. */
export class LoginRefused extends Error {}

/** The error for a setting of the connection `name` that cannot be used. `fault` goes on from its name. */
export function badSetting(name: string, setting: keyof Connection, fault: string): TieoutError {
  return new TieoutError('definition', `The connection ${name} ${fault}`, { setting, connection: name });
}

export interface ServerColumn extends Pick<SourceColumn, 'name' | 'type' | 'padded'> {
  declared: string;
  /** A timestamp that is an instant. */
  zoned?: boolean;
  /** The column cannot be read exactly; this says what to do instead. Only a read of this column fails. */
  refusal?: string;
  /** It is refused because the user lacks the right to it, not for its type. */
  withheld?: boolean;
  /** `select *` leaves it out. */
  invisible?: boolean;
  /** Server SQL that turns the column into what the driver reads exactly. */
  convert?(column: string): string;
  /** Without `convert`, the connector still reads the column exactly or fails. */
  convertIsOptional?: boolean;
}

export interface TableName {
  catalog?: string;
  schema?: string;
  table: string;
}

/** One dedicated, read-only connection. */
export interface DbConnection {
  /** The columns of a SELECT, without running it. */
  describe(select: string): Promise<ServerColumn[]>;
  /** Batches of rows. It ends only after the server has said that the result is whole; otherwise it throws. */
  rows(select: string): AsyncIterable<Cell[][]>;
  /** Like `rows`, but already in the staging format, where the server can write that. `count` confirms the end. */
  copy?(select: string): Promise<{ chunks: AsyncIterable<Buffer>; count(): Promise<number> }>;
  /** Whether row security applies to a SELECT. Ask it last: the connection may be of no use afterwards. */
  hasRowSecurity?(select: string): Promise<boolean>;
  /** Stops whatever runs on the server, and disconnects. It never throws. */
  close(): Promise<void>;
  /** Why rows that change during a read may be missed, if they may. */
  caveat?: string;
}

/** SQL for the server's catalogue. Each gives the columns that its comment names. */
interface CatalogueSql {
  /**
   * Schema, name, and `table` or `view`. Where the server lists those, then `true` for one that the user may not read,
   * and `true` for a partition whose rows a table of the same schema holds.
   */
  tables(catalog?: string): string;
  /** For a user who may read only some of a table's columns: the name of each other one, and a SELECT to describe. */
  withheld?(table: TableName): string;
  /** The names of the columns that `select *` leaves out, though they hold data. */
  invisible?(table: TableName): string;
  /** The names of the primary key's columns. */
  primaryKey?(table: TableName): string;
  /** For each column: its name, `NO` if it may not be null, and its default. */
  properties?(table: TableName): string;
  /** The number of rows, from statistics. */
  estimate?(table: TableName): string;
  /** The names of the catalogues. */
  catalogs?: string;
}

/** A value that drivers are known to bend, as SQL and as the text that must arrive. */
export interface KnownValue {
  what: string;
  sql: string;
  text: Cell;
}

/** What a server needs in order to do the bulk of a comparison itself. */
export interface Pushdown {
  /** Statements to run first. */
  prelude: string[];
  /** All the statements of one connection see the same data. */
  holdsSnapshot: boolean;
  /** What ends a subquery so that only its own columns go on to the next step. */
  fence: string;
  /** A column, already converted, as the text that a plain read of it gives. It compares byte by byte. */
  text(value: string, column: ServerColumn): string;
  /** A fixed-length text without its padding. */
  unpadded(value: string): string;
  /** A number as something that compares with the other side's, if it does not as it is. */
  comparableNumber?(value: string, column: ServerColumn): string;
  /** A number as something that equals another only if their values are equal, where their types differ. */
  mixedNumber(value: string): string;
  /** A number in a type whose sum is exact, or fails. */
  summable(value: string, column: ServerColumn): string;
}

/** A column of a table that a monitor measures. */
export interface MonitoredColumn extends SourceColumn {
  /** The column in the engine's SQL. */
  sql: string;
}

/** The little that monitors ask of an engine which is not standard SQL. */
export interface MonitorSql {
  countRows: string;
  /** A date or a timestamp as seconds since 1970. */
  seconds(column: string): string;
  /** A whole number made from every cell of a row. Its sum changes when any row does, whatever their order. */
  rowHash(columns: readonly MonitoredColumn[]): string;
  /** Widens a number, so that its sum does not overflow nor its average round. */
  widened?(column: MonitoredColumn): string;
}

/** What a condition that is built in a form asks of an engine. */
export interface ConditionSql {
  /** A value from its ISO text, or from `true` or `false`. An instant's text is in UTC. */
  typedLiteral(type: 'date' | 'time' | 'timestamp' | 'instant' | 'boolean', text: string): string;
  /** A column as text, as near as may be to how Tieout shows it. */
  text(value: string, column: ServerColumn): string;
  /** A column in a type that compares with a literal, where its own does not. */
  comparable?(value: string, column: ServerColumn): string;
  /** The characters that LIKE does not take as they are, if not just `%` and `_`. */
  wildcards?: string;
}

/** {@link ConditionSql.typedLiteral} in standard SQL. */
export const standardLiteral: ConditionSql['typedLiteral'] = (type, text) => {
  if (type === 'boolean') return text;
  return type === 'instant' ? `timestamp ${singleQuoted(`${text} +00:00`)}` : `${type} ${singleQuoted(text)}`;
};

export interface Dialect {
  lexerRules: LexerRules;
  quote(name: string): string;
  literal(text: string): string;
  limit(select: string, rows: number): string;
  /** What follows a SELECT that has no table. */
  noTable?: string;
  /**
   * Makes a user's query fit between brackets after `from`, where the server does not take every query there.
   * `before` and `after` go round the whole statement.
   */
  nest?(query: string): { before: string; inner: string; after: string };
  /** A subquery's columns can be renamed with a list after its alias. */
  aliasLists: boolean;
  /** A query with such a list of names, as the subquery `q`, where that is written in another way. */
  renamed?(query: string, names: string): string;
  /** Nesting a query may fail, so one with no filter can also be sent as it was typed. */
  prefersUnchanged?: boolean;
  /** Words that show that a statement does more than read, where the server has no read-only transaction. */
  writingWords?: RegExp;
  /** The server stores an empty text as null. */
  emptyIsNull?: boolean;
  catalogue: CatalogueSql;
  monitors: MonitorSql;
  conditions: ConditionSql;
  knownValues: KnownValue[];
  pushdown?: Pushdown;
  /** The server may pick out the rows that might break a simple rule. Set it once `conditions-suite.ts` has passed there. */
  findsSuspects?: boolean;
}

export interface Connector extends Dialect {
  connect(login: Login): Promise<DbConnection>;
  /** What to check, for an error of this driver's own. */
  advice(error: Error & { code?: string }): string | undefined;
  /** For an error that passes by itself, the milliseconds to wait before one more try on a new connection. */
  retryDelay?(error: Error): number | undefined;
  /** What else may be wrong when the server refuses a login. */
  loginAdvice?: string;
}

export const CONNECT_TIMEOUT_MS = 15_000;
export const BATCH_ROWS = 2_000;

export function doubleQuoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function qualified(quote: Dialect['quote'], { catalog, schema, table }: TableName): string {
  return [catalog, schema, table].flatMap((part) => (part ? [quote(part)] : [])).join('.');
}

/** The whole result of a small query. */
export async function allRows(db: DbConnection, select: string): Promise<Cell[][]> {
  return (await Array.fromAsync(db.rows(select))).flat();
}
