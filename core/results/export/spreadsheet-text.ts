// Keeps exported text from being run as a formula. The patterns read the same in JavaScript and in DuckDB.

const FORMULA_SIGN = '[-+=@＋－＝＠]';

/** What makes a spreadsheet run a cell. */
export const FORMULA_START = String.raw`^\s*${FORMULA_SIGN}|^[\t\r]`;

/** A spreadsheet that expects semicolons ignores the quotes of a comma's cell, and starts a new one at these. */
export const INNER_BREAKS = ';\r\n';

/** An inner break and the formula after it, in two groups. */
export const INNER_FORMULA = `([${INNER_BREAKS}]"*)(${FORMULA_SIGN})`;

/** Starts like a formula, but can only be a number. */
export const SIGNED_NUMBER = String.raw`\s*[-+]\p{Sc}?([\d.,]|['’\p{Zs}]\d{3})*([eE][-+]?\d+)?\p{Zs}?[%\p{Sc}]?\s*`;

/** One cell of delimited text: quoted if it must be, and with an apostrophe before anything that would be run. */
export function asSpreadsheetText(text: string, delimiter: string): string {
  const runs = new RegExp(FORMULA_START, 'u').test(text) && !new RegExp(`^${SIGNED_NUMBER}$`, 'u').test(text);
  const inner = delimiter === ',' ? text.replace(new RegExp(INNER_FORMULA, 'gu'), "$1'$2") : text;
  const safe = runs ? `'${inner}` : inner;
  return /["\r\n]/.test(safe) || safe.includes(delimiter) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
