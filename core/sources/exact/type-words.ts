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

export const isNested = (type: string): boolean => /^(STRUCT|TUPLE|MAP|UNION)\(|\]$/.test(type);

/** A plain type within a type: which of its words that is, and the fields that lead to it. Lists add no field. */
export interface Leaf {
  at: number;
  path: string;
}

/** The plain types within a type. The keys of a map stand where the items of a list would. */
export function leavesOf(words: readonly string[], byPosition: boolean): Leaf[] {
  const leaves: Leaf[] = [];
  const open: { kind: string; position: number; field: string }[] = [];
  let expected: 'name' | 'type' | undefined = 'type';
  for (const [at, word] of words.entries()) {
    if (word === '(') open.push({ kind: words[at - 1] ?? '', position: -1, field: '' });
    const inner = open.at(-1);
    if (word === ')') {
      open.pop();
      expected = undefined;
    } else if (inner && (word === '(' || word === ',')) {
      inner.position++;
      inner.field = inner.kind === 'MAP' && inner.position === 0 ? '' : `/${inner.position}`;
      expected = /^(STRUCT|UNION)$/.test(inner.kind) ? 'name' : /^(TUPLE|MAP)$/.test(inner.kind) ? 'type' : undefined;
    } else if (inner && expected === 'name') {
      if (!byPosition) inner.field = `/${word.toLowerCase()}`;
      expected = 'type';
    } else if (expected === 'type') {
      if (words[at + 1] !== '(') leaves.push({ at, path: open.map(({ field }) => field).join('') });
      expected = undefined;
    }
  }
  return leaves;
}
