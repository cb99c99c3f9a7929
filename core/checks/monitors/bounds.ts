// Turns a forecast into a monitor's bounds.
import { Decimal } from '../../base/decimal.ts';
import { type Calendar, calendarOf } from '../../catalogue/monitors/calendar.ts';
import type { SeriesTest } from '../../catalogue/monitors/options.ts';
import type { Sample } from './details.ts';
import { type Band, forecast, outlook } from './forecast/forecast.ts';
import type { Point } from './forecast/grid.ts';

export interface Bounds {
  expected?: string;
  low: string;
  high: string;
}

export function mostPlaces(values: readonly string[]): number {
  return Math.max(0, ...values.map((value) => value.split('.')[1]?.length ?? 0));
}

/** The last digits of a sum of binary floats depend on the order of its rows, so a value that looks like one has room. */
export function floatSlack(value: Decimal, places: number): Decimal {
  return value.c.length >= 15 && places >= 6 ? value.abs().times('1e-12') : Decimal(0);
}

/** The forecast works on distances from the latest value, so that a long total loses no digit that matters. */
function pointsOf(samples: readonly Sample[], calendar: Calendar): { points: Point[]; boundsOf(band: Band): Bounds } {
  const recent = samples.slice(-1000);
  const origin = Decimal(recent.at(-1)?.value ?? 0);
  const shownPlaces = mostPlaces(recent.map(({ value }) => value));
  return {
    points: recent.map(({ at, value, ...flags }) => ({
      ...flags,
      time: calendar.clock(Date.parse(at)),
      value: Decimal(value).minus(origin).toNumber(),
      size: Math.abs(Number(value)),
    })),
    boundsOf({ expected, low, high }) {
      if (low === high) {
        const same = recent.findLast(({ value }) => Decimal(value).minus(origin).toNumber() === expected);
        const value = Decimal(same?.value ?? origin.plus(expected));
        const slack = floatSlack(value, shownPlaces);
        return { expected: value.toFixed(), low: value.minus(slack).toFixed(), high: value.plus(slack).toFixed() };
      }
      const places = Math.min(shownPlaces, Math.max(0, 3 - Math.floor(Math.log10(high - low))));
      const rounded = (offset: number, outward: number): string => {
        const exact = origin.plus(offset);
        const near = exact.round(places);
        return (near.cmp(exact) === -outward ? near.plus(`${outward}e-${places}`) : near).toFixed();
      };
      return { expected: origin.plus(expected).round(places).toFixed(), low: rounded(low, -1), high: rounded(high, 1) };
    },
  };
}

/** No table has fewer than no rows. */
function possible(test: SeriesTest, bounds: Bounds): Bounds {
  return test.type === 'volume' && bounds.low.startsWith('-') ? { ...bounds, low: '0' } : bounds;
}

export function predictedBounds(test: SeriesTest, samples: readonly Sample[], asOf: Date): Bounds | undefined {
  const calendar = calendarOf(test);
  const { points, boundsOf } = pointsOf(samples, calendar);
  const band = forecast(points, calendar.clock(asOf.getTime()), calendar, test.sensitivity);
  return band && possible(test, boundsOf(band));
}

export function comingBounds(test: SeriesTest, samples: readonly Sample[]): (Bounds & { at: string })[] {
  const calendar = calendarOf(test);
  const { points, boundsOf } = pointsOf(samples, calendar);
  return outlook(points, calendar, test.sensitivity).map((band) => ({
    ...possible(test, boundsOf(band)),
    at: new Date(calendar.instant(band.time)).toISOString(),
  }));
}
