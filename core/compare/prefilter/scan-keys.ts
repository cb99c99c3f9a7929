// Rows that a prefilter sets aside still count as duplicates. This counts them from the master's keys.

import { type Both, SIDES, type Side } from '../../base/sides.ts';
import { ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { cell, cellText } from '../../sources/source.ts';
import { cellValue } from '../../values/equality.ts';
import { commonFormsFirst, type Forms } from '../../values/forms.ts';
import type { DuplicateCounts } from '../comparison.ts';
import { countDuplicates, NO_DUPLICATES } from '../duplicates.ts';
import { type Field, keyFields, withForms } from '../field.ts';
import type { Input } from '../input.ts';
import type { Plan } from '../plan.ts';

export interface KeyScan {
  /** The key of each of the master's rows. */
  table: Sql;
  /** Every key is written in a common form. */
  forms: Forms;
}

const keyPart = ({ position }: Field): Sql => ident(`key${position}`);

function keyItems({ fields }: Plan, side: Side, forms: Forms): Sql[] {
  return keyFields(fields).map((field) => {
    const text = cellText(cell(field.column.index[side]), field.source[side]);
    return sql`${cellValue(withForms(field, forms), side, text)} as ${keyPart(field)}`;
  });
}

/** Reads the master's rows, paying only for the key. */
export function scanKeys(plan: Plan, masterRows: Sql): Promise<KeyScan> {
  return commonFormsFirst(async (forms) => {
    const items = list([sql`true as is_row`, ...keyItems(plan, 'master', forms)]);
    return { table: await plan.session.table('keys', sql`select ${items} from ${masterRows}`), forms };
  });
}

/** The compared side has the master's keys, less those of the master's remaining rows and with those of its own. */
export async function countAllDuplicates(
  plan: Plan,
  masterKeys: KeyScan,
  remaining: Input,
): Promise<Both<DuplicateCounts>> {
  const parts = keyFields(plan.fields).map(keyPart);
  if (parts.length === 0) return NO_DUPLICATES;
  const rows = await remaining.rows();
  return commonFormsFirst((forms) => {
    const ofRemaining = SIDES.map(
      (side) => sql`select ${side === 'master'}, ${list(keyItems(plan, side, forms))} from ${rows[side]}`,
    );
    const keys = unionAll([
      sql`select null::boolean as in_master, ${list(parts)} from ${masterKeys.table}`,
      ...ofRemaining,
    ]);
    return countDuplicates(
      plan.session,
      sql`select total - remaining as master, master - remaining_master + (remaining - remaining_master) as compared
          from (select count(*) as total, count(in_master) as remaining, count(nullif(in_master, false)) as remaining_master
                from (${keys}) group by ${list(parts)})`,
    );
  });
}
