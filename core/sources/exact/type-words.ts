const WORD = /"(?:[^"]|"")*"|'(?:[^']|'')*'|DECIMAL\(\d+, ?\d+\)|[(),[\]]|[^\s(),[\]]+/g;

/** The names, plain types and punctuation of a type as DuckDB writes it. */
export const typeWords = (type: string): string[] => type.match(WORD) ?? [];

/** Each type of a list that DuckDB wrote. */
export function listedTypes(text: string): string[] {
  const types: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: word, index } of `${text},`.matchAll(WORD)) {
    depth += Number(word === '(') - Number(word === ')');
    if (word !== ',' || depth > 0) continue;
    types.push(text.slice(start, index).trim());
    start = index + 1;
  }
  return types.filter(Boolean);
}
