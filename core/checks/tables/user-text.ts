import { TieoutError } from '../../base/errors.ts';
import { ident, type Sql, sql } from '../../base/sql.ts';
import { userExpression, userSelect, userSqlError } from '../../sources/user-sql.ts';
import type { PairContext } from '../test-kind.ts';
import { businessDate } from './dates.ts';

/** Stands for the run's day in a user's SQL. */
export const BIZDATE = `\${bizdate}`;

/** `'${bizdate}'`, then what is quoted or a comment and so left alone, then `${name}`. */
const PLACEHOLDER = /'\$\{bizdate\}'|'(?:[^']|'')*'|"[^"]*"|--[^\r\n]*|\$\{([^}]+)\}/g;

/** Fills in `${bizdate}`, `${column}`, and `${name}` or `${T1.name}` for any other column. */
function filled(text: string, { asOf }: PairContext, column?: Sql): string {
  const day = sql`${businessDate(asOf)}`.text;
  return text.replace(PLACEHOLDER, (token, name?: string) => {
    if (name === undefined) return token === `'${BIZDATE}'` ? day : token;
    if (name === 'bizdate') return `(date ${day})`;
    if (name === 'column' && column) return column.text;
    const [, table = '', own = name] = /^(T[12]\.)(.+)$/i.exec(name) ?? [];
    return table + ident(own).text;
  });
}

/** The DuckDB types of a query's columns, by name. It is only planned, so a mistake in it shows before any scan. */
export async function describeQuery(
  context: PairContext,
  query: Sql,
  place: string,
): Promise<{ name: string; type: string }[]> {
  const columns = await context.session.arrays<string>(sql`describe ${query}`).catch((error) => {
    throw userSqlError(error, place);
  });
  return columns.map(([name = '', type = '']) => ({ name, type }));
}

/** The names that only text columns have in some relations. A variable beside one of them is text too. */
async function textColumns(context: PairContext, text: string, relations: Sql[], place: string): Promise<string[]> {
  if (!text.includes('@')) return [];
  const columns = (await Promise.all(relations.map((rows) => describeQuery(context, sql`from ${rows}`, place)))).flat();
  const others = new Set(columns.flatMap(({ name, type }) => (type === 'VARCHAR' ? [] : name.toLowerCase())));
  return columns.map(({ name }) => name).filter((name) => !others.has(name.toLowerCase()));
}

/** A user's expression over `rows`, with its type. */
export async function userValue(
  context: PairContext,
  text: string,
  rows: Sql,
  place: string,
  column?: Sql,
): Promise<{ value: Sql; type: string }> {
  const texts = await textColumns(context, text, [rows], place);
  const value = await userExpression(
    context.session,
    filled(text, context, column),
    context.scope.variables,
    place,
    texts,
  );
  const [first, ...others] = await describeQuery(context, sql`select ${value} from ${rows}`, place);
  if (!first || others.length > 0) throw new TieoutError('definition', `${place}: write one expression`);
  return { value, type: first.type };
}

export async function userCondition(
  context: PairContext,
  text: string,
  rows: Sql,
  place: string,
  column?: Sql,
): Promise<Sql> {
  const { value, type } = await userValue(context, text, rows, place, column);
  if (type !== 'BOOLEAN')
    throw new TieoutError('definition', `${place}: it must be true or false for a row, and is ${type}.`);
  await describeQuery(context, sql`select 1 from ${rows} where ${value}`, place);
  return value;
}

export async function userQuery(
  context: PairContext,
  text: string,
  place: string,
  tables: Record<string, Sql>,
): Promise<Sql> {
  const texts = await textColumns(context, text, Object.values(tables), place);
  return userSelect(context.session, filled(text, context), context.scope.variables, place, tables, texts);
}
