// The row comparison in its plainest form, over values that need no parsing. It shares no code with the engine.

import { exact, NAMES, ONE } from './scenarios.ts';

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
const EXACT = { rule: 'center-is-good', bounds: ['0', '0'] };
const STATUSES = { P: 'tolerated', W: 'warned', F: 'failed' };

function sizeOf({ kind, month, day, plain }) {
  return kind === 'date' ? BigInt(Date.UTC(2026, month - 1, day) / 864e5) * ONE : exact(plain);
}

function identity(name, value, { trim, ignoreCase }) {
  if (name !== 'note' || value === null) return JSON.stringify(value);
  const trimmed = trim ? value.plain.trim() : value.plain;
  return ignoreCase ? trimmed.toLowerCase() : trimmed;
}

/** A cell's status, which is null if it is equal and passes, and for two amounts their `gap`. */
function judgeCell(name, master, compared, { thresholds, textRules, currenciesClash }) {
  const { rule, bounds, unit } = thresholds[name] ?? EXACT;
  const judge = (at) => STATUSES[BANDS[rule](at, bounds.map(exact))];
  if (master?.kind === 'number' && currenciesClash) return { status: 'failed' };
  if (identity(name, master, textRules) === identity(name, compared, textRules)) {
    const status = judge((bound) => -bound);
    return { equal: true, status: status === 'tolerated' ? null : status };
  }
  if (master?.kind !== compared?.kind || !['number', 'date'].includes(master.kind)) return { status: 'failed' };
  const base = sizeOf(master);
  const gap = sizeOf(compared) - base;
  const inPercent = (bound) => (base === 0n ? gap : gap * 100n * ONE - bound * (base < 0n ? -base : base));
  const status = judge(unit === 'percent' ? inPercent : (bound) => gap - bound);
  return { status, gap: master.kind === 'number' ? gap : undefined };
}

function mostPairs([first, ...rest], compared, passes) {
  if (!first) return 0;
  const taking = compared.map((other, i) =>
    passes(first, other) ? 1 + mostPairs(rest, compared.toSpliced(i, 1), passes) : 0,
  );
  return Math.max(mostPairs(rest, compared, passes), ...taking);
}

/**
 * The counts, the duplicates, and the `certain` pairs: those with a key of their own. `unsure` counts the warned or
 * failed pairs in groups where more than one pairing is right.
 */
export function reference(master, compared, rules) {
  const cellsOf = (m, c) => NAMES.map((name) => judgeCell(name, m.values[name], c.values[name], rules));
  const verdict = (m, c) =>
    ['failed', 'warned'].find((worst) => cellsOf(m, c).some(({ status }) => status === worst)) ?? 'passed';
  const keyOf = ({ values }) => JSON.stringify(rules.key.map((name) => values[name]));

  const counts = { passed: 0, warned: 0, failed: 0, unsure: 0, tolerated: 0, onlyInMaster: 0, onlyInCompared: 0 };
  const duplicates = { master: { keys: 0, rows: 0 }, compared: { keys: 0, rows: 0 } };
  const certain = [];
  const hasKey = rules.key.length > 0;
  for (const key of new Set([...master, ...compared].map(keyOf))) {
    const [masters, right] = [master, compared].map((rows) => rows.filter((row) => keyOf(row) === key));
    for (const [side, { length }] of Object.entries({ master: masters, compared: right })) {
      if (!hasKey || length < 2) continue;
      duplicates[side].keys++;
      duplicates[side].rows += length;
    }
    if (hasKey && masters.length === 1 && right.length === 1) {
      certain.push({ master: masters[0], cells: cellsOf(masters[0], right[0]) });
    }
    const left = masters.filter((m) => {
      const partner = right.findIndex((c) => cellsOf(m, c).every(({ equal }) => equal));
      if (partner >= 0) counts[verdict(m, right.splice(partner, 1)[0])]++;
      return partner < 0;
    });
    const pairs = hasKey ? Math.min(left.length, right.length) : 0;
    const passing = hasKey ? mostPairs(left, right, (m, c) => verdict(m, c) === 'passed') : 0;
    counts.passed += passing;
    counts.tolerated += passing;
    if (hasKey && left.length * right.length === 1 && !passing) counts[verdict(left[0], right[0])]++;
    else counts.unsure += pairs - passing;
    counts.onlyInMaster += left.length - pairs;
    counts.onlyInCompared += right.length - pairs;
  }
  return { counts, duplicates, certain };
}
