// What may stand around a plus or a minus.

import { sql } from '../../base/sql.ts';
import { CURRENCY, either, SIGN, SPACE } from '../patterns.ts';
import { type Spelling, substitution } from './spelling.ts';

/** `'-18.40`: an export's guard against a spreadsheet taking the cell for a formula. */
export const guardedSign = substitution(`'(${SIGN}.*\\d.*)`, '\\1');

const SIGN_THEN_SPACE = `(?:${SIGN}|\\()${SPACE}+`;
const NO_WORD = '[^A-Za-z]*';

/** `- 5`, `- $ 5`, `$ - 5`, `5  €` and `5 € -`. Spaces that group the digits stay. */
export const spacedAmount: Spelling = {
  shape: either(
    `[^\\dA-Za-z]*${SIGN_THEN_SPACE}${NO_WORD}\\d${NO_WORD}`,
    `${NO_WORD}\\d${either(`${SPACE}{2,}`, `${SPACE}*-${SPACE}*`)}${CURRENCY}${NO_WORD}`,
    `${NO_WORD}${CURRENCY}${NO_WORD}${SPACE}- *`,
  ),
  rewrite(text) {
    const tightAfter = sql`regexp_replace(${text}, ${`(${SIGN}|\\()${SPACE}+`}, '\\1')`;
    return sql`regexp_replace(${tightAfter}, ${`${SPACE}+(-|${CURRENCY})`}, '\\1', 'g')`;
  },
};
