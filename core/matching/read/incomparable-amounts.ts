// Refuses amounts that are equal as numbers but not as money: those in several currencies, and those that lack their sign.
import { TieoutError } from '../../base/errors.ts';
import { type Both, bothAsync, SIDES } from '../../base/sides.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import { listed } from '../../base/words.ts';
import type { MatchRoles } from '../../evidence/match-layout.ts';
import { cell } from '../../sources/source.ts';
import { areOneCurrency, CURRENCY_NAME, currenciesOfAmounts, currencyCodesIn } from '../../table/currencies.ts';
import type { LoadedSide } from './load.ts';
import type { ParsedRows } from './parse-rows.ts';

const DEBITS = ['d', 'dr', 'db', 'dbit', 'debit', 'débit', 's', 'soll', 'af', 'out'];
const CREDITS = ['c', 'cr', 'crdt', 'credit', 'crédit', 'h', 'haben', 'bij', 'in'];
const FIRST_ROWS = 100;

async function signsInAmounts({ session, table }: LoadedSide, { amount }: MatchRoles): Promise<string[]> {
  const signs: string[] = [];
  for (const index of amount) signs.push(...(await currenciesOfAmounts(session, cell(index), table)));
  return signs;
}

async function codesInColumn({ session, source, table }: LoadedSide): Promise<string[]> {
  const index = source.columns.findIndex(({ name }) => CURRENCY_NAME.test(name));
  return index < 0 ? [] : currencyCodesIn(session, cell(index), table);
}

/** `$100` is not `€100`, and no pass may take it for that. */
export async function refuseSeveralCurrencies(sides: Both<LoadedSide>, roles: Both<MatchRoles>): Promise<void> {
  const found = await bothAsync(async (side) => ({
    signs: await signsInAmounts(sides[side], roles[side]),
    codes: await codesInColumn(sides[side]),
  }));
  const signs = SIDES.flatMap((side) => found[side].signs);
  const codes = SIDES.flatMap((side) => found[side].codes);
  const all = [...new Set([...signs, ...codes])].sort();
  if (areOneCurrency(all)) return;
  const ifConverted = codes.length > 0 ? ' If they are all converted, compute the currency column as that one.' : '';
  throw new TieoutError(
    'definition',
    `The amounts are in ${listed(all)}. Filter the rows to match one currency at a time.${ifConverted}`,
  );
}

/** If a column of its own says which rows are debits, a payment would be matched with a receipt of its size. */
export async function refuseUnsignedAmounts(side: LoadedSide, roles: MatchRoles, rows: ParsedRows): Promise<void> {
  const hasSigns = rows.amounts.some((amount, id) => id < rows.ownRows && amount !== null && amount < 0n);
  if (hasSigns || roles.amount.length > 1) return;
  const { session, source, table } = side;
  const isAmong = (index: number, marks: string[]): Sql => sql`list_contains(${marks}, lower(trim(${cell(index)})))`;
  const areAllMarks = (index: number): Sql => sql`bool_and(${isAmong(index, [...DEBITS, ...CREDITS, ''])})`;
  // The first rows rule out nearly every column.
  const [inFirstRows = []] = await session.arrays<boolean | null>(
    sql`select ${list(source.columns.map((_, index) => areAllMarks(index)))} from (from ${table} limit ${FIRST_ROWS})`,
  );
  if (inFirstRows.every((areMarks) => areMarks === false)) return;
  const debitMarks = inFirstRows.map((areMarks, index) =>
    areMarks === false
      ? sql`null`
      : sql`case when ${areAllMarks(index)} and bool_or(${isAmong(index, CREDITS)})
          then min(${cell(index)}) filter (${isAmong(index, DEBITS)}) end`,
  );
  const [found = []] = await session.arrays(sql`select ${list(debitMarks)} from ${table}`);
  const index = found.findIndex(Boolean);
  if (index < 0) return;
  const [amount, direction] = [roles.amount[0]!, index].map((at) => source.columns[at]!.name);
  throw new TieoutError(
    'definition',
    `${source.label}: ${amount} has no signs, and ${direction} says which way each row goes. ` +
      `Compute ${amount} as if("${direction}" = '${found[index]}', "${amount}", -"${amount}") for this dataset.`,
  );
}
