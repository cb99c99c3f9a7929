// Reads a balance that a user has typed, by the table model.
import { TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { sql } from '../../base/sql.ts';
import { parseInput } from '../../table/parse.ts';
import { KIND } from '../../values/canonical.ts';
import { plainFormat } from '../../values/cell-format.ts';
import { HINT, hintsOf } from '../../values/hints.ts';

/** Gives a plain decimal. The text has a decimal point, as the statement has, but the comma of `1,092` could be one too. */
export async function readTypedAmount(session: Session, text: string): Promise<string> {
  const { value } = await parseInput(session, text, plainFormat('number'));
  const { hints } = await session.one<{ hints: number }>(
    sql`select ${hintsOf(sql`typed`)} as hints from (select ${text} as typed)`,
  );
  if (value.startsWith(KIND.number) && !(hints & HINT.ambiguousComma)) return value.slice(1);
  throw new TieoutError('definition', `${text} is not an amount with a decimal point, such as -1,200.50.`);
}
