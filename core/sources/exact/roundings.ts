import { sql } from '../../base/sql.ts';
import { digitsOf } from '../../values/exact-types.ts';
import { functionOf, type Node, operandsOf } from '../syntax-tree.ts';
import { alternativesOf } from './alternatives.ts';
import { castAll, type Draft, keepPlaces, type Twins, typesAt } from './draft.ts';

// The places, other than division, where DuckDB rounds an exact number without a word.

/** The values that get one type: those of a choice, and those of `%`, which goes to floats if that is too wide. */
export function sharingType(node: Node): Node[] {
  return /^(%|mod)$/.test(functionOf(node)) ? operandsOf(node) : alternativesOf(node);
}

export async function mendSharing(draft: Draft, twins: Twins): Promise<void> {
  await keepPlaces(draft, twins, sharingType, await typesAt(draft, twins, sharingType(twins[0])));
}

/** The value of a `lag` or a `lead` and its default, which is given that value's type. */
export function defaulted(node: Node): Node[] {
  const [value, , fallback] = /^(lag|lead)$/.test(functionOf(node)) ? operandsOf(node) : [];
  return value && fallback ? [value, fallback] : [];
}

export async function mendDefault(draft: Draft, twins: Twins): Promise<void> {
  const [own, fallback] = (await typesAt(draft, twins, defaulted(twins[0]))).map(digitsOf);
  if (!own || !fallback || fallback.scale <= own.scale) return;
  await castAll(
    draft,
    twins.flatMap((twin) => defaulted(twin).slice(0, 1)),
    sql`decimal(38, ${fallback.scale})`,
  );
}
