// The constructs that may take a decimal as they are. Any other must be rewritten, or pass a check in refusals.ts.
import { functionOf, type Node } from '../syntax-tree.ts';

const anyOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`);

/** Classes and types of nodes that compute nothing, or only what the user spelled out. */
const SYNTAX = anyOf(`
  CAST TYPE COLLATE CONJUNCTION STAR LAMBDA SUBQUERY STRUCT_EXTRACT GROUPING_FUNCTION
  OPERATOR_(NOT|IS_NULL|IS_NOT_NULL|TRY|UNPACK)`);

/** Exact on decimals, or an error if the result does not fit. */
const EXACT = anyOf(String.raw`
  [-+*] abs sign round trunc floor ceil(ing)? sum count(_if)? min max mode first last lag lead \w+_value
  arg_?m(in|ax) m(in|ax)_by quantile(_disc)? list array_agg unnest range generate_series json_(each|tree|object|array)
  row struct_pack map printf format concat_ws string_agg hash`);

/** They take no decimals. Listing the common ones saves asking for their types. */
const OF_TEXT_OR_TIME = anyOf(String.raw`
  !?~~\*? [lr]?trim upper lower length left right substr(ing)? replace regexp_\w+ (starts|ends)_with
  strftime (try_)?strptime date_?(part|trunc|diff) year month day`);

/** Their results have no exact form, and the manual says that they are floats. */
const FLOATING = anyOf(String.raw`
  pow(er)? \^ \*\* sqrt cbrt exp ln log\d* a?(sin|cos|tan|cot)h? atan2 degrees radians l?gamma even jaro\w+
  \w*(distance|similarity|_product) <-> <=> corr covar_\w+ regr_\w+ (approx|reservoir)_quantile
  geo(metric_)?mean w(eighted_)?avg favg fsum kahan_sum sumkahan
  (list_)?(stddev\w*|var_\w+|variance|sem|skewness|kurtosis\w*|entropy|product)`);

export function isAllowed(node: Node): boolean {
  const name = functionOf(node);
  if (name) return [EXACT, OF_TEXT_OR_TIME, FLOATING].some((names) => names.test(name));
  return SYNTAX.test(node.class ?? '') || SYNTAX.test(node.type ?? '');
}
