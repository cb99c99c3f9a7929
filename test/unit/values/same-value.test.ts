import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { both } from '../../../core/base/sides.ts';
import { ident, sql } from '../../../core/base/sql.ts';
import { plainFormat } from '../../../core/values/cell-format.ts';
import { equalByValue } from '../../../core/values/equality.ts';
import { fastParserFor, fastParsers } from '../../../core/values/fast-parsers.ts';
import { hintsOf } from '../../../core/values/hints.ts';
import { sameValuePattern, sameValueWithoutNewHints } from '../../../core/values/same-value.ts';

const session = await Session.open();
afterAll(() => session.close());

const formatOf = ([mark, order]) => ({
  ...plainFormat('auto'),
  decimalMark: { value: mark, fixed: false },
  dateOrder: { value: order, fixed: false },
});
const [AMERICAN, GERMAN] = [formatOf(['.', 'mdy']), formatOf([',', 'dmy'])];

const regexOf = (parsers) => new RegExp(`^${sameValuePattern(parsers)}$`);
const oneOf = (...choices) => fc.constantFrom(...choices);

/** Two cells that mostly have the same parts, each written in a way of its own. */
function nearPairs(parts, style, write) {
  const names = Object.keys(parts);
  const change = fc.option(
    oneOf(...names).chain((name) => fc.record({ [name]: parts[name] })),
    { freq: 2 },
  );
  return fc
    .tuple(fc.record(parts), change, style, style)
    .map(([value, changed, first, second]) => [write(value, first), write({ ...value, ...changed }, second)]);
}

const numbers = nearPairs(
  {
    sign: oneOf('', '', '-'),
    whole: oneOf('0', '1', '12', '100', '125', '1000', '1234', '12345', '1234567', '1000000000000'),
    places: oneOf('', '0', '5', '05', '25', '234'),
  },
  fc.record({ marks: oneOf('.,', ',.', '.', ','), zeros: oneOf('', '', '0', '00') }),
  ({ sign, whole, places }, { marks: [point, group = ''], zeros }) =>
    sign + whole.replace(/\B(?=(\d{3})+$)/g, group) + (places + zeros && point + places + zeros),
);

const dates = nearPairs(
  {
    year: oneOf('2024', '2026', '0000'),
    month: oneOf(0, 1, 2, 2, 4, 10, 11, 12, 13),
    day: oneOf(0, 1, 2, 10, 11, 28, 29, 30, 31, 32),
    hour: oneOf(0, 0, 1, 2, 10, 20, 24),
    minute: oneOf('00', '00', '01', '10'),
    second: oneOf('00', '00', '01', '10', '00.5'),
  },
  fc.record({
    layout: oneOf('Y-M-D', 'Y-M-D', 'D.M.Y', 'D/M/Y', 'M/D/Y'),
    clock: oneOf('', ' h:m', ' h:m:s', ' h:m:s', 'Th:m:sZ', ' h:m:s.000', ' h:m:s+01'),
    width: oneOf(2, 2, 1),
  }),
  ({ year, month, day, hour, minute, second }, { layout, clock, width }) => {
    const [M, D, h] = [month, day, hour].map((part) => String(part).padStart(width, '0'));
    return (layout + clock).replace(/[YMDhms]/g, (name) => ({ Y: year, M, D, h, m: minute, s: second })[name]);
  },
);

test.each([
  ['American against German', { master: AMERICAN, compared: GERMAN }],
  ['German against American', { master: GERMAN, compared: AMERICAN }],
  ['German against German', { master: GERMAN, compared: GERMAN }],
])('two cells that a pattern takes are equal: %s', async (_, format) => {
  const parsers = both((side) => fastParsers(format[side]));
  const patterns = parsers.master.flatMap((master) =>
    parsers.compared.flatMap((compared) => (master.kind === compared.kind ? regexOf({ master, compared }) : [])),
  );
  const pairs = await fc.sample(fc.oneof(numbers, dates, dates, dates), { seed: 16, numRuns: 20_000 });
  const taken = pairs.filter(([master, compared]) => patterns.some((one) => one.test(`${master}\n${compared}\n`)));
  expect(taken.length).toBeGreaterThan(500);

  const isEqual = equalByValue({ column: { key: false }, format }, both(ident));
  const unequal = await session.arrays(sql`
    from (select pair[1] as master, pair[2] as compared
          from (select unnest(from_json(${JSON.stringify(taken)}, '[["varchar"]]')) as pair)) where not ${isEqual}`);
  expect(unequal).toEqual([]);
});

test("two cells that a pattern without new hints takes have only their parsers' hints", async () => {
  const pairs = await fc.sample(fc.oneof(numbers, dates, dates), { seed: 16, numRuns: 20_000 });
  const taken = fastParsers(AMERICAN).flatMap((master) =>
    fastParsers(GERMAN).flatMap((compared) => {
      const known = { master: master.hints, compared: compared.hints };
      const pattern = new RegExp(`^${sameValueWithoutNewHints({ master, compared }, known, [])}$`);
      const fitting = pairs.filter((pair) => pattern.test(`${pair.join('\n')}\n`));
      return fitting.flatMap(([first, second]) => [
        { text: first, known: known.master },
        { text: second, known: known.compared },
      ]);
    }),
  );
  expect(taken.length).toBeGreaterThan(500);
  const withNewHints = await session.arrays(sql`
    from (select unnest(from_json(${JSON.stringify(taken)}, '[{"text": "varchar", "known": "integer"}]'), recursive := true))
    where ${hintsOf(ident('text'))} & ~known <> 0`);
  expect(withNewHints).toEqual([]);
});

test.each([
  ['1234.5', '1.234,50', true],
  ['1,234,567.00', '1234567', true],
  ['123456789012345678.5', '123.456.789.012.345.678,50', true],
  ['123456789012345678.5', '123.456.789.012.345.679,50', false],
  ['12.5', '125', false],
  ['1.234', '1.234', false],
  ['2026-03-31', '31.03.2026', true],
  ['2026-03-01 00:00:00', '1.3.2026', true],
  ['2026-03-01T09:30:00Z', '01/03/2026 9:30', true],
  ['2026-03-01 10:00:00', '01.03.2026 1:00', false],
  ['2026-04-31', '31.04.2026', false],
])('an American %s and a German %s are taken: %s', (master, compared, isTaken) => {
  const parsers = { master: fastParserFor([master], AMERICAN), compared: fastParserFor([compared], GERMAN) };
  expect(regexOf(parsers).test(`${master}\n${compared}\n`)).toBe(isTaken);
});

test.each([
  ['2026-03-01 10:00:00.123', '2026-03-01T10:00:00.123Z', true],
  ['1234.5', '1234.50', true],
  ['0.125', '0.1250', undefined],
])('where the first cells are %s and %s, the pattern without new hints takes them: %s', (first, second, isTaken) => {
  const parsers = { master: fastParserFor([first], AMERICAN), compared: fastParserFor([second], AMERICAN) };
  const pattern = sameValueWithoutNewHints(
    parsers,
    both((side) => parsers[side].hints),
    [first, second],
  );
  expect(pattern && new RegExp(`^${pattern}$`).test(`${first}\n${second}\n`)).toBe(isTaken);
});

test('a number and a date have no pattern', () => {
  const parsers = { master: fastParserFor(['1.5'], AMERICAN), compared: fastParserFor(['1.5.2026'], GERMAN) };
  expect(sameValuePattern(parsers)).toBeUndefined();
});
