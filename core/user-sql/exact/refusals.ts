// Checks on what is neither allowed nor rewritten. Each refuses SQL that could round a number, and gives the way round it.
import { must, TieoutError } from '../../base/errors.ts';
import { digitsOf, isFloat } from '../../values/exact-types.ts';
import {
  alternativesOf,
  descendants,
  functionOf,
  isComparison,
  type Node,
  operandsOf,
  starsIn,
  valuesOf,
} from '../syntax-tree.ts';
import { isAllowed } from './allowed.ts';
import { exactTypesIn, isNested, refuseRounding } from './common-type.ts';
import type { Occurrences, Rewrite, Rule } from './rewrite.ts';
import { columnsOfQuery, columnsOfStar, columnsOfTable, typesAt } from './types.ts';

const refusal = (message: string): TieoutError => new TieoutError('definition', message);

const holdsExact = (type: string): boolean => exactTypesIn(type).length > 0;
const holdsFloat = (type: string): boolean => /\b(DOUBLE|FLOAT)\b/.test(type);

const argumentsOf = (node: Node): Node[] => operandsOf(node).filter((one) => !/^(LAMBDA|STAR)$/.test(one.class ?? ''));

/** They are asked for in the first one's place, since those of an aggregate mean nothing outside it. */
function argumentTypes(rewrite: Rewrite, occurrences: Occurrences): Promise<string[]> {
  const places = occurrences.map((node) => must(argumentsOf(node)[0]));
  return typesAt(rewrite, places, argumentsOf(occurrences[0]));
}

/** Whether it takes plain numbers at all their places. Within lists, rows or structs it rounds them to one type. */
export const isExactUnlessNested = (node: Node): boolean =>
  isComparison(node) || /^(nullif|concat|\|\|)$/.test(functionOf(node));

const checkComparison: Rule = async (rewrite, occurrences) => {
  const types = await argumentTypes(rewrite, occurrences);
  if (types.some(isNested)) refuseRounding(types, 'these lists, rows or structs');
};

/** A function or an operator that is on no list may neither round its arguments to one type nor make floats of them. */
const checkCall: Rule = async (rewrite, occurrences) => {
  const types = await argumentTypes(rewrite, occurrences);
  if (!types.some((type) => type.includes('DECIMAL('))) return;
  const name = functionOf(occurrences[0]) || 'this expression';
  refuseRounding(types, name);
  if (types.some(holdsFloat) || !(await typesAt(rewrite, occurrences, [occurrences[0]])).some(isFloat)) return;
  throw refusal(
    `${name} works in floating point. Write it with /, //, % or avg, or cast its decimals to double to accept that.`,
  );
};

/** The step is planned again with the type of its own result, so it cannot be rewritten for one type. */
const checkReduction: Rule = async (rewrite, occurrences) => {
  const types = await argumentTypes(rewrite, occurrences);
  refuseRounding(types, 'list_reduce');
  const [list = ''] = types;
  const [result = ''] = await typesAt(rewrite, occurrences, [occurrences[0]]);
  const staysWhole = !/DECIMAL|DOUBLE|FLOAT/.test(list + result);
  const onlyAdds = descendants(operandsOf(occurrences[0])[1]?.expr).every(
    (node) => /^[-+]?$/.test(functionOf(node)) && !node.literal && alternativesOf(node).length === 0,
  );
  if (holdsExact(list) && !staysWhole && !onlyAdds)
    throw refusal(
      'list_reduce can only add or subtract decimals exactly. Cast the list to double[] to accept floating point.',
    );
};

/** Each step of a recursion is cast to the types of its first rows. */
const checkRecursion: Rule = async (rewrite, [{ left, right }]) => {
  const placesIn = (type: string): number => Math.max(...exactTypesIn(type).map((one) => must(digitsOf(one)).scale));
  const later = await columnsOfQuery(rewrite, must(right));
  for (const [at, { type }] of (await columnsOfQuery(rewrite, must(left))).entries()) {
    const next = later[at]?.type ?? type;
    if (holdsExact(type) && (isFloat(next) || placesIn(next) > placesIn(type)))
      throw refusal(
        `Column ${at + 1} of a recursive query would be rounded to ${type}, the type of its first row. Cast it to one type in both parts, such as decimal(38, 6).`,
      );
  }
};

/** A column that the sides of a join share gets one type if it may come from either, or is nested. */
const checkJoin: Rule = async (rewrite, [{ left, right, join_type: kind, using_columns: named = [] }]) => {
  const sides = [...(await columnsOfTable(rewrite, must(left))), ...(await columnsOfTable(rewrite, must(right)))];
  for (const [name, columns] of Map.groupBy(sides, (column) => column.name.toLowerCase())) {
    const types = columns.map(({ type }) => type);
    const isShared = named.length === 0 || named.some((one) => one.toLowerCase() === name);
    if (isShared && (kind === 'FULL' || types.some(isNested))) refuseRounding(types, `the column ${name} of this join`);
  }
};

const checkUnpivot: Rule = async (rewrite, [{ source, pivots }]) => {
  const entries = must(pivots?.[0]).entries.flatMap(({ star_expr: entry }) => valuesOf(must(entry)));
  // Here text in quotes names a column.
  const values = entries.map((entry) =>
    entry.literal ? { class: 'COLUMN_REF', type: 'COLUMN_REF', column_names: [entry.literal.text] } : entry,
  );
  const types = (await columnsOfTable(rewrite, must(source), values)).map(({ type }) => type);
  refuseRounding(types, 'this unpivot');
};

/** An expression over `columns(…)` has other types for each column, so no one rewrite fits it. */
export async function checkColumnsStar(rewrite: Rewrite, node: Node, nestedOnly: boolean): Promise<void> {
  const stars = starsIn(node);
  const unpacked = descendants(node).filter(({ type }) => type === 'OPERATOR_UNPACK');
  const columns = await columnsOfStar(rewrite, unpacked.length > 0 ? unpacked : stars, { ...must(stars[0]) });
  if (columns.some(({ type }) => holdsExact(type) && (!nestedOnly || isNested(type))))
    throw refusal('This SQL cannot be worked out exactly over columns(…). Name each column.');
}

/** The check that a node needs if it is not rewritten. */
export function checkOf(node: Node): Rule | undefined {
  if (node.type === 'RECURSIVE_CTE_NODE') return checkRecursion;
  if (node.using_columns?.length || node.ref_type === 'NATURAL') return checkJoin;
  if (node.pivots && node.unpivot_names?.length) return checkUnpivot;
  if (!node.class || isAllowed(node) || argumentsOf(node).length === 0) return undefined;
  if (/^(list_|array_)?reduce$/.test(functionOf(node))) return checkReduction;
  return isExactUnlessNested(node) ? checkComparison : checkCall;
}
