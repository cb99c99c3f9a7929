// Chooses the key for the keyed hashes.

import { TieoutError } from '../../base/errors.ts';
import { sql } from '../../base/sql.ts';
import { lastWord } from '../../mapping/code-names.ts';
import { isSetAside } from '../../project/column.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { pairingOf } from '../tables/columns.ts';
import { fieldAt } from '../tables/fields.ts';
import { exactNumbers, isFloat } from '../tables/numbers.ts';
import type { TestInput } from '../tables/test-input.ts';
import { distinctCount } from './counts.ts';
import type { Profiles } from './profiles.ts';
import { askRowCount } from './read.ts';
import { overValues } from './statistic.ts';
import { maximumLength } from './text.ts';

const LONGEST_TEXT = 100;
const MOST_PLACES = 6;

const ID_WORDS = ['id', 'uuid', 'guid', 'no', 'nr', 'num', 'number', 'code', 'ref'];
const SURROGATE_WORDS = ['sk', 'key', 'rowid'];

/** Where a column stands among the types that can be a key, lowest first; undefined if it cannot be one. */
async function typeRank(field: TypedColumn): Promise<number | undefined> {
  if (field.typeClass === 'date') return field.column.type === 'date' ? 1 : undefined;
  if (field.typeClass === 'text')
    return Number(await (await maximumLength.ask(field))()) <= LONGEST_TEXT ? 2 : undefined;
  if (field.typeClass !== 'number' || isFloat(field)) return undefined;
  const { scale, plain } = await exactNumbers(field);
  if (scale === 0) return 0;
  if (plain) return scale <= MOST_PLACES ? 3 : undefined;
  // The values decide, not the declared scale, so that a table and its CSV export get the same key.
  const has = (places: number): Promise<boolean> =>
    overValues<boolean>(field, sql`bool_and(v = round(v, ${places}))`)();
  if (await has(0)) return 0;
  return (await has(MOST_PLACES)) ? 3 : undefined;
}

/**
 * The column for the keyed hashes, by its master name: one with a different value in every row. The pair's own key is
 * preferred, then an ID by its name, a surrogate key, whole numbers, dates, text and other numbers.
 */
export async function chooseKey(input: TestInput): Promise<string | undefined> {
  const rows = await (await askRowCount(input))();
  if (rows === '0') return undefined;
  const columns = await Promise.all(
    input.source.columns.map(async ({ name }, index) => {
      const pairing = await pairingOf(input, name);
      const word = lastWord(name);
      const roles = [pairing?.setting.key, ID_WORDS.includes(word), SURROGATE_WORDS.includes(word), true];
      return isSetAside(pairing?.setting)
        ? []
        : [{ name: pairing?.names.master ?? name, index, role: roles.findIndex(Boolean) }];
    }),
  );
  const rank = async ({ name, index }: { name: string; index: number }): Promise<{ name: string; type: number }[]> => {
    const field = await fieldAt(input, index);
    const type = (await (await distinctCount.ask(field))()) === rows ? await typeRank(field) : undefined;
    return type === undefined ? [] : [{ name, type }];
  };
  const byRole = Map.groupBy(
    columns.flat().sort((a, b) => a.role - b.role),
    ({ role }) => role,
  );
  for (const peers of byRole.values()) {
    const [best] = (await Promise.all(peers.map((peer) => rank(peer).catch(() => []))))
      .flat()
      .sort((a, b) => a.type - b.type);
    if (best) return best.name;
  }
  return undefined;
}

/** The key that the baseline was saved with, or the one that the master's data suggests. */
export function defaultKey({ master: { input }, baseline }: Profiles): Promise<string | undefined> {
  if (!input) return Promise.resolve(baseline?.key);
  return input.context.sharedBy('default key', input.source, () => chooseKey(input));
}

export function noKey(): never {
  throw new TieoutError('definition', "No column has a different value in every row, so none can be this test's key.");
}
