// The breakdown: for each value of one column, its mismatches and what they do to each amount.
import { Decimal } from '../../base/decimal.ts';
import { TieoutError } from '../../base/errors.ts';
import { SIDES, type Side } from '../../base/sides.ts';
import { any, cases, type Sql, sql } from '../../base/sql.ts';
import { listed } from '../../base/words.ts';
import { differenceColumn, type EvidenceLayout, statusColumn } from '../../evidence/layout.ts';
import {
  allColumns,
  countRecords,
  eitherValue,
  IS_MISMATCH,
  IS_ONE_SIDED,
  type PlacedColumn,
} from '../../evidence/records.ts';
import { numericColumns } from '../../evidence/side-totals.ts';
import { addendOf } from '../../evidence/totals.ts';
import { findNamed } from '../../mapping/map-columns.ts';
import { commonFormsFirst } from '../../values/forms.ts';
import { looksLikeNumber } from '../../values/numbers.ts';
import { addUpPlain, plainNumbers, type Total } from '../../values/sum.ts';
import { codeColumns } from '../browse/code-columns.ts';
import { currencyColumn, mixedCurrencies } from '../browse/mixed-currencies.ts';
import { columnAt } from '../browse/selection.ts';
import { bridgeColumns } from '../explain/bridge.ts';
import type { OpenResult } from '../open-result.ts';
import { groupCell, groupsBy } from './groups.ts';

/** Exact decimals: the sum of compared minus master, and the sum of those differences without their signs. */
export interface Movement {
  net: string;
  absolute: string;
}

export interface BreakdownGroup {
  /** As the master writes it. Null for the records in which it is blank. */
  value: string | null;
  records: number;
  /** By the name of each amount. */
  columns: Record<string, Movement>;
}

export interface Breakdown {
  by: string;
  amounts: string[];
  /** The most mismatches first. */
  groups: BreakdownGroup[];
  /** The groups beyond those that were asked for, as one. */
  others?: Omit<BreakdownGroup, 'value'> & { values: number };
  /** Present if the amounts are in several, and the groups are not by currency. */
  currencies?: string[];
}

/** The column that a breakdown's `by` names. */
export function breakdownColumn(layout: EvidenceLayout, by: string): PlacedColumn | undefined {
  return findNamed(allColumns(layout), by);
}

export function noSuchBreakdown({ columns }: EvidenceLayout, by: string): TieoutError {
  const names = listed(
    columns.map(({ name }) => name),
    12,
  );
  const fault = `There is no breakdown by ${by}, which is neither compared nor shown. The columns are ${names}.`;
  return new TieoutError('definition', fault, { setting: 'by', column: by });
}

async function amountColumns(open: OpenResult): Promise<PlacedColumn[]> {
  let amounts = (await bridgeColumns(open))?.amounts;
  if (!amounts) {
    const numeric = (await numericColumns(open.session, open.evidence)).map(({ index }) => index);
    const codes = await codeColumns(open, numeric);
    amounts = numeric.filter((index) => !codes.includes(index));
  }
  return amounts.map((index) => columnAt(open.evidence, index));
}

/** Sums are kept apart by group, by column and by side. The master's count against the compared side's. */
function sumName({ index }: PlacedColumn, side: Side): Sql {
  return sql`concat(place, ${` ${index} ${side}`})`;
}

/** With the negative numbers apart from the others, the sums also give the total without signs. */
function addUpBySign({ session }: OpenResult, numbers: Sql): Promise<Map<string, Total>> {
  return addUpPlain(
    session,
    sql`(select name || case when prefix(n, '-') then ' -' else ' +' end as name, n from ${numbers})`,
  );
}

/** The differences that the comparison worked out. */
function sumDifferences(open: OpenResult, records: Sql, amounts: PlacedColumn[]): Promise<Map<string, Total>>[] {
  return amounts
    .filter(({ judged }) => judged)
    .map((column) => {
      const difference = differenceColumn(column.index);
      const text = eitherValue(column);
      // A date among the numbers has a difference too, in seconds.
      const mayBeDate = column.sides.master?.reading.type === 'auto';
      const isNumber = mayBeDate
        ? cases([[sql`try_cast(${text} as double) is null`, sql`${text} = '' or ${looksLikeNumber(text)}`]], true)
        : sql`true`;
      const numbers = sql`(select ${sumName(column, 'compared')} as name, ${difference} as n
        from ${records} where ${cases([[sql`${difference} is not null`, isNumber]], false)})`;
      return addUpBySign(open, numbers);
    });
}

/** The cells that nothing was subtracted from: those of one-sided rows, and a number against a blank or a word. */
async function sumWholeValues(open: OpenResult, records: Sql, amounts: PlacedColumn[]): Promise<Map<string, Total>> {
  const countsWhole = ({ judged, index }: PlacedColumn): Sql =>
    judged
      ? sql`(${IS_ONE_SIDED} or ${statusColumn(index)} is not null and ${differenceColumn(index)} is null)`
      : IS_ONE_SIDED;
  const isWanted = any(amounts.map(countsWhole));
  if ((await open.session.count(sql`(from ${open.evidence.records} where ${isWanted} limit 1)`)) === 0)
    return new Map();
  return commonFormsFirst((forms) => {
    const addends = amounts.flatMap((column) =>
      SIDES.map((side) => addendOf(column, side, cases([[countsWhole(column), sumName(column, side)]]))),
    );
    return addUpBySign(open, plainNumbers(sql`(from ${records} where ${isWanted})`, addends, forms));
  });
}

const NO_MOVEMENT: Movement = { net: '0', absolute: '0' };

/** By a group's place and a column's position, with a space between. */
async function movements(open: OpenResult, records: Sql, amounts: PlacedColumn[]): Promise<Map<string, Movement>> {
  const parts = await Promise.all([...sumDifferences(open, records, amounts), sumWholeValues(open, records, amounts)]);
  const found = new Map<string, Movement>();
  for (const [name, { sum }] of parts.flatMap((part) => [...part])) {
    const [place, column, side] = name.split(' ');
    const { net, absolute } = found.get(`${place} ${column}`) ?? NO_MOVEMENT;
    const change = side === 'master' ? Decimal(sum).neg() : Decimal(sum);
    found.set(`${place} ${column}`, {
      net: change.plus(net).toFixed(),
      absolute: change.abs().plus(absolute).toFixed(),
    });
  }
  return found;
}

/** Breaks the mismatches down by a column, into at most `most` groups and the others. */
export async function breakDown(open: OpenResult, column: PlacedColumn, most?: number): Promise<Breakdown> {
  const { session, evidence } = open;
  const [table, allAmounts] = await Promise.all([groupsBy(open, column), amountColumns(open)]);
  const amounts = allAmounts.filter(({ index }) => index !== column.index);
  const beyond = (most ?? countRecords(evidence.layout)) + 1;
  const { fromMaster, text } = groupCell(column);
  const records = sql`(select r.*, least(g.place, ${beyond}) as place from ${evidence.records} r
    join ${table} g on from_master = ${fromMaster} and spelling = ${text} where ${IS_MISMATCH})`;
  const [moved, counts] = await Promise.all([
    movements(open, records, amounts),
    session.rows<{ place: number; label: string | null; records: number; groups: number }>(sql`
      select least(place, ${beyond})::integer as place, min(label) as label, sum(records)::integer as records,
        count(*)::integer as groups
      from (select distinct place, label, records from ${table}) group by 1 order by 1`),
  ]);
  const columnsAt = (place: number): BreakdownGroup['columns'] =>
    Object.fromEntries(amounts.map(({ name, index }) => [name, moved.get(`${place} ${index}`) ?? NO_MOVEMENT]));
  const rest = counts.find(({ place }) => place === beyond);
  const movedAmounts = amounts.filter(({ index }) => counts.some(({ place }) => moved.has(`${place} ${index}`)));
  const mismatches = { ...evidence, records: sql`(from ${evidence.records} where ${IS_MISMATCH})` };
  const isByCurrency = currencyColumn(evidence)?.index === column.index;
  return {
    by: column.name,
    amounts: amounts.map(({ name }) => name),
    groups: counts
      .filter((count) => count !== rest)
      .map(({ place, label, records }) => ({ value: label, records, columns: columnsAt(place) })),
    others: rest && { values: rest.groups, records: rest.records, columns: columnsAt(beyond) },
    currencies: isByCurrency ? undefined : await mixedCurrencies(session, mismatches, movedAmounts),
  };
}
