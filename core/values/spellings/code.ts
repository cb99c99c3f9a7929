// Codes that look like numbers. Taking them for numbers would hide the damage that a spreadsheet does to them.

import { sql } from '../../base/sql.ts';
import { either, SPACE } from '../patterns.ts';
import type { Spelling } from './spelling.ts';

/** No program writes a number as `0E123` or `41207e03`. */
const BARE_EXPONENT = '(?:0|\\d\\d+)[eE]\\d+';
const TELEPHONE = `\\+${SPACE}*\\d{8,}`;

/** They are numbers only in a column that is known to hold numbers. */
export const code: Spelling = {
  shape: ` *'?${either(BARE_EXPONENT, TELEPHONE)} *`,
  rewrite: (text, { type }) => (type === 'auto' ? sql`null` : text),
};
