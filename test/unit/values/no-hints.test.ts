import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { HINT, hintsOf } from '../../../core/values/hints.ts';
import { withoutNewHints } from '../../../core/values/no-hints.ts';

const PIECES = [
  ...['0', '1', '13', '234', '2026', '2026-03-14', '09:30:00', '.5', ',25', '.1234', '-', '/', '.', ',', ' ', '\u00a0'],
  ...['$', '€', 'T', 'Z', 'CHF', 'Thu', 'May', 'CR', 'dr', 'n/a', 'null', 'Ann', 'é', '07/08/2031', '14-03-26', '\n'],
  ...['1,234', '1.234', '.25', ',500', '13.02.2026', '2/13/2026', '1-2-2026', '03.03.2026', ' 9:30', 'ref 3f', '75'],
];
const text = fc.oneof(
  { weight: 50, arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((all) => all.join('')) },
  fc.uuid(),
);

const YEAR_LAST = [
  HINT.dots | HINT.dayFirst,
  HINT.slashes | HINT.monthFirst,
  HINT.dashes | HINT.dots | HINT.slashes | HINT.eitherOrder,
];

test.each([0, HINT.point, HINT.comma, HINT.otherDates, HINT.words, ...YEAR_LAST])(
  'a cell that is passed over has no hint beyond %i',
  async (known) => {
    const pattern = new RegExp(`^${withoutNewHints(known)}$`, 'i');
    const texts = await fc.sample(text, { seed: 16, numRuns: 20_000 });
    const passed = texts.filter((cell) => pattern.test(Buffer.from(cell).toString('latin1')));
    expect(new Set(passed).size).toBeGreaterThan(30);
    const withMore = await Session.with({}, (session) =>
      session.arrays(sql`from (select unnest(from_json(${JSON.stringify(passed)}, '["varchar"]')) as text)
      where ${hintsOf(sql`text`)} & ${~known & 0xffff} <> 0`),
    );
    expect(withMore).toEqual([]);
  },
);
