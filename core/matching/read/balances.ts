// Finds what a side says of its balances: a running balance, and rows that state the opening or the closing one.
import { Decimal } from '../../base/decimal.ts';
import { sql } from '../../base/sql.ts';
import type { MatchRoles } from '../../evidence/match-layout.ts';
import { cell, derivedSource } from '../../sources/source.ts';
import { amountText, sumOf, unitsOf } from '../amounts.ts';
import { formatsOf, keepRows, type LoadedSide } from './load.ts';
import { type ParsedRows, parseRows, rescale } from './parse-rows.ts';
import { BALANCE_NAME } from './propose-columns.ts';
import { followBalance } from './running-balance.ts';

export const ENDS = ['opening', 'closing'] as const;

export type End = (typeof ENDS)[number];

/** Plain decimals, with the sign of the side's own amounts. */
export interface FoundBalances {
  /** From rows of their own, which are no transactions. */
  stated: Partial<Record<End, string>>;
  /** The day of the row that states the closing balance, since 1970. */
  closingDay?: number;
  running?: Record<End, string> & { column: string; breaks: number };
  /** A column that is named as a balance, and mostly does not follow from the amounts. */
  strayColumn?: string;
}

/** A whole cell, but for a date after it. */
const label = (words: string): RegExp =>
  new RegExp(`(^|\\t)(${words})( as (at|of)| at| on)?[^\\p{L}\\t]*(\\t|$)`, 'iu');

const LABELS: Record<End, RegExp> = {
  opening: label(
    '(opening|beginning|starting|previous) balance|(balance )?brought forward|balance (forward|b/[fd])|' +
      'anfangs(saldo|bestand)|saldovortrag|solde initial|saldo (inicial|iniziale)|beginsaldo',
  ),
  closing: label(
    '(closing|ending) balance|(balance )?carried forward|balance c/[fd]|' +
      'end(saldo|bestand)|schlusssaldo|solde final|saldo finale?|eindsaldo',
  ),
};

/** A column's cells in the unit of `rows`, which gains places if it must. */
async function readColumn(side: LoadedSide, index: number, rows: ParsedRows): Promise<(bigint | null)[]> {
  const format = await formatsOf(side, [{ index, type: 'number' }]);
  const column = await parseRows(side, { amount: [index], text: [] }, format);
  // A sheet adds its running balance up in floats, which leaves digits far behind the point.
  if (side.source.sourceFormat.spreadsheet && column.scale > rows.scale) {
    const rounded = (units: bigint): string => Decimal(amountText(units, column.scale)).toFixed(rows.scale);
    return column.amounts.map((units) => units && unitsOf(rounded(units), rows.scale));
  }
  rescale(rows, column.scale);
  rescale(column, rows.scale);
  return column.amounts;
}

/** The first column that is named as a balance and has figures, with how many of its cells have one. */
async function balanceColumn(
  { session, table, source }: LoadedSide,
  roles: MatchRoles,
): Promise<{ index: number; name: string; figures: number } | undefined> {
  for (const [index, { name }] of source.columns.entries()) {
    if (!BALANCE_NAME.test(name) || [...roles.amount, roles.date].includes(index)) continue;
    const figures = await session.count(sql`(from ${table} where regexp_matches(${cell(index)}, '\\d'))`);
    if (figures > 0) return { index, name, figures };
  }
  return undefined;
}

/** A cash book enters its closing balance on the other side, so that its debits and credits come out even. */
function amountStated(end: End, id: number, { amounts, texts, ownRows }: ParsedRows, roles: MatchRoles): bigint {
  const isCashBook = roles.amount.length === 2 || /c\/d/i.test(texts[id]!);
  const evensOut = end === 'closing' && isCashBook && sumOf(amounts.slice(0, ownRows)) === 0n;
  return evensOut ? -amounts[id]! : amounts[id]!;
}

/** The one row that is labelled so, or else a first or last row that has a balance and nothing else. */
function balanceRow(
  end: End,
  { amounts, days, texts, ownRows }: ParsedRows,
  balances: (bigint | null)[],
): number | undefined {
  const labelled: number[] = [];
  for (let id = 0; id < ownRows; id++) if (LABELS[end].test(texts[id]!)) labelled.push(id);
  if (labelled.length > 0)
    return labelled.length === 1 && (balances[labelled[0]!] ?? amounts[labelled[0]!]) !== null
      ? labelled[0]
      : undefined;
  const id = end === 'opening' ? 0 : ownRows - 1;
  const isBare = amounts[id] === null && days[id] === null && typeof balances[id] === 'bigint';
  const isLabelledOtherwise = ENDS.some((other) => LABELS[other].test(texts[id] ?? ''));
  return isBare && !isLabelledOtherwise && (end === 'opening' || id > 0) ? id : undefined;
}

/** `ids` are the rows that state a balance. */
export async function findBalances(
  side: LoadedSide,
  roles: MatchRoles,
  rows: ParsedRows,
): Promise<{ found: FoundBalances; ids: number[] }> {
  const column = await balanceColumn(side, roles);
  const balances = column ? await readColumn(side, column.index, rows) : [];
  const idOf = { opening: balanceRow('opening', rows, balances), closing: balanceRow('closing', rows, balances) };
  const ids = ENDS.flatMap((end) => idOf[end] ?? []);
  const steps = balances.flatMap((balance, id) =>
    ids.includes(id) ? [] : { amount: rows.amounts[id] ?? 0n, balance },
  );
  const followed = followBalance(steps);
  const money = (units: bigint): string => amountText(units, rows.scale);

  const found: FoundBalances = { stated: {} };
  for (const end of ENDS) {
    const id = idOf[end];
    if (id === undefined) continue;
    const balance = balances[id] ?? null;
    found.stated[end] = money(balance === null ? amountStated(end, id, rows, roles) : balance * (followed?.sign ?? 1n));
  }
  if (idOf.closing !== undefined) found.closingDay = rows.days[idOf.closing] ?? undefined;
  if (column && followed) {
    // A figure such as `285.00 OD` cannot be read, and so cannot be said to follow.
    const unread = Math.max(column.figures - balances.filter((balance) => balance !== null).length, 0);
    const { opening, closing, breaks } = followed;
    found.running = { column: column.name, opening: money(opening), closing: money(closing), breaks: breaks + unread };
  } else found.strayColumn = column?.name;
  return { found, ids };
}

export async function withoutRows(side: LoadedSide, ids: number[]): Promise<LoadedSide> {
  const select = sql`select * exclude (id) from ${side.table} where not list_contains(${ids}, id) order by id`;
  const table = await keepRows(side.session, select);
  return {
    ...side,
    table,
    count: side.count - ids.length,
    source: derivedSource(side.source, side.source.columns, table),
  };
}
