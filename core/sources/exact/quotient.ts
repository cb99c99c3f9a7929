import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Sql, sql, trusted } from '../../base/sql.ts';

// DuckDB's `/` works in floats, even on decimals: 1.1 / 100 is 0.011000000000000001, and round(100.5 / 100, 2) is 1.
// Its `decimal_division` refuses nearly all wide operands, so quotients are worked out here in 128-bit integers.

const PLACES = 18;

const tenTo = (power: number): Sql => sql`cast(${10n ** BigInt(power)} as hugeint)`;

/** The number of places of an exact type, or nothing for a float, an interval or text. */
export function scaleOf(type: string): number | undefined {
  const exact = /^(?:\w*INT|U?INTEGER|INTEGER_LITERAL|DECIMAL\(\d+, ?(\d+)\))$/.exec(type);
  return exact ? Number(exact[1] ?? 0) : undefined;
}

/** A decimal without its point. */
function unitsOf(value: Sql, scale: number): Sql {
  return scale === 0
    ? sql`cast(${value} as hugeint)`
    : sql`cast(replace(cast(${value} as varchar), '.', '') as hugeint)`;
}

/** A division as a decimal. Over `rows` it has only as many places as they need, which leaves room to multiply it. */
export async function quotient(
  session: Session,
  operands: Sql[],
  types: string[],
  rows?: Sql,
): Promise<Sql | undefined> {
  const [above, below] = types.map(scaleOf);
  if (above === undefined || below === undefined) return undefined;
  const units = (places: number): Sql => {
    const shift = places + below - above;
    const bottom = sql`nullif(${unitsOf(must(operands[1]), below)}, 0) * ${tenTo(Math.max(-shift, 0))}`;
    return sql`((${unitsOf(must(operands[0]), above)} * ${tenTo(Math.max(shift, 0))}) // (${bottom}))`;
  };
  const { places } = rows
    ? await session.one<{ places: number }>(sql`
      select coalesce(max(strlen(rtrim(lpad(abs(units % ${tenTo(PLACES)})::varchar, ${PLACES}, '0'), '0'))), 0)::integer as places
      from (select ${units(PLACES)} as units from ${rows})`)
    : { places: PLACES };
  const whole = sql`cast(${units(places)} as decimal(38, 0))`;
  return places === 0 ? whole : sql`(${whole} * ${trusted(`0.${'1'.padStart(places, '0')}`)})`;
}
