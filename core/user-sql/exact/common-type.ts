// Values that share a column, as the branches of a CASE do, get one type. If that would be wider than 38 digits, DuckDB
// drops places without a word: beside a DECIMAL(38, 0), 0.011 becomes 0. Sums, products and quotients are that wide.
import { must, TieoutError } from '../../base/errors.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { digitsOf, isBareNull, isFloat, WIDEST } from '../../values/exact-types.ts';
import { alternativesOf, functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { castAll, type Occurrences, type Rewrite } from './rewrite.ts';
import { typesAt } from './types.ts';

const EXACT_TYPE = /\bDECIMAL\(\d+, ?\d+\)|\bU?(?:(?:TINY|SMALL|BIG|HUGE)INT|INTEGER)\b/g;

/** The integer and decimal types within a type, which may be a list, a struct or a map. */
export const exactTypesIn = (type: string): string[] => type.match(EXACT_TYPE) ?? [];

export const isNested = (type: string): boolean => /^(STRUCT|TUPLE|MAP|UNION)\(|\]$/.test(type);

/** The type that keeps every place of some numbers, if the one that DuckDB would choose may not. */
function typeKeepingPlaces(types: readonly string[]): Sql | undefined {
  const digits = types.flatMap((type) => digitsOf(type) ?? []);
  const places = Math.max(0, ...digits.map(({ scale }) => scale));
  const rounds = places > 0 && digits.some(({ whole }) => whole + places > WIDEST);
  return rounds ? sql`decimal(${WIDEST}, ${places})` : undefined;
}

/** Throws if giving some values one type could round a number within them. `construct` names what brings them together. */
export function refuseRounding(types: readonly string[], construct: string): void {
  const known = types.filter((type) => !isBareNull(type));
  const numbers = known.map(exactTypesIn);
  // In values of one shape, a number meets only those in its own position. Otherwise it is taken to meet them all.
  const shapes = new Set(known.map((type) => type.replace(EXACT_TYPE, '#').replaceAll('[]', '')));
  const groups =
    shapes.size === 1 ? must(numbers[0]).map((_, at) => numbers.map((own) => must(own[at]))) : [numbers.flat()];
  const needed = groups.map(typeKeepingPlaces).find(Boolean);
  if (!needed) return;
  throw new TieoutError(
    'definition',
    `DuckDB could round the numbers in ${construct}, since they have different places. Cast them all to ${needed.text} first.`,
  );
}

/** What each of some values that get one type must be cast to, if anything, so that none loses a place. */
export function castsKeepingPlaces(types: readonly string[]): (Sql | undefined)[] {
  if (types.some(isNested)) refuseRounding(types, 'these lists, rows or structs');
  const common = types.some(isFloat) ? undefined : typeKeepingPlaces(types);
  return types.map((type) => (digitsOf(type) && !isBareNull(type) ? common : undefined));
}

/** The values that get one type: those of a choice, and those of `%`, which goes to floats if that is too wide. */
export function valuesOfOneType(node: Node): Node[] {
  return /^(%|mod)$/.test(functionOf(node)) ? operandsOf(node) : alternativesOf(node);
}

export async function rewriteToOneType(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const casts = castsKeepingPlaces(await typesAt(rewrite, occurrences, valuesOfOneType(occurrences[0])));
  for (const values of occurrences.map(valuesOfOneType))
    for (const [at, type] of casts.entries()) if (type) await castAll(rewrite, [must(values[at])], type);
}

/** The value of a `lag` or a `lead` and its default, which is given that value's type. */
export function valueAndDefault(node: Node): Node[] {
  const [value, , fallback] = /^(lag|lead)$/.test(functionOf(node)) ? operandsOf(node) : [];
  return value && fallback ? [value, fallback] : [];
}

export async function rewriteDefault(rewrite: Rewrite, occurrences: Occurrences): Promise<void> {
  const parts = valueAndDefault(occurrences[0]);
  const [own, fallback] = (await typesAt(rewrite, occurrences, parts)).map(digitsOf);
  if (!own || !fallback) return;
  // The type of a literal, such as the usual 0, is far wider than it needs.
  const mayNotFit = fallback.whole > own.whole && !parts[1]?.literal;
  if (fallback.scale <= own.scale && !mayNotFit) return;
  const values = occurrences.map((node) => must(valueAndDefault(node)[0]));
  await castAll(rewrite, values, sql`decimal(${WIDEST}, ${Math.max(own.scale, fallback.scale)})`);
}
