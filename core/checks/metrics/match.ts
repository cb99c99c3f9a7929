import * as z from 'zod';
import { Decimal } from '../../base/decimal.ts';
import { must, TieoutError } from '../../base/errors.ts';
import { both, bothAsync, type Side } from '../../base/sides.ts';
import { EXACT, type Threshold } from '../../project/threshold.ts';
import { fillVariables } from '../../project/variables.ts';
import { type Entry, entry, type Heading } from '../entry.ts';
import type { Lazy } from '../lazy.ts';
import { amountOf, bandsOf, parseFraction, within } from '../measure.ts';
import { type Amount, amountOption, column, option, optionalColumn, severity, thresholdOption } from '../options.ts';
import type { Outcome } from '../outcome.ts';
import { inputOn } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { valueCount } from './counts.ts';
import { unlessCurrenciesDiffer } from './currency.ts';
import { judgeDifference, type SideValues } from './difference.ts';
import { frequencyEvidence } from './frequency-evidence.ts';
import { hintFor } from './hints.ts';
import { defaultKey, noKey } from './key.ts';
import { askBoth, liveProfile, type Profile, type Profiles, profilesOf } from './profiles.ts';
import { askAgainstBaseline } from './saved-side.ts';
import type { Statistic, Value } from './statistic.ts';
import { askSides } from './two-sides.ts';

export const against = option(z.enum(['master', 'baseline']).optional(), {
  label: 'Compare with',
  help: 'The saved baseline if the pair has one, else the master',
  placeholder: 'Automatic',
  advanced: true,
});

export const expected = amountOption('Expected value', {
  help: "A fixed value, in place of the master's or the baseline's",
  advanced: true,
});

export const differenceThreshold = thresholdOption('On compared minus master', { judges: 'difference' });

export interface Referring {
  against?: 'master' | 'baseline';
  expected?: Amount;
}

const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?)?$/;

type Form = 'number' | 'date' | 'opaque';

function formOf({ opaque, id }: Statistic): Form {
  return opaque ? 'opaque' : id.endsWith('-date') ? 'date' : 'number';
}

/** A fixed value in the spelling that its statistic has. */
function expectedValue(context: PairContext, amount: Amount, form: Form): string {
  const place = 'The expected value';
  if (form === 'number') return amountOf(amount, context, place).toFixed();
  const written = fillVariables(String(amount), context.scope.variables, place);
  if (form === 'opaque') return written;
  const [, day, clock = '00:00', seconds = ':00'] = DATE.exec(written.trim()) ?? [];
  if (day) return `${day} ${clock}${seconds}`;
  throw new TieoutError(
    'definition',
    `${place}: "${written}" is not a date such as 2026-12-31 or 2026-12-31 18:00:00.`,
  );
}

/** The sides of a Match test. With a fixed value to expect, the dataset is all that is needed. */
export async function matchProfiles(context: PairContext, test: Referring, form: Form = 'number'): Promise<Profiles> {
  if (test.expected === undefined) return profilesOf(context, test.against);
  const fixed = expectedValue(context, test.expected, form);
  const value = async (): Promise<Lazy<Value>> => async () => fixed;
  const compared = liveProfile(context, await inputOn(context, {}));
  const master: Profile = { ...compared, rows: value, statistic: value };
  return { master, compared, places: { master: 'is expected', compared: 'in the dataset' } };
}

/** Facts about the master that decide whether the Table Comparison set has a test. */
export type Facts = (statistic: Statistic) => Value;

export interface MatchDeclaration extends Heading {
  statistic: Statistic;
  /** When the test is generated, for a column of its types. */
  when(facts: Facts, rows: number): boolean;
  /** The default for a relative tolerance, if the test has one. */
  relative?(floats: boolean): string;
  /** The allowance for rounding, for each value, where the relative tolerance is not zero. */
  rounding?: string;
}

interface MatchTest extends Referring {
  column: string;
  key?: string;
  relativeTolerance?: Amount;
  threshold?: Threshold;
}

async function relativeTolerance(
  { relative }: MatchDeclaration,
  test: MatchTest,
  profiles: Profiles,
  context: PairContext,
): Promise<Decimal | undefined> {
  if (test.threshold || !relative) return undefined;
  const floats = await bothAsync((side) => profiles[side].isFloat(test.column));
  const share = amountOf(
    test.relativeTolerance ?? relative(floats.master || floats.compared),
    context,
    'The relative tolerance',
  );
  if (share.lt(0)) throw new TieoutError('definition', 'The relative tolerance cannot be negative.');
  return share.gt(0) ? share : undefined;
}

function askProfiles(
  context: PairContext,
  profiles: Profiles,
  statistic: Statistic,
  { column, expected }: MatchTest,
  key?: string,
): Promise<Lazy<SideValues>> {
  if (expected !== undefined) return askBoth(profiles, (profile) => profile.statistic(statistic, column, key));
  if (profiles.baseline) return askAgainstBaseline(context, profiles, statistic, column, key);
  const inputs = both((side) => must(profiles[side].input));
  return askSides(
    context,
    inputs,
    statistic,
    both(() => column),
    key,
  );
}

async function planMatch(declared: MatchDeclaration, test: MatchTest, context: PairContext): Promise<Lazy<Outcome>> {
  const { statistic } = declared;
  const profiles = await matchProfiles(context, test, formOf(statistic));
  const key = statistic.keyed ? (test.key ?? (await defaultKey(context, profiles)) ?? noKey()) : undefined;
  const values = await askProfiles(context, profiles, statistic, test, key);
  const count = await profiles.compared.statistic(valueCount, test.column);
  const share = await relativeTolerance(declared, test, profiles, context);
  return async () => {
    const [found, examined] = [await values(), Number(await count())];
    const compared = {
      what: `${statistic.name} of ${test.column}`,
      values: found,
      places: profiles.places,
      opaque: statistic.opaque,
      sum: statistic.id === 'sum',
      limit: share && `the relative tolerance is ${share.toFixed()}`,
    };
    const allowed =
      share &&
      parseFraction(found.master)
        ?.over.abs()
        .times(share)
        .plus(Decimal(declared.rounding ?? 0).times(examined));
    const judged = judgeDifference(compared, bandsOf(allowed ? within(allowed) : (test.threshold ?? EXACT), context));
    const signOf = (side: Side): Promise<string | undefined> => profiles[side].currency(test.column);
    const outcome = statistic.amount ? await unlessCurrenciesDiffer(judged, signOf, profiles.places) : judged;
    const details = { key, baseline: profiles.baseline?.savedAt };
    if (outcome.status === 'passed' || test.expected !== undefined) return { ...outcome, examined, details };
    const hint = await hintFor(statistic, profiles, test.column, key);
    const evidence = await frequencyEvidence(context, statistic, profiles, test.column);
    return { ...outcome, reason: hint ? `${outcome.reason}. ${hint}` : outcome.reason, examined, details, evidence };
  };
}

/** A test that a statistic of a column is the same as the master's or the baseline's. */
export function matchTest(declared: MatchDeclaration): Entry {
  const { statistic, relative } = declared;
  const key = optionalColumn('Key column', { placeholder: 'Chosen from the data' });
  const share = amountOption('Relative tolerance', {
    help: 'The difference allowed, as a fraction of the expected value: 0.001 is 0.1%',
  });
  return entry({
    ...declared,
    shape: 'metric',
    datasets: 2,
    fits: statistic.types,
    options: {
      column,
      ...(statistic.keyed && { key }),
      ...(relative && { relativeTolerance: share }),
      ...(formOf(statistic) === 'number' && { threshold: differenceThreshold }),
      expected,
      against,
      severity,
    },
    plan: (test, context) => planMatch(declared, test as MatchTest, context),
  });
}
