// How many digits DuckDB's numeric types hold.

/** The most digits that a type holds before its point, and those after it. */
export interface Digits {
  whole: number;
  scale: number;
}

/** The most digits of any decimal type. */
export const WIDEST = 38;

export const isBareNull = (type: string): boolean => /^"?NULL"?$/.test(type);
export const isFloat = (type: string): boolean => /^(DOUBLE|FLOAT)$/.test(type);

/** The digits of one of DuckDB's integer or decimal types or of a bare NULL, or nothing for a float, an interval or text. */
export function digitsOf(type: string): Digits | undefined {
  const [, width, scale] = /^DECIMAL\((\d+), ?(\d+)\)$/.exec(type) ?? [];
  if (width) return { whole: Number(width) - Number(scale), scale: Number(scale) };
  if (isBareNull(type)) return { whole: 0, scale: 0 };
  if (!/^(\w*INT|U?INTEGER|INTEGER_LITERAL)$/.test(type)) return undefined;
  return { whole: type.includes('HUGE') ? 39 : 20, scale: 0 };
}
