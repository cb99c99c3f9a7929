// Parses a loaded side's amounts and dates by the table model, and brings them over for the engine with its texts.

import { list, type Sql, sql } from '../../base/sql.ts';
import { placesOf } from '../../base/words.ts';
import type { MatchRoles } from '../../evidence/match-layout.ts';
import { cell } from '../../sources/source.ts';
import { KIND } from '../../values/canonical.ts';
import { commonFormsFirst, type Forms } from '../../values/forms.ts';
import { unitsOf } from '../amounts.ts';
import type { SideRows } from '../rows.ts';
import {
  bareCell,
  cellValue,
  dayOf,
  hasPlainEnds,
  keepRows,
  type LoadedSide,
  type ParsedColumn,
  ROWS_AT_ONCE,
} from './load.ts';

/** Rows cross from DuckDB as long strings, which is many times quicker than cell by cell. */
const FIELD_BREAK = '\x1f';
/** Money keeps its cents even where all of it is round. */
const LEAST_SCALE = 2;

/** A side's rows by their `id` in `table`. Those from `ownRows` on were carried in. */
export interface ParsedRows extends SideRows {
  amounts: (bigint | null)[];
  scale: number;
  ownRows: number;
  /** The side's loaded rows and those carried in, with `carried_from` and the `text` that the engine sees. */
  table: Sql;
}

/** A row's text columns with a tab between them. */
function joinedText({ text }: MatchRoles): Sql {
  const oneLine = (index: number): Sql => {
    const spaced = [...`\t\r\n${FIELD_BREAK}`].reduce((line, mark) => sql`replace(${line}, ${mark}, ' ')`, cell(index));
    return sql`if(${hasPlainEnds(cell(index))}, ${spaced}, coalesce(trim(${spaced}), ''))`;
  };
  if (text.length === 1) return oneLine(text[0]!);
  return text.length > 0 ? sql`rtrim(concat_ws(chr(9), ${list(text.map(oneLine))}), chr(9))` : sql`''`;
}

/** The side's rows and then any that are carried in, whose `amount` and `date` are known already. */
async function withCarried({ session, table, count }: LoadedSide, roles: MatchRoles, carried?: Sql): Promise<Sql> {
  const own = sql`select *, ${joinedText(roles)} as text, null::varchar as carried_from, null::varchar as amount,
    null::date as date from ${table}`;
  if (!carried) return sql`(${own})`;
  const earlier = await keepRows(session, sql`from ${carried}`);
  return sql`(${own} union all by name select * replace (id + ${count} as id) from ${earlier})`;
}

/** A canonical value as a plain decimal; nothing for a blank; and `?` for anything else. */
function plainAmount(value: Sql): Sql {
  return sql`case when starts_with(${value}, ${KIND.number}) then substr(${value}, 2)
    when ${value} <> ${KIND.text} then '?' else '' end`;
}

/** Rows share few dates, so each different cell is parsed once. */
function selectDays(date: ParsedColumn, rows: Sql, forms: Forms): Sql {
  const written = sql`select distinct ${cell(date.index)} from ${rows}`;
  const bare = sql`select ${cell(date.index)} as written, ${bareCell(date)} as bare from (${written})`;
  const moments = sql`select written, ${cellValue(sql`bare`, date, forms)} as moment from (${bare})`;
  return sql`select written, ${dayOf(sql`moment`, date.format)} as own_day from (${moments})`;
}

/** One text of all rows' fields, with a break after each. */
function selectFields(side: LoadedSide, roles: MatchRoles, parsed: ParsedColumn[], rows: Sql, forms: Forms): Sql {
  const [debit, credit] = parsed.slice(0, roles.amount.length);
  const date = parsed[roles.amount.length];
  const cells = list(side.source.columns.map((_, index) => cell(index)));
  const dated = date
    ? sql`${rows} left join (${selectDays(date, rows, forms)}) on written = ${cell(date.index)}`
    : rows;
  const day = date ? sql`if(is_carried, date - date '1970-01-01', own_day)` : sql`0`;
  const bare = sql`
    select id, carried_from is not null as is_carried, amount as carried_amount, ${day} as day, text,
      (hash(${cells}, carried_from) >> 16) as digest,
      ${debit ? bareCell(debit) : null} as bare_debit, ${credit ? bareCell(credit) : null} as bare_credit
    from ${dated}`;
  const value = (text: Sql, column?: ParsedColumn): Sql =>
    column ? cellValue(text, column, forms) : sql`null::varchar`;
  const values = sql`select *, ${value(sql`bare_debit`, debit)} as debit, ${value(sql`bare_credit`, credit)} as credit
    from (${bare})`;
  const fields = sql`id, if(is_carried, coalesce(carried_amount, ''), ${plainAmount(sql`debit`)}),
    if(is_carried, '', ${plainAmount(sql`credit`)}), coalesce(day::varchar, ''), digest,
    if(is_carried, replace(text, ${FIELD_BREAK}, ' '), text)`;
  return sql`select string_agg(concat_ws(${FIELD_BREAK}, ${fields}, ''), '') as joined from (${values})`;
}

/** Gives the amounts more decimal places. */
export function rescale(rows: ParsedRows, scale: number): void {
  if (scale <= rows.scale) return;
  const factor = 10n ** BigInt(scale - rows.scale);
  for (const [at, amount] of rows.amounts.entries()) if (amount) rows.amounts[at] = amount * factor;
  rows.scale = scale;
}

/** A blank is 0 beside a debit or a credit. Two blanks, or anything that is no number, are no amount. */
function readAmount(rows: ParsedRows, debit: string, credit: string): bigint | null {
  if (debit === '?' || credit === '?' || (debit === '' && credit === '')) return null;
  rescale(rows, Math.max(placesOf(debit), placesOf(credit)));
  return credit === '' ? unitsOf(debit, rows.scale) : unitsOf(debit, rows.scale) - unitsOf(credit, rows.scale);
}

/** `parsed` are the amount's columns and then the date's. `carried` is described by `ReadRequest`. */
export async function parseRows(
  side: LoadedSide,
  roles: MatchRoles,
  parsed: ParsedColumn[],
  carried?: Sql,
): Promise<ParsedRows> {
  const { session } = side;
  const table = await withCarried(side, roles, carried);
  const count = carried ? await session.count(table) : side.count;
  const days = new Array<number | null>(count).fill(null);
  const texts = new Array<string>(count).fill('');
  const digests = new Float64Array(count);
  const amounts = new Array<bigint | null>(count).fill(null);
  const rows: ParsedRows = { amounts, days, texts, digests, scale: LEAST_SCALE, ownRows: side.count, table };
  const take = (joined: string): void => {
    // Splitting it all at once would keep every field alive until the last was read.
    let at = 0;
    const next = (): string => {
      const end = joined.indexOf(FIELD_BREAK, at);
      const field = joined.slice(at, end);
      at = end + 1;
      return field;
    };
    while (at < joined.length) {
      const id = Number(next());
      amounts[id] = readAmount(rows, next(), next());
      const day = next();
      days[id] = day ? Number(day) : null;
      digests[id] = Number(next());
      texts[id] = next();
    }
  };
  await commonFormsFirst(async (forms) => {
    for (let from = 0; from < count; from += ROWS_AT_ONCE) {
      const part = sql`(from ${table} where id >= ${from} and id < ${from + ROWS_AT_ONCE})`;
      const { joined } = await session.one<{ joined: string }>(selectFields(side, roles, parsed, part, forms));
      session.report({ stage: `Parsing ${side.source.label}`, fraction: from / count });
      take(joined);
    }
  });
  return rows;
}
