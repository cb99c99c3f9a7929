// `1,240.50 DR` and `75 Cr`: a ledger's amount, with its side in place of a sign.

import { any, cases, type Sql, sql } from '../../base/sql.ts';
import { matches, SIGN, SPACE } from '../patterns.ts';
import type { Spelling } from './spelling.ts';

const SIDE = `${SPACE}*([DdCc][Rr])\\.? *$`;

/** Room for a currency on either side of the digits. */
const AMOUNT = `\\D{0,7}\\d[^A-Za-z]*(?:\\D{1,5}${SPACE})?`;

/** A quick test that most cells without a side fail. */
export function mayHaveSide(text: Sql): Sql {
  return any([...'Rr. '].map((last) => sql`suffix(${text}, ${last})`));
}

export function withoutSide(text: Sql): Sql {
  return cases([[mayHaveSide(text), sql`regexp_replace(${text}, ${SIDE}, '')`]], text);
}

/** `dr` or `cr` for a number that has a side, or else null. */
export function sideOf(text: Sql): Sql {
  return cases([[mayHaveSide(text), sql`nullif(lower(regexp_extract(${text}, ${SIDE}, 1)), '')`]]);
}

export const debitCredit: Spelling = {
  shape: `${AMOUNT}[DdCc][Rr]\\.? *`,
  rewrite(text, { negativeSide }) {
    if (!negativeSide) return sql`null`;
    const amount = sql`ltrim(${withoutSide(text)})`;
    return cases(
      [
        [matches(text, `.*(?:${SIGN}|\\().*`), null],
        [sql`${sideOf(text)} = ${negativeSide.value}`, sql`'-' || ${amount}`],
      ],
      amount,
    );
  },
};
