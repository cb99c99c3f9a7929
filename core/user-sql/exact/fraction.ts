// DuckDB's `/` works in floats, even on decimals: 1.1 / 100 is 0.011000000000000001, and round(100.5 / 100, 2) is 1.
// Its `decimal_division` refuses nearly all wide operands, so quotients are worked out here in 128-bit integers.
import type { Session } from '../../base/session.ts';
import { list, type Sql, sql, trusted } from '../../base/sql.ts';

export const PLACES = 18;

/** The number `top / bottom / 10 ** scale`. With no `bottom` it is a decimal. */
export interface Fraction {
  top: Sql;
  bottom?: Sql;
  scale: number;
}

export const tenTo = (power: number): Sql | undefined =>
  power > 0 ? sql`cast(${10n ** BigInt(power)} as hugeint)` : undefined;

function product(...factors: (Sql | undefined)[]): Sql {
  const given = factors.filter((factor) => factor !== undefined);
  return given.length > 0 ? sql`(${list(given, sql` * `)})` : sql`1`;
}

export function fractionOf(value: Sql, scale: number): Fraction {
  const units = scale === 0 ? value : sql`replace(cast(${value} as varchar), '.', '')`;
  return { top: sql`cast(${units} as hugeint)`, scale };
}

/** Applies `+`, `-`, `*` or `/`, and loses nothing. A divisor of zero gives null. */
export function combined(operator: string, a: Fraction, b: Fraction): Fraction {
  if (operator === '/') {
    const bottom = product(a.bottom, sql`nullif(${b.top}, 0)`);
    return { top: product(a.top, b.bottom), bottom, scale: a.scale - b.scale };
  }
  const bottom = product(a.bottom, b.bottom);
  if (operator === '*') return { top: product(a.top, b.top), bottom, scale: a.scale + b.scale };
  const [scale, alike] = [Math.max(a.scale, b.scale), a.bottom?.text === b.bottom?.text];
  const term = (own: Fraction, other: Fraction): Sql =>
    product(own.top, tenTo(scale - own.scale), alike ? undefined : other.bottom);
  return { top: sql`(${term(a, b)} ${trusted(operator)} ${term(b, a)})`, bottom: alike ? a.bottom : bottom, scale };
}

/** A fraction cut after some places, without its point. Long division keeps large amounts within 128 bits. */
export function unitsOf({ top, bottom, scale }: Fraction, places: number): Sql {
  const below = product(bottom, tenTo(scale - places));
  // A divisor of many places leaves less room beside the remainder. Each step is slow, so others take just one.
  const stride = scale < -PLACES / 2 ? PLACES / 2 : PLACES;
  const digits = (above: Sql, left: number): Sql => {
    const [whole, step] = [sql`(${above} // ${below})`, Math.min(left, stride)];
    if (left <= 0) return whole;
    return sql`(${product(whole, tenTo(left))} + ${digits(product(sql`${above} % ${below}`, tenTo(step)), left - step)})`;
  };
  return digits(product(top, tenTo(-scale)), places - Math.max(scale, 0));
}

/** The places that a fraction needs over some rows, given its `units` at all places. Having no more leaves room to multiply it. */
export async function placesNeeded(session: Session, units: Sql, rows: Sql): Promise<number> {
  const { places } = await session.one<{ places: number }>(sql`
    select coalesce(max(strlen(rtrim(lpad(abs(units % ${product(tenTo(PLACES))})::varchar, ${PLACES}, '0'), '0'))), 0)::integer as places
    from (select ${units} as units from ${rows})`);
  return places;
}

export function asDecimal(units: Sql, places: number): Sql {
  const whole = sql`cast(${units} as decimal(38, 0))`;
  return places === 0 ? whole : sql`(${whole} * ${trusted(`0.${'1'.padStart(places, '0')}`)})`;
}
