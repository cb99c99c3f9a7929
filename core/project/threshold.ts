// Threshold rules: their schema, and the verdict that they give a measure.
import * as z from 'zod';
import { type Decimal, parseDecimal } from '../base/decimal.ts';
import { must, TieoutError } from '../base/errors.ts';
import { fillVariables, type Variables } from './variables.ts';

export type Verdict = 'passed' | 'warning' | 'failed';

/**
 * A rule cuts the number line at its bounds into bands, lowest first.
 * `ties[i]` says whether a measure that is on bound `i` belongs to the band below or above it.
 */
export interface Rule {
  name: string;
  bands: readonly Verdict[];
  ties: readonly ('below' | 'above')[];
}

const [P, W, F] = ['passed', 'warning', 'failed'] as const;

export const RULES = {
  'high-is-good': { name: 'High is good', bands: [F, P], ties: ['below'] },
  'high-is-good-with-alert': { name: 'High is good, with alert', bands: [F, W, P], ties: ['below', 'below'] },
  'high-is-bad': { name: 'High is bad', bands: [P, F], ties: ['below'] },
  'high-is-bad-with-alert': { name: 'High is bad, with alert', bands: [P, W, F], ties: ['below', 'below'] },
  'center-is-bad': { name: 'Center is bad', bands: [P, F, P], ties: ['above', 'below'] },
  'center-is-bad-with-alert': {
    name: 'Center is bad, with alert',
    bands: [P, W, F, W, P],
    ties: ['above', 'above', 'below', 'below'],
  },
  'center-is-good': { name: 'Center is good', bands: [F, P, F], ties: ['above', 'below'] },
  'center-is-good-with-alert': {
    name: 'Center is good, with alert',
    bands: [F, W, P, W, F],
    ties: ['above', 'above', 'below', 'below'],
  },
} as const satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

export const SECONDS_IN = { days: 86_400, hours: 3_600, minutes: 60, seconds: 1 } as const;

export const thresholdSchema = z
  .strictObject({
    rule: z.enum(Object.keys(RULES) as RuleId[]),
    bounds: z.array(z.string()).describe('Exact decimals or variables (@Name;), lowest first'),
    unit: z.enum(['number', 'percent', 'days', 'hours', 'minutes', 'seconds']).optional(),
  })
  .meta({ id: 'threshold' });

export type Threshold = z.infer<typeof thresholdSchema>;
export type Unit = NonNullable<Threshold['unit']>;

/** The default for a field. */
export const EXACT: Threshold = { rule: 'center-is-good', bounds: ['0', '0'] };

/** The default for a test's failed records. */
export const NONE_ALLOWED: Threshold = { rule: 'high-is-bad', bounds: ['0'] };

/** A threshold whose variables are filled in and whose bounds are checked. */
export interface Bands {
  rule: Rule;
  bounds: Decimal[];
  unit: Unit;
}

export function resolveThreshold(threshold: Threshold, variables: Variables, context: string): Bands {
  const rule: Rule = RULES[threshold.rule];
  const refuse = (cause: string): TieoutError => new TieoutError('definition', `${context}: ${cause}`);
  if (threshold.bounds.length !== rule.ties.length) {
    throw refuse(`${threshold.rule} takes ${rule.ties.length} bounds, and has ${threshold.bounds.length}.`);
  }
  const bounds = threshold.bounds.map((given) => {
    const text = fillVariables(given, variables, context);
    const bound = parseDecimal(text);
    if (!bound) throw refuse(`the bound "${text}" is not a number such as 0.01 or -5.`);
    return bound;
  });
  if (bounds.some((bound, i) => i > 0 && bound.lt(must(bounds[i - 1])))) {
    throw refuse(`the bounds ${bounds.map((b) => b.toFixed()).join(', ')} are out of order. Put the lowest first.`);
  }
  return { rule, bounds, unit: threshold.unit ?? 'number' };
}

/** The band of a measure. `against` is negative, zero or positive as the measure is below, on or above a bound. */
export function verdictOf({ rule, bounds }: Bands, against: (bound: Decimal) => number): Verdict {
  const band = bounds.findIndex((bound, i) => (rule.ties[i] === 'below' ? against(bound) <= 0 : against(bound) < 0));
  return must(rule.bands.at(band));
}

/**
 * Judges `amount`, or in percent `100 × amount / |whole|`, without dividing, so a measure on a bound is on it.
 * Some of none is infinite.
 */
export function judgeAmount(bands: Bands, amount: Decimal, whole: Decimal): Verdict {
  if (bands.unit !== 'percent' || amount.eq(0)) return verdictOf(bands, (bound) => amount.cmp(bound));
  return verdictOf(bands, (bound) => amount.times(100).cmp(bound.times(whole.abs())));
}
