// What may stand around a plus or a minus.

import { sql } from '../../base/sql.ts';
import { CURRENCY, either, SIGN, SPACE } from '../patterns.ts';
import { type Spelling, substitution } from './spelling.ts';

/** `'-18.40`: an export's guard against a spreadsheet taking the cell for a formula. */
export const guardedSign = substitution(`'(${SIGN}.*\\d.*)`, '\\1');

const AFTER_SIGN = `(${SIGN}|\\()${SPACE}+`;
const BEFORE_CURRENCY = `([\\d)-])${SPACE}+(${CURRENCY})`;

/** `- 5`, `- $ 5`, `$ - 5` and `5  €`. */
export const spacedAmount: Spelling = {
  shape: either(`[^\\dA-Za-z]*${AFTER_SIGN}[^A-Za-z]*\\d[^A-Za-z]*`, `[^A-Za-z]*\\d${SPACE}{2,}${CURRENCY}.*`),
  rewrite: (text) => sql`regexp_replace(regexp_replace(${text}, ${AFTER_SIGN}, '\\1'), ${BEFORE_CURRENCY}, '\\1\\2')`,
};
