// Random pairs of tables. Values are drawn first and then written, so a reference needs to parse nothing.

import * as fc from 'fast-check';

const PLACES = 45;
export const ONE = 10n ** BigInt(PLACES);

/** A plain decimal as a whole number of its smallest unit. */
export function exact(text) {
  const [whole, fraction = ''] = text.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

const LONG = '123456789012345678901234567890123456789012';
const NUMBERS = ['0', '1', '-1', '1.01', '0.99', '1.1', '2', '1.234', '1234', '100', '101', '-100', '-101', '0.01'];
NUMBERS.push(LONG, `${LONG}.01`, `1.${'0'.repeat(39)}1`, '73000000000000412.31', '73000000000000412.32');
const HUGE = `1${'0'.repeat(80)}`;
const BOUNDS = [`-${HUGE}`, '-1', '-0.01', '0', '0', '0.01', '1', '10', HUGE, `0.${'0'.repeat(39)}1`];

const plain = (kind, ...values) => fc.constantFrom(...values).map((value) => ({ kind, plain: value }));
const number = plain('number', ...NUMBERS);
const text = plain('text', 'a', 'A', 'a ', '007', 'NA', '\u00e9', '\u00c9', 'x\0y', 'x\u001fy', '\u0001');
const whole = plain('key', '1', '2', '3', '4', '5', '6');
const date = fc.constantFrom([1, 2], [2, 1], [2, 2], [12, 31]).map(([month, day]) => ({ kind: 'date', month, day }));
const instant = fc.record({
  kind: fc.constant('instant'),
  month: fc.constantFrom(1, 7),
  hour: fc.constantFrom(10, 11),
});
const nullable = (...values) => fc.oneof(...values, ...values, fc.constant(null));

const VALUES = {
  id: nullable(whole, whole, whole, date),
  // Never null, since a file's reader passes over a row that is all null.
  part: plain('integer', '1', '1', '2'),
  amount: nullable(number, number, text),
  booked: nullable(date),
  note: nullable(text),
  stamp: nullable(instant),
  clock: nullable(plain('time', '08:30', '08:31', '20:30')),
  flag: nullable(plain('boolean', true, false)),
};
export const NAMES = Object.keys(VALUES);
const row = fc.record(VALUES);

function writeNumber({ plain }, { mark, currency }, style) {
  const [digits, fraction = ''] = plain.replace('-', '').split('.');
  const groups = style % 2 ? digits.replace(/\B(?=(\d{3})+$)/g, mark === '.' ? ',' : '.') : digits;
  const decimals = style % 3 === 0 ? `${fraction}0` : fraction;
  const size = decimals ? groups + mark + decimals : groups;
  const minus = plain.startsWith('-') ? '-' : '';
  if (currency) return currency === '$' ? `${minus}$${size}` : `${minus}${size} ${currency}`;
  return minus ? [`-${size}`, `(${size})`, `${size}-`][style % 3] : size;
}

const WRITERS = {
  number: writeNumber,
  integer: ({ plain }) => plain,
  text: ({ plain }, _, style) => (style % 2 ? plain.normalize('NFD') : plain),
  key: ({ plain }, { mark }, style) => (style % 3 ? plain : `${plain}${mark}0`),
  time: ({ plain }, _, style) => (style % 2 ? `${plain}:00` : plain.replace(/^0/, '')),
  boolean: ({ plain }, _, style) => (plain ? ['true', 'Y', '1'] : ['false', 'no', '0'])[style % 3],
  date(value, { order, zone }, style) {
    const [day, month] = [value.day, value.month].map((n) => String(n).padStart(2, '0'));
    const local = order === 'dmy' ? `${day}/${month}/2026` : `${month}/${day}/2026`;
    // Midnight in one zone is not midnight in another.
    return [`2026-${month}-${day}`, local, local, zone ? local : `${local} 00:00`][style % 4];
  },
  instant({ month, hour }, { zone }, style) {
    const at = (offset) => `2026-0${month}-15 ${hour + offset}:00:00`;
    const berlin = month === 7 ? 2 : 1;
    return [at(zone === 'Europe/Berlin' ? berlin : 0), `${at(0)}Z`, `${at(3)}+03:00`][style % 3];
  },
};

function write(value, format, style) {
  if (value === null) return style % 2 ? '' : null;
  return WRITERS[value.kind](value, format, style);
}

const BOUND_COUNTS = {
  'high-is-good': 1,
  'high-is-good-with-alert': 2,
  'high-is-bad': 1,
  'high-is-bad-with-alert': 2,
  'center-is-bad': 2,
  'center-is-bad-with-alert': 4,
  'center-is-good': 2,
  'center-is-good-with-alert': 4,
};

const threshold = (units) =>
  fc.constantFrom(...Object.entries(BOUND_COUNTS)).chain(([rule, count]) =>
    fc.record({
      rule: fc.constant(rule),
      unit: fc.constantFrom(...units),
      bounds: fc
        .array(fc.constantFrom(...BOUNDS), { minLength: count, maxLength: count })
        .map((bounds) => bounds.sort((a, b) => Number(exact(a) - exact(b)))),
    }),
  );

/** Picks evenly. fast-check's own choices lean towards the first values. */
const pick = (...values) => fc.noBias(fc.constantFrom(...values));
const sometimes = (arbitrary) => fc.noBias(fc.oneof(arbitrary, fc.constant(undefined)));

const format = fc.record({
  mark: pick('.', ','),
  order: pick('dmy', 'mdy'),
  /** The dataset's settings give the mark and the order. */
  told: pick(true, false, false),
  currency: pick('', '', '', '$', '$', '€'),
  /** `part` is held as an integer, unless the side is a CSV file. */
  native: pick(true, true, false),
});

const change = fc.record({
  row,
  other: row,
  /** A column that the compared side takes from the other row, a side that lacks the row, or nothing. */
  what: pick(...NAMES, 'amount', 'amount', 'booked', 'master', 'compared', '', '', ''),
  styles: fc.tuple(fc.nat(11), fc.nat(11)),
  copied: fc.boolean(),
});

export const scenario = fc.record({
  changes: fc.noBias(fc.array(change, { maxLength: 12, size: 'max' })),
  formats: fc.noBias(
    fc.oneof(
      fc.tuple(format, format),
      format.map((one) => [one, one]),
    ),
  ),
  // Zones take DuckDB long to plan, so they are rare.
  zones: pick(...Array(14).fill([]), ['Europe/Berlin', 'UTC'], ['Europe/Berlin', 'Europe/Berlin']),
  key: pick(['id'], ['id'], ['id', 'part'], []),
  amount: sometimes(threshold(['number', 'percent'])),
  booked: sometimes(sometimes(threshold(['days']))),
  textRules: fc.record({ trim: pick(true, false, false), ignoreCase: pick(true, false, false) }),
  media: pick(['table', 'table'], ['table', 'table'], ['csv', 'csv'], ['csv', 'csv'], ['table', 'csv']),
  hintComesLast: pick(true, false),
  joinMethod: pick('hash', 'hash', 'group'),
  sampleRows: pick(1, 1, 3, undefined),
  keepEqual: pick('never', 'never', 'always'),
});

/** A row that shows how its side is written, for the sides that are not told. */
const HINT_ROW = {
  ...Object.fromEntries(NAMES.map((name) => [name, null])),
  id: { kind: 'key', plain: '9' },
  part: { kind: 'integer', plain: '1' },
  amount: { kind: 'number', plain: '7.5' },
  booked: { kind: 'date', month: 12, day: 31 },
};

/** Each side's format and rows. A row has its `values`, and its `cells` as they are written. */
export function sidesOf({ changes, formats, zones, hintComesLast }) {
  return ['master', 'compared'].map((side, i) => {
    const format = { ...formats[i], zone: zones[i] };
    const drawn = changes
      .filter(({ what }) => what !== side)
      .map(({ row, other, what, styles, copied }) => ({
        values: side === 'compared' && NAMES.includes(what) ? { ...row, [what]: other[what] } : row,
        style: styles[copied ? 0 : i],
      }));
    const rows = drawn.toSpliced(hintComesLast ? drawn.length : 0, 0, { values: HINT_ROW, style: 1 });
    const written = ({ values, style }) => ({ values, cells: NAMES.map((name) => write(values[name], format, style)) });
    return { format, rows: rows.map(written) };
  });
}
