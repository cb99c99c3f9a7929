// When two names stand for one column or table, though they are not written alike.

/** Its sign and marks are what it says. In a file with no header, such a name is a value of the first row. */
const NUMBER = /^[^\p{L}\d]*\d[\d.,]*[^\p{L}\d]*$/u;

/** Signs that make another quantity of a name, as in `Margin` and `Margin %`. */
const UNIT_SIGN = /[%\p{Sc}]/gu;

const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/gu;

/** What gives a name its meaning, beside its letters and digits. Anything else only separates words. */
const MEANINGFUL = new RegExp(
  [
    LETTER_OR_DIGIT.source,
    UNIT_SIGN.source,
    // Signs such as + and <.
    /\p{Sm}/u.source,
    // A minus before an amount, or at the end as in `A-`, but not the hyphen of `orders-2026`.
    /(?<![\p{L}\p{N}])\p{Pd}(?=\p{Sc}?\d)|\p{Pd}$/u.source,
    // What keeps `1/11` from being `11/1`.
    /(?<=\d)(?<gap>[\s\p{Pd}_.,:/]+)(?=\d)/u.source,
  ].join('|'),
  'gu',
);

/** The `parts` of a name in lower case. The number of a repeated name is kept apart from its own digits. */
function reducedTo(parts: RegExp, name: string): string {
  const [, base = name, repeat = ''] = /^(.*?)(#\d+)?$/s.exec(name) ?? [];
  if (NUMBER.test(base)) return name.replace(/\s/g, '');
  const found = base.normalize('NFC').toLowerCase().matchAll(parts);
  return Array.from(found, (part) => (part.groups?.gap ? ' ' : part[0])).join('') + repeat;
}

/** A name without its case, spaces and punctuation. */
export function looseName(name: string): string {
  return reducedTo(LETTER_OR_DIGIT, name);
}

/** Equal for two names that pair by themselves: like {@link looseName}, but with signs and groups of digits kept. */
export function pairingName(name: string): string {
  return reducedTo(MEANINGFUL, name);
}

export function unitSigns(name: string): string[] {
  return name.match(UNIT_SIGN) ?? [];
}

/** The names that the user may mean: the same one, or else those that are loosely so and have the signs that were typed. */
export function namesMeant(names: readonly string[], wanted: string): string[] {
  if (names.includes(wanted)) return [wanted];
  const loose = looseName(wanted);
  const signs = unitSigns(wanted);
  return loose ? names.filter((name) => looseName(name) === loose && signs.every((sign) => name.includes(sign))) : [];
}

/** Pairs names exactly, then loosely where that is unambiguous. Gives the second list's name for each of the first's. */
export function pairNames(first: readonly string[], second: readonly string[]): Map<string, string> {
  const exact = new Set(second);
  const pairs = new Map(first.filter((name) => exact.has(name)).map((name) => [name, name]));
  const rest = (names: readonly string[]): Map<string, string[]> =>
    Map.groupBy(
      names.filter((name) => !pairs.has(name)),
      pairingName,
    );
  const [left, right] = [rest(first), rest(second)];
  for (const [loose, [name, ...others]] of left) {
    const [match, ...rivals] = right.get(loose) ?? [];
    if (loose && name !== undefined && match !== undefined && others.length + rivals.length === 0)
      pairs.set(name, match);
  }
  return pairs;
}
