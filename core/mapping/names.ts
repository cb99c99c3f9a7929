/** Its sign and marks are what it says. In a file with no header, such a name is a value of the first row. */
const NUMBER = /^[^\p{L}\d]*\d[\d.,]*[^\p{L}\d]*$/u;

/** A name without its case, spaces and punctuation. The number of a repeated name is kept apart from its own digits. */
export function looseName(name: string): string {
  const [, base = name, repeat = ''] = /^(.*?)(#\d+)?$/s.exec(name) ?? [];
  if (NUMBER.test(base)) return name.replace(/\s/g, '');
  return (
    base
      .normalize('NFC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}\p{M}]/gu, '') + repeat
  );
}

/** Signs that make another quantity of a name, as in `Margin` and `Margin %`. */
const UNIT_SIGN = /[%\p{Sc}]/gu;

/** The names that the user may mean: the same one, or else those that are loosely so and have the signs that were typed. */
export function namesMeant(names: readonly string[], wanted: string): string[] {
  if (names.includes(wanted)) return [wanted];
  const loose = looseName(wanted);
  const signs: string[] = wanted.match(UNIT_SIGN) ?? [];
  return loose ? names.filter((name) => looseName(name) === loose && signs.every((sign) => name.includes(sign))) : [];
}

/** Pairs names exactly, then loosely where that is unambiguous. Gives the second list's name for each of the first's. */
export function pairNames(first: readonly string[], second: readonly string[]): Map<string, string> {
  const exact = new Set(second);
  const pairs = new Map(first.filter((name) => exact.has(name)).map((name) => [name, name]));
  const rest = (names: readonly string[]): Map<string, string[]> =>
    Map.groupBy(
      names.filter((name) => !pairs.has(name)),
      looseName,
    );
  const [left, right] = [rest(first), rest(second)];
  for (const [loose, [name, ...others]] of left) {
    const [match, ...rivals] = right.get(loose) ?? [];
    if (loose && name !== undefined && match !== undefined && others.length + rivals.length === 0)
      pairs.set(name, match);
  }
  return pairs;
}
