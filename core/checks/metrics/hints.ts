// Suggests why a statistic differs, from the column's other statistics.
import { Decimal } from '../../base/decimal.ts';
import type { Both } from '../../base/sides.ts';
import { counted, grouped } from '../../base/words.ts';
import { nullCount, valueCount } from './counts.ts';
import { dayCount, earliestDate, epochSum, latestDate } from './dates.ts';
import { dateHash, keyedDateHash, keyedNumericHash, keyedTextHash, numericHash, textHash } from './hashes.ts';
import { fractionalSum, standardDeviation, sum, zeroCount } from './numbers.ts';
import { askBoth, type Profiles } from './profiles.ts';
import type { Statistic, Value } from './statistic.ts';
import { emptyStrings, leadingSpaces, maximumLength } from './text.ts';

/** What else can be learnt about the column of a test that did not pass. */
interface ColumnHints {
  /** Compared minus master; undefined if the column has no such statistic. */
  change(statistic: Statistic): Promise<Decimal | undefined>;
  values(statistic: Statistic, column?: string): Promise<Both<Value> | undefined>;
  profiles: Profiles;
  key?: string;
}

type Hint = (known: ColumnHints) => Promise<string | undefined>;

const same = (values?: Both<Value>): boolean => values !== undefined && values.master === values.compared;

const nullsReplaced: Hint = async ({ change }) => {
  const nulls = await change(nullCount);
  for (const [statistic, filler] of [
    [zeroCount, 'zero'],
    [emptyStrings, 'empty string'],
  ] as const) {
    if (!nulls || nulls.eq(0) || !(await change(statistic))?.eq(nulls.neg())) continue;
    const [from, to] = nulls.lt(0) ? ['null', filler] : [filler, 'null'];
    if (nulls.abs().eq(1)) return `1 ${from} seems to have become ${to.startsWith('e') ? 'an' : 'a'} ${to}`;
    return `${counted(nulls.abs().toNumber(), from)} seem to have become ${to}s`;
  }
  return undefined;
};

const QUARTER_HOUR = 900;

const shifted: Hint = async ({ change, values }) => {
  const [seconds, counts, earliest] = [await change(epochSum), await values(valueCount), await values(earliestDate)];
  const count = Number(counts?.master);
  if (!seconds || seconds.eq(0) || !same(counts) || same(earliest) || !seconds.mod(count * QUARTER_HOUR).eq(0))
    return undefined;
  const hours = seconds.div(count * 3600);
  const amount = `${grouped(hours.abs().toFixed())} ${hours.abs().eq(1) ? 'hour' : 'hours'}`;
  return `That is what moving every value ${amount} ${hours.gt(0) ? 'later' : 'earlier'} would do, as a change of time zone does`;
};

const UNKEYED = {
  text: [textHash, keyedTextHash],
  number: [numericHash, keyedNumericHash],
  date: [dateHash, keyedDateHash],
} as const;

/** Whether a column has the same values on other rows; undefined if it has no hash. */
async function hasMoved({ profiles, values }: ColumnHints, column: string): Promise<boolean | undefined> {
  const typeClass = (await profiles.master.type(column))?.typeClass;
  if (typeClass !== 'text' && typeClass !== 'number' && typeClass !== 'date') return undefined;
  const [plain, keyed] = UNKEYED[typeClass];
  return same(await values(plain, column)) && !same(await values(keyed, column));
}

const moved =
  (plain: Statistic): Hint =>
  async (known) => {
    if (!same(await known.values(plain))) return undefined;
    let movedColumns = 0;
    for (const column of await known.profiles.master.columns()) {
      const found = column === known.key ? undefined : await hasMoved(known, column);
      if (found === false) return 'The values are the same, but are on other rows';
      if (found) movedColumns++;
    }
    return movedColumns > 1
      ? `Every column has the same values on other rows, so it is probably the key ${known.key} that changed`
      : 'The values are the same, but are on other rows';
  };

const onDrop =
  (statistic: Statistic, sentence: string): Hint =>
  async ({ change }) =>
    (await change(statistic))?.lt(0) ? sentence : undefined;

const HINTS = new Map<Statistic, Hint>([
  ...[nullCount, zeroCount, emptyStrings].map((statistic) => [statistic, nullsReplaced] as const),
  ...[epochSum, dateHash, dayCount, earliestDate, latestDate].map((statistic) => [statistic, shifted] as const),
  ...Object.values(UNKEYED).map(([plain, keyed]) => [keyed, moved(plain)] as const),
  [
    standardDeviation,
    async ({ values }) =>
      same(await values(sum)) ? 'The sum is the same, so the changes offset each other' : undefined,
  ],
  [fractionalSum, onDrop(fractionalSum, 'Values may have been rounded or cut to fewer places')],
  [maximumLength, onDrop(maximumLength, 'Values may have been cut short')],
  [leadingSpaces, onDrop(leadingSpaces, 'Values may have been trimmed')],
]);

/** What a difference means when it is read together with the column's other statistics. */
export async function hintFor(
  statistic: Statistic,
  profiles: Profiles,
  own: string,
  key?: string,
): Promise<string | undefined> {
  const values: ColumnHints['values'] = (other, column = own) =>
    askBoth(profiles, (profile) => profile.statistic(other, column, other.keyed ? key : undefined))
      .then((answer) => answer())
      .catch(() => undefined);
  const change: ColumnHints['change'] = async (other) => {
    const found = await values(other);
    return found?.master && found.compared ? Decimal(found.compared).minus(found.master) : undefined;
  };
  return HINTS.get(statistic)?.({ values, change, profiles, key });
}
