// Estimates the spread of a model's errors.

import { sum } from '../../../base/sum.ts';
import { DAY, dayOf, HOUR, isWeekend, timeOfDay, WEEK } from '../../../catalogue/monitors/calendar.ts';
import type { Fit } from './arima.ts';
import type { Grid } from './grid.ts';
import { dot } from './least-squares.ts';

/** What is left of a series once its regression and its ARIMA terms are taken out. */
export interface Noise {
  /** The standard deviation at the time of the week when it is largest. */
  widest: number;
  /** `shift` is what the seasonal autoregressive term adds to the forecast. */
  at(slot: number): { shift: number; sd: number; freedom: number };
}

interface Residual {
  slot: number;
  error: number;
  /** What the residual adds to the degrees of freedom. */
  weight: number;
}

interface Spread {
  variance: number;
  freedom: number;
}

function spreadOf(residuals: readonly Residual[]): Spread {
  const freedom = sum(residuals.map(({ weight }) => weight));
  return { variance: sum(residuals.map(({ error }) => error * error)) / Math.max(freedom, 0.5), freedom };
}

/** The spread of a part of the residuals if it clearly differs from the whole's, and otherwise the whole's. */
function spreadOfPart(part: readonly Residual[], whole: Spread): Spread {
  const own = spreadOf(part);
  const ratio = own.variance / whole.variance;
  const evidence = own.freedom * (ratio - 1 - Math.log(ratio));
  // Noise grows with a table more often than it shrinks, so a rise needs less evidence.
  return own.freedom >= 8 && evidence > (ratio > 1 ? 3 : 7) ? own : whole;
}

/** The daily or weekly lag at which the residuals repeat most, if they clearly do. */
function seasonalTerm(errors: ReadonlyMap<number, number>, step: number): { lag: number; share: number } | undefined {
  const lags = [DAY / step, WEEK / step].filter((lag) => Number.isInteger(lag) && lag > 1);
  const terms = lags.map((lag) => {
    let [product, squares, pairs] = [0, 0, 0];
    for (const [slot, error] of errors) {
      const earlier = errors.get(slot - lag);
      if (earlier === undefined) continue;
      product += error * earlier;
      squares += (error * error + earlier * earlier) / 2;
      pairs++;
    }
    return { lag, share: product / squares, pairs };
  });
  return terms.filter(({ share, pairs }) => share * Math.sqrt(pairs) > 2.5).sort((a, b) => b.share - a.share)[0];
}

export function noiseOf(fit: Fit, grid: Grid, least: number): Noise {
  const errorOf = ({ x, y }: Fit['innovations'][number]): number => y - dot(x, fit.coefficients);
  const errors = new Map(fit.innovations.filter(({ steps }) => steps === 1).map((each) => [each.slot, errorOf(each)]));
  const season = seasonalTerm(errors, grid.step);
  const shiftAt = (slot: number): number => (season ? season.share * (errors.get(slot - season.lag) ?? 0) : 0);
  const next = (fit.innovations.at(-1)?.slot ?? 0) + 1;

  // Steps on which nothing was loaded say nothing of how much a load varies.
  const residuals = fit.innovations
    .filter(({ changed }) => changed)
    .slice(-250)
    .map((each) => ({ slot: each.slot, error: errorOf(each), weight: 1 - fit.leverage(each.x) }));
  const period = (slot: number): number => {
    const time = grid.origin + slot * grid.step;
    return grid.step > DAY ? 0 : Math.floor(timeOfDay(time) / (6 * HOUR)) + (isWeekend(dayOf(time)) ? 4 : 0);
  };
  const spreadAt = (slot: number, all: readonly Residual[]): Spread => {
    const whole = spreadOf(all);
    const alike = all.filter((residual) => period(residual.slot) === period(slot));
    const others = spreadOf(all.filter((residual) => period(residual.slot) !== period(slot)));
    const distinct = others.freedom >= 8 && spreadOfPart(alike, others) !== others && alike.length < all.length;
    return distinct ? spreadOfPart(alike.slice(-25), spreadOf(alike)) : spreadOfPart(all.slice(-25), whole);
  };
  const sdOf = ({ variance }: Spread): number => Math.max(Math.sqrt(variance), least);
  const periods = new Map(residuals.map(({ slot }) => [period(slot), slot]));
  return {
    widest: Math.max(
      sdOf(spreadOf(residuals)),
      ...[...periods.values()].map((slot) => sdOf(spreadAt(slot, residuals))),
    ),
    at(slot) {
      const seasonal = season && slot === next && errors.has(slot - season.lag);
      const left = seasonal
        ? residuals.map((each) => ({ ...each, error: each.error - shiftAt(each.slot) }))
        : residuals;
      const spread = spreadAt(slot, left);
      return { shift: seasonal ? shiftAt(slot) : 0, sd: sdOf(spread), freedom: spread.freedom };
    },
  };
}
