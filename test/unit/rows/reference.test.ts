import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { compareTables } from '../../support/tables.ts';

// Values are drawn first and then spelled, so the reference parses nothing and shares no code with the engine.

const PLACES = 45;
const ONE = 10n ** BigInt(PLACES);

function exact(text) {
  const [whole, fraction = ''] = text.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

const LONG = '123456789012345678901234567890123456789012';
const NUMBERS = ['0', '1', '-1', '1.01', '0.99', '1.1', '2', '1.234', '1234', '100', '101', '-100', '-101', '0.01'];
NUMBERS.push(LONG, `${LONG}.01`, `1.${'0'.repeat(39)}1`, '73000000000000412.31', '73000000000000412.32');
const BOUNDS = [
  `-1${'0'.repeat(80)}`,
  '-1',
  '-0.01',
  '0',
  '0',
  '0.01',
  '1',
  '10',
  `1${'0'.repeat(80)}`,
  `0.${'0'.repeat(39)}1`,
];

const number = fc.constantFrom(...NUMBERS).map((plain) => ({ kind: 'number', plain }));
const date = fc.constantFrom([1, 2], [2, 1], [2, 2], [12, 31]).map(([month, day]) => ({ kind: 'date', month, day }));
const text = fc
  .constantFrom('a', 'A', 'a ', '007', 'NA', '\u00e9', 'x\0y', 'x\u001fy', '\u0001')
  .map((plain) => ({ kind: 'text', plain }));
const whole = fc.integer({ min: 1, max: 6 }).map((n) => ({ kind: 'key', plain: String(n) }));
const nullable = (...values) => fc.oneof(...values, ...values, fc.constant(null));
const row = fc.tuple(
  nullable(whole, whole, whole, date),
  nullable(number, number, text),
  nullable(date),
  nullable(text),
);

function spell(value, { mark, order }, style) {
  if (value === null) return style % 2 ? '' : null;
  if (value.kind === 'text') return style % 2 ? value.plain.normalize('NFD') : value.plain;
  if (value.kind === 'key') return style % 3 ? value.plain : `${value.plain}${mark}0`;
  if (value.kind === 'date') {
    const [day, month] = [value.day, value.month].map((n) => String(n).padStart(2, '0'));
    const local = order === 'dmy' ? `${day}/${month}/2026` : `${month}/${day}/2026`;
    return [`2026-${month}-${day}`, local, local, `${local} 00:00`][style % 4];
  }
  const [digits, fraction = ''] = value.plain.replace('-', '').split('.');
  const groups = style % 2 ? digits.replace(/\B(?=(\d{3})+$)/g, mark === '.' ? ',' : '.') : digits;
  const decimals = style % 3 === 0 ? `${fraction}0` : fraction;
  const size = decimals ? groups + mark + decimals : groups;
  return value.plain.startsWith('-') ? [`-${size}`, `(${size})`, `${size}-`][style % 3] : size;
}

const BANDS = {
  'high-is-good': (at, [a]) => (at(a) <= 0 ? 'F' : 'P'),
  'high-is-good-with-alert': (at, [a, b]) => (at(a) <= 0 ? 'F' : at(b) <= 0 ? 'W' : 'P'),
  'high-is-bad': (at, [a]) => (at(a) <= 0 ? 'P' : 'F'),
  'high-is-bad-with-alert': (at, [a, b]) => (at(a) <= 0 ? 'P' : at(b) <= 0 ? 'W' : 'F'),
  'center-is-bad': (at, [a, b]) => (at(a) >= 0 && at(b) <= 0 ? 'F' : 'P'),
  'center-is-bad-with-alert': (at, [a, b, c, d]) =>
    at(a) < 0 || at(d) > 0 ? 'P' : at(b) >= 0 && at(c) <= 0 ? 'F' : 'W',
  'center-is-good': (at, [a, b]) => (at(a) >= 0 && at(b) <= 0 ? 'P' : 'F'),
  'center-is-good-with-alert': (at, [a, b, c, d]) =>
    at(a) < 0 || at(d) > 0 ? 'F' : at(b) >= 0 && at(c) <= 0 ? 'P' : 'W',
};
const BOUND_COUNTS = [1, 2, 1, 2, 2, 4, 2, 4];

const threshold = (units) =>
  fc.nat(7).chain((i) =>
    fc.record({
      rule: fc.constant(Object.keys(BANDS)[i]),
      unit: fc.constantFrom(...units),
      bounds: fc
        .array(fc.constantFrom(...BOUNDS), { minLength: BOUND_COUNTS[i], maxLength: BOUND_COUNTS[i] })
        .map((bounds) => bounds.sort((a, b) => Number(exact(a) - exact(b)))),
    }),
  );

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const sizeOf = (value) =>
  value?.kind === 'date' ? BigInt(Date.UTC(2026, value.month - 1, value.day) / 864e5) * ONE : exact(value.plain);

function fieldVerdict(master, compared, { rule, bounds, unit } = { rule: 'center-is-good', bounds: ['0', '0'] }) {
  const judge = (at) => BANDS[rule](at, bounds.map(exact));
  if (same(master, compared)) return judge((bound) => -bound);
  if (master?.kind !== compared?.kind || master.kind === 'text') return 'F';
  const [base, gap] = [sizeOf(master), sizeOf(compared) - sizeOf(master)];
  if (unit !== 'percent') return judge((bound) => gap - bound);
  return judge((bound) => (base === 0n ? gap : gap * 100n * ONE - bound * (base < 0n ? -base : base)));
}

function mostPairs([first, ...rest], compared, passes) {
  if (!first) return 0;
  const taking = compared.map((other, i) =>
    passes(first, other) ? 1 + mostPairs(rest, compared.toSpliced(i, 1), passes) : 0,
  );
  return Math.max(mostPairs(rest, compared, passes), ...taking);
}

/** `unsure` counts the warned or failed pairs left in groups where more than one pairing is right. */
function reference(master, compared, hasKey, thresholds) {
  const verdict = (m, c) => {
    const all = [1, 2, 3].map((i) => fieldVerdict(m[i], c[i], thresholds[i]));
    return ['F', 'W', 'P'].find((v) => all.includes(v));
  };
  const counts = { P: 0, W: 0, F: 0, unsure: 0, tolerated: 0, onlyInMaster: 0, onlyInCompared: 0 };
  const keyOf = (r) => JSON.stringify(hasKey ? r[0] : r);
  for (const key of new Set([...master, ...compared].map(keyOf))) {
    const right = compared.filter((r) => keyOf(r) === key);
    const left = master.filter((m) => {
      const twin = keyOf(m) === key ? right.findIndex((c) => same(m, c)) : -1;
      if (twin >= 0) counts[verdict(m, right.splice(twin, 1)[0])]++;
      return keyOf(m) === key && twin < 0;
    });
    const pairs = Math.min(left.length, right.length);
    const passing = mostPairs(left, right, (m, c) => verdict(m, c) === 'P');
    counts.P += passing;
    counts.tolerated += passing;
    if (left.length * right.length === 1 && !passing) counts[verdict(left[0], right[0])]++;
    else counts.unsure += pairs - passing;
    counts.onlyInMaster += left.length - pairs;
    counts.onlyInCompared += right.length - pairs;
  }
  return counts;
}

const locale = fc.record({ mark: fc.constantFrom('.', ','), order: fc.constantFrom('dmy', 'mdy'), told: fc.boolean() });
const fate = fc.record({
  row,
  other: row,
  change: fc.nat(7),
  styles: fc.tuple(fc.nat(11), fc.nat(11)),
  copied: fc.boolean(),
});
const scenario = fc.record({
  rows: fc.array(fate, { maxLength: 12, size: 'max' }),
  locales: fc.oneof(
    fc.tuple(locale, locale),
    locale.map((one) => [one, one]),
  ),
  hasKey: fc.constantFrom(true, true, true, false),
  amount: fc.option(threshold(['number', 'percent']), { nil: undefined }),
  booked: fc.option(threshold(['days']), { nil: undefined, freq: 2 }),
  route: fc.record({
    byKey: fc.boolean(),
    pack: fc.boolean(),
    respelled: fc.subarray([0, 1, 2]),
    unseen: fc.boolean(),
    short: fc.boolean(),
  }),
  keepEqual: fc.constantFrom('never', 'always'),
});

/** A row that shows how its side is written, for the sides that are not told. */
const TELLING = [
  { kind: 'key', plain: '9' },
  { kind: 'number', plain: '7.5' },
  { kind: 'date', month: 12, day: 31 },
  null,
];

async function check({ rows, locales, hasKey, amount, booked, route, keepEqual }) {
  const sides = [[{ values: TELLING, style: 1 }], [{ values: TELLING, style: 1 }]];
  for (const { row, other, change, styles, copied } of rows) {
    const changed = change <= 3 ? row.with(change, other[change]) : row;
    if (change !== 4) sides[0].push({ values: row, style: styles[0] });
    if (change !== 5) sides[1].push({ values: changed, style: styles[copied ? 0 : 1] });
  }
  const thresholds = hasKey ? Object.fromEntries(Object.entries({ amount, booked }).filter(([, rule]) => rule)) : {};
  const [master, compared] = sides.map((side) => side.map(({ values }) => values));
  const expected = reference(master, compared, hasKey, [undefined, thresholds.amount, thresholds.booked]);

  const spelled = sides.map((side, i) =>
    side.map(({ values, style }) => values.map((v) => spell(v, locales[i], style))),
  );
  const [first, second] = locales.map(({ mark, order, told }) => (told ? { decimalMark: mark, dateOrder: order } : {}));
  const firstCells = ([first]) => first.map((text) => [text].filter(Boolean));
  // These are the routes of large inputs, on which nothing but the first rows has been seen.
  const adjust = (plan) => {
    Object.assign(plan, { byKey: route.byKey, pack: route.pack, respelled: new Set(route.respelled) });
    if (route.short) plan.firstCells = { master: firstCells(spelled[0]), compared: firstCells(spelled[1]) };
    if (!route.unseen) return;
    for (const side of ['master', 'compared']) {
      plan.surveyed[side].clear();
      plan.clues[side] = [];
      plan.watched[side] = new Set(route.respelled.filter((index) => plan.telling[side].includes(index)));
    }
  };
  await Session.with({}, async (session) => {
    const options = {
      key: hasKey ? ['id'] : [],
      thresholds,
      spelling: { master: first, compared: second },
      adjust,
      keepEqual,
    };
    const { rows: got, evidence } = await compareTables(
      session,
      ['id', 'amount', 'booked', 'note'],
      ...spelled,
      options,
    );
    const { P: passed, tolerated, onlyInMaster, onlyInCompared } = expected;
    expect(got).toMatchObject({
      master: master.length,
      compared: compared.length,
      passed,
      tolerated,
      onlyInMaster,
      onlyInCompared,
    });
    expect(got.warned).toBeGreaterThanOrEqual(expected.W);
    expect(got.failed).toBeGreaterThanOrEqual(expected.F);
    expect(got.warned + got.failed).toBe(expected.W + expected.F + expected.unsure);

    const kept = await session.one(sql`
      select count(*)::int as records, count(distinct sort_key)::int as places, count(distinct (key, nth))::int as identities
      from ${evidence.records} where ${keepEqual === 'always'} or status <> 'equal'`);
    const records =
      (keepEqual === 'always' ? passed : tolerated) + got.warned + got.failed + onlyInMaster + onlyInCompared;
    expect(kept).toEqual({ records, places: records, identities: records });
  });
}

test('the engine agrees with a plain reference by every route', { timeout: 1_800_000 }, () =>
  fc.assert(fc.asyncProperty(scenario, check), {
    seed: Number(process.env.TIEOUT_SEED ?? 2026),
    numRuns: Number(process.env.TIEOUT_RUNS ?? 80),
    endOnFailure: true,
  }),
);
