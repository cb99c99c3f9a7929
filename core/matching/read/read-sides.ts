// Reads both sides of a match: the rows for the engine, and a table of their own cells for the evidence.
import { isDeepStrictEqual } from 'node:util';
import { lazy } from '../../base/lazy.ts';
import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync, SIDES, type Side } from '../../base/sides.ts';
import type { Sql } from '../../base/sql.ts';
import type { MatchLayout, MatchRoles } from '../../evidence/match-layout.ts';
import type { Source } from '../../sources/source.ts';
import { askToChoose } from '../../table/infer-formats.ts';
import { type FoundBalances, findBalances, withoutRows } from './balances.ts';
import { refuseSeveralCurrencies, refuseUnsignedAmounts } from './incomparable-amounts.ts';
import { formatsOf, type LoadedSide, loadSide, type ParsedColumn, ROWS_AT_ONCE } from './load.ts';
import { type ColumnChoices, namedRoles } from './named-columns.ts';
import { type ParsedRows, parseRows, rescale } from './parse-rows.ts';
import { proposeRoles } from './propose-columns.ts';

export interface ReadRequest extends ColumnChoices {
  oppositeSign?: boolean;
  /**
   * Rows from earlier periods. Each relation has `amount`, `date`, `text` and `carried_from` as a match's evidence has
   * them, and may have `source_row`, `source_file` and any of the side's cells as `c{i}`.
   */
  carried?: Partial<Both<Sql>>;
}

export interface ReadSide extends LoadedSide {
  rows: ParsedRows;
  /** The formats of its amount and date columns. */
  parsed: ParsedColumn[];
  balances: FoundBalances;
}

export interface ReadSides extends MatchLayout {
  sides: Both<ReadSide>;
  named: Both<Partial<MatchRoles>>;
  hasDates: boolean;
}

function typesOf({ amount, date }: MatchRoles): { index: number; type: 'number' | 'date' }[] {
  const dates = date === undefined ? [] : [{ index: date, type: 'date' as const }];
  return [...amount.map((index) => ({ index, type: 'number' as const })), ...dates];
}

async function knownFormats(side: LoadedSide, roles: MatchRoles): Promise<ParsedColumn[]> {
  const parsed = await formatsOf(side, typesOf(roles));
  const ambiguity = parsed.find((column) => column.ambiguity)?.ambiguity;
  if (ambiguity) throw await askToChoose(side.session, side.source, ambiguity);
  return parsed;
}

/** The formats in the sample, if it leaves no doubt. A large side has no guess, since a wrong one would cost much. */
function guessFormats(
  { count }: LoadedSide,
  roles: MatchRoles,
  sampled: ParsedColumn[] = [],
): ParsedColumn[] | undefined {
  const wanted = typesOf(roles);
  const guessed = wanted.flatMap(({ index, type }) => {
    const column = sampled[index];
    return column?.format.type === type && !column.ambiguity ? [column] : [];
  });
  return count <= ROWS_AT_ONCE && guessed.length === wanted.length ? guessed : undefined;
}

/** Whether more of the compared side's amounts are among the master's once they are negated. */
function hasOppositeSign(rows: Both<ParsedRows>): boolean {
  if (!SIDES.some((side) => rows[side].amounts.some((amount) => amount !== null && amount < 0n))) return false;
  const sizes = both((side) => {
    // The compared side's carried amounts have the master's sign already.
    const own = rows[side].amounts.filter((amount, at) => amount && (side === 'master' || at < rows[side].ownRows));
    return new Float64Array(own.length).map((_, at) => Number(own[at])).sort();
  });
  const inCommon = (compared: Float64Array): number => {
    let [common, at] = [0, 0];
    for (const size of sizes.master) {
      while (at < compared.length && compared[at]! < size) at++;
      if (compared[at] !== size) continue;
      common++;
      at++;
    }
    return common;
  };
  const [same, opposite] = [inCommon(sizes.compared), inCommon(sizes.compared.toReversed().map((size) => -size))];
  if (same + opposite > 0) return opposite > same;
  // With a tolerance no amounts need be equal. Then only sides that have no sign in common are opposite.
  const isAll = (sign: number, some: Float64Array): boolean => some.length > 0 && some.every((size) => size * sign > 0);
  return [1, -1].some((sign) => isAll(sign, sizes.master) && isAll(-sign, sizes.compared));
}

/** A row that only states a balance is a control, and is taken out of the side's rows. */
async function readSide(
  loaded: LoadedSide,
  roles: MatchRoles,
  parsed: ParsedColumn[],
  carried?: Sql,
): Promise<ReadSide> {
  const rows = await parseRows(loaded, roles, parsed, carried);
  const { found: balances, ids } = await findBalances(loaded, roles, rows);
  if (ids.length === 0) return { ...loaded, rows, parsed, balances };
  const rest = await withoutRows(loaded, ids);
  const restRows = await parseRows(rest, roles, parsed, carried);
  rescale(restRows, rows.scale);
  return { ...rest, rows: restRows, parsed, balances };
}

/** Gives both sides' amounts one unit and one sign. */
async function alignAmounts(sides: Both<ReadSide>, roles: Both<MatchRoles>, givenSign?: boolean) {
  const rows = both((side) => sides[side].rows);
  await bothAsync((side) => refuseUnsignedAmounts(sides[side], roles[side], rows[side]));
  const scale = Math.max(rows.master.scale, rows.compared.scale);
  for (const side of SIDES) rescale(rows[side], scale);

  const oppositeSign = givenSign ?? hasOppositeSign(rows);
  const { amounts, ownRows } = rows.compared;
  for (let at = 0; oppositeSign && at < ownRows; at++) amounts[at] &&= -amounts[at]!;
  return { scale, oppositeSign };
}

/**
 * Reads both sides and gives what `work` makes of them. Where formats were guessed, DuckDB scans all rows for them
 * while `work` runs, and it runs again if a guess was wrong.
 */
export async function withSides<T>(
  session: Session,
  sources: Both<Source>,
  request: ReadRequest,
  work: (read: ReadSides) => Promise<T>,
): Promise<T> {
  const named = namedRoles(sources, request);
  const loaded = await bothAsync((side) => loadSide(session, sources[side]));
  const { roles, sampled } = await proposeRoles(loaded, named);
  await refuseSeveralCurrencies(loaded, roles);
  const hasDates = SIDES.some((side) => roles[side].date !== undefined);
  const known = both((side) => lazy(() => knownFormats(loaded[side], roles[side])));
  const readAs = async (formats: (side: Side) => Promise<ParsedColumn[]>): Promise<ReadSides> => {
    const sides = await bothAsync(async (side) =>
      readSide(loaded[side], roles[side], await formats(side), request.carried?.[side]),
    );
    return { sides, roles, named, hasDates, ...(await alignAmounts(sides, roles, request.oppositeSign)) };
  };

  const guessed = both((side) => guessFormats(loaded[side], roles[side], sampled?.[side]));
  const reading = readAs(async (side) => guessed[side] ?? known[side]());
  // An error counts only once the guess that led to it is known to be right.
  await Promise.allSettled([reading]);
  const checking = bothAsync((side) => known[side]());
  const working = reading.then(work);
  await Promise.allSettled([checking, working]);
  const formats = await checking;
  const wasRight = SIDES.every((side) => !guessed[side] || isDeepStrictEqual(formats[side], guessed[side]));
  return wasRight ? working : work(await readAs((side) => known[side]()));
}
