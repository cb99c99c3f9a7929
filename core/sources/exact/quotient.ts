import type { Session } from '../base/session.ts';
import { type Sql, sql, trusted } from '../base/sql.ts';
import { columnTypes } from './native.ts';
import { descendants, expressionSql, expressionTree, type Node, operandsOf } from './syntax-tree.ts';

// DuckDB's `/` works in floats, even on decimals: 1.1 / 100 is 0.011000000000000001, and round(100.5 / 100, 2) is 1.
// Its `decimal_division` refuses nearly all wide operands, so quotients are worked out here in 128-bit integers.

const PLACES = 18;

const tenTo = (power: number): Sql => sql`cast(${10n ** BigInt(power)} as hugeint)`;

/** The number of places of an exact type, or nothing for a float, an interval or text. */
function scaleOf(type: unknown): number | undefined {
  const exact = /^(?:\w*INT|U?INTEGER|DECIMAL\(\d+, ?(\d+)\))$/.exec(String(type));
  return exact ? Number(exact[1] ?? 0) : undefined;
}

/** A decimal without its point. */
function unitsOf(value: Sql, scale: number): Sql {
  return scale === 0
    ? sql`cast(${value} as hugeint)`
    : sql`cast(replace(cast(${value} as varchar), '.', '') as hugeint)`;
}

/** A division as a decimal with only as many places as its rows need, which leaves room to multiply it. */
async function quotient(session: Session, division: Node, rows: Sql): Promise<Sql | undefined> {
  const [dividend, divisor] = await Promise.all(operandsOf(division).map((operand) => expressionSql(session, operand)));
  if (!dividend || !divisor) return undefined;
  const [above, below] = (await columnTypes(session, sql`select ${dividend}, ${divisor} from ${rows}`)).map(scaleOf);
  if (above === undefined || below === undefined) return undefined;
  const units = (places: number): Sql => {
    const shift = places + below - above;
    const bottom = sql`nullif(${unitsOf(divisor, below)}, 0) * ${tenTo(Math.max(-shift, 0))}`;
    return sql`((${unitsOf(dividend, above)} * ${tenTo(Math.max(shift, 0))}) // (${bottom}))`;
  };
  const { places } = await session.one<{ places: number }>(sql`
    select coalesce(max(strlen(rtrim(lpad(abs(units % ${tenTo(PLACES)})::varchar, ${PLACES}, '0'), '0'))), 0)::integer as places
    from (select ${units(PLACES)} as units from ${rows})`);
  const whole = sql`cast(${units(places)} as decimal(38, 0))`;
  return places === 0 ? whole : sql`(${whole} * ${trusted(`0.${'1'.padStart(places, '0')}`)})`;
}

/**
 * A user's expression over `rows`, in which `/` between exact numbers is exact, cut after 18 places, and null for a
 * divisor of zero. Where that takes more than 38 digits, or the operands exist only inside a subquery or a lambda, the
 * division is left to floating point. The expression must have no aggregate.
 */
export async function withExactDivision(session: Session, expression: Sql, rows: Sql): Promise<Sql> {
  if (!expression.text.includes('/')) return expression;
  const unlessRefused = <T>(work: Promise<T>): Promise<T | undefined> =>
    work.catch((error) =>
      /^(Parser|Binder|Conversion|Out of Range|Invalid Input) Error/.test(error.message)
        ? undefined
        : Promise.reject(error),
    );
  const tree = await expressionTree(session, expression);
  const nodes = [...descendants(tree)];
  // Inside these, a name may stand for something other than the column of `rows`.
  const scoped = new Set(
    nodes.filter((node) => /^(SUBQUERY|LAMBDA)$/.test(node.class ?? '')).flatMap((node) => [...descendants(node)]),
  );
  let changed = false;
  for (const node of nodes.filter((node) => node.function_name === '/' && !scoped.has(node))) {
    const exact = await unlessRefused(quotient(session, node, rows));
    if (!exact) continue;
    const replacement = { ...(await expressionTree(session, exact)), alias: node.alias };
    for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
    Object.assign(node, replacement);
    changed = true;
  }
  if (!changed) return expression;
  const exact = await expressionSql(session, tree);
  const fits = await unlessRefused(
    session.arrays(sql`select max(hash(value)) from (select ${exact} as value from ${rows})`),
  );
  return fits ? exact : expression;
}
