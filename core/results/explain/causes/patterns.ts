// A cause that shows only across many cells, or that chance can imitate, must stand out from the cells around it.
// Each function takes the cells that have no cause yet, and gives a rule for those that it explains.
import { Decimal } from '../../../base/decimal.ts';
import type { Session } from '../../../base/session.ts';
import { any, cases, type Sql, sql } from '../../../base/sql.ts';
import { COINCIDENCE } from './cells.ts';
import { type CauseRule, label } from './label.ts';
import { isKind, magnitude } from './value-rules.ts';

export type Pattern = (session: Session, cells: Sql) => Promise<CauseRule | undefined>;

/** How often random differences may be taken for a pattern. */
const SIGNIFICANCE = 0.002;
const SAMPLE = 700;
/** Among more unexplained cells than this, a single one with a cause is taken for chance. */
const MOST_AROUND_ONE = 100;
const MOST_OFFSETS = 12;
const NEIGHBOURS = 40;

/** The chance of `count` or more events where `mean` are expected, or a little more. */
function chanceOf(count: number, mean: number): number {
  if (count <= mean) return 1;
  let logTerm = -mean;
  for (let i = 1; i <= count; i++) logTerm += Math.log(mean / i);
  return Math.exp(logTerm) / (1 - mean / (count + 1));
}

/** About how likely a repeat is among a few `differences`, from their common step and the room around `d`. */
function chanceOfRepeat(d: string, differences: string[]): number {
  const gaps = differences.filter((other) => other !== d).map((other) => Decimal(other).minus(d).abs());
  if (gaps.length === 0) return 1;
  const divisor = (a: Decimal, b: Decimal): Decimal => (b.eq(0) ? a : divisor(b, a.mod(b)));
  const step = gaps.reduce(divisor, Decimal(d).abs());
  return differences.length * Math.max(...gaps.map((gap) => step.div(gap).toNumber()));
}

function among(value: Sql, texts: string[]): Sql {
  return any(texts.map((text) => sql`${value} = ${text}`));
}

/** Signs, scales, swaps and truncations, where there are more than pairing the other cells at random would give. */
export const coincidences: Pattern = async (session, cells) => {
  const counts = await session.arrays(sql`select coincidence, count(*) from ${cells} group by all`);
  const found = counts.flatMap(([name, count]) => (name ? [{ name, count: Number(count) }] : []));
  if (found.length === 0) return undefined;
  const others = Number(counts.find(([name]) => !name)?.[1] ?? 0);
  const sampled = Math.min(others, SAMPLE);
  const imitated = await session.arrays<string>(sql`
    with others as materialized (
      from ${cells} where id in (select id from ${cells} where coincidence is null order by hash(id) limit ${SAMPLE}))
    select ${COINCIDENCE}, count(*) from (select m, vm, signature_m from others), (select c, vc, signature_c from others)
    where signature_m = signature_c or prefix(m, c) group by all`);
  const beyondChance = found.filter(({ name, count }) => {
    const imitations = Number(imitated.find(([other]) => other === name)?.[1] ?? 0) + (others > sampled ? 1 : 0);
    if (count === 1 && others > MOST_AROUND_ONE) return false;
    return chanceOf(count, (imitations / Math.max(sampled, 1) ** 2) * others) < SIGNIFICANCE;
  });
  const names = beyondChance.map(({ name }) => name);
  return [among(sql`coincidence`, names), sql`coincidence`];
};

/** One difference that repeats far more than those of about its size. Between the same two numbers, it is a recoding. */
export const offsets: Pattern = async (session, cells) => {
  const groups = await session.table(
    'offsets',
    sql`select d, count(*)::integer as n, try_cast(d as double) as size,
        min(coalesce(vm, '')) <> max(coalesce(vm, '')) or not bool_or(${isKind(sql`vm`, 'number')}) as possible
      from ${cells} where d is not null group by d having count(shortening) * 2 < count(*)`,
  );
  const { kinds, once, twice } = await session.one<Record<'kinds' | 'once' | 'twice', number>>(sql`
    select count(*)::integer as kinds, (count(*) filter (n = 1))::integer as once,
      (count(*) filter (n = 2))::integer as twice from ${groups}`);
  // Among a handful of differences, a few repeats are all the proof that there can be.
  const significance = kinds < 12 ? SIGNIFICANCE * 10 : SIGNIFICANCE / 10;
  const standsOut = (n: number, repeats: number): boolean =>
    kinds <= 3
      ? n > 2 || kinds === 1
      : n > 2 * repeats && n >= Math.min(kinds / 100, 10) && chanceOf(n - 1, repeats) * kinds < significance;
  const usual = Math.min((twice + 0.5) / (once + 1), 1);
  const likeliest = await session.rows<{ d: string; n: number }>(
    sql`select d, n from ${groups} where possible and n > 1 order by n desc, d limit ${MOST_OFFSETS}`,
  );
  const few = kinds < 12 ? (await session.arrays<string>(sql`select d from ${groups}`)).flat() : [];
  const found = likeliest.filter(({ d }) => chanceOfRepeat(d, few) < SIGNIFICANCE * 5).map(({ d }) => d);
  for (const { d, n } of likeliest.filter((group) => !found.includes(group.d) && standsOut(group.n, usual))) {
    const near = await session.arrays<number>(
      sql`select n from ${groups} where d <> ${d} order by abs(size - try_cast(${d} as double)), d limit ${NEIGHBOURS}`,
    );
    const upperQuartile = near.flat().sort((a, b) => b - a)[Math.max(2, near.length >> 2)] ?? 0;
    if (standsOut(n, Math.max(upperQuartile - 1, usual))) found.push(d);
  }
  await session.run(sql`drop table ${groups}`);
  const kind = cases([[isKind(sql`vm`, 'number'), label('offset', sql`d`)]], label('time-shift', sql`d`));
  return found.length > 0 ? [among(sql`d`, found), kind] : undefined;
};

/** Fewer digits, where that explains most of the differences of the same size. */
export const shortenings: Pattern = async (session, cells) => {
  const size = magnitude(sql`ltrim(d, '-')`);
  const sizes = await session.rows<Record<'size' | 'cells' | 'shorter' | 'nearest' | 'cut', number>>(sql`
    select (${size})::integer as size, count(*)::integer as cells, count(shortening)::integer as shorter,
      (count(*) filter (shortening = 'nearest'))::integer as nearest, (count(*) filter (shortening = 'cut'))::integer as cut
    from ${cells} where d is not null group by all`);
  const explained = sizes.filter((group) => group.shorter * 2 >= group.cells);
  const sum = (groups: typeof sizes, count: keyof (typeof sizes)[number]): number =>
    groups.reduce((total, group) => total + group[count], 0);
  const shorter = sum(explained, 'shorter');
  // One or two count among larger differences, where no other is within a power of ten of theirs.
  const apart =
    sum(sizes, 'cells') <= MOST_AROUND_ONE &&
    sizes.every((group) => group.shorter === group.cells || explained.every(({ size }) => group.size > size + 1));
  if (shorter === 0 || (shorter < 3 && shorter * 4 < sum(sizes, 'cells') && !apart)) return undefined;
  const truncation = label('truncation', cases([[isKind(sql`vm`, 'number'), 'decimals']], 'time'));
  const onlyCut = sum(explained, 'nearest') === 0 && sum(explained, 'cut') > 0;
  return [
    sql`shortening is not null and list_contains(${explained.map((group) => group.size)}, ${size})`,
    onlyCut ? truncation : cases([[sql`shortening = 'cut'`, truncation]], label('rounding')),
  ];
};

/** A value that became one other value nine times in ten or more, too often for the other cells to make that likely. */
export const recodings: Pattern = async (session, cells) => {
  const found = await session.table(
    'recodings',
    sql`with pairs as materialized (select m, c, count(*) as n from ${cells} group by m, c),
      repeated as materialized (
        from pairs p where n > 1 and n * 10 >= 9 * (select sum(n) from pairs where m = p.m)),
      others as materialized (from pairs anti join repeated using (m, c))
    select m, c from repeated r, (select coalesce(sum(n), 0) as total from others), (select count(*) as kinds from pairs)
    where total = 0 or n > 2 and ln(kinds) + (n - 1)
      * ln((coalesce((select sum(n) from others where c = r.c), 0) + 0.01) / (total + 1)) < ln(${SIGNIFICANCE * 1000} / 1000)`,
  );
  if ((await session.count(found)) === 0) return undefined;
  return [sql`(m, c) in (select (m, c) from ${found})`, label('recoded')];
};
