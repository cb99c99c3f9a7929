import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { DAY, HOUR } from '../../../core/catalogue/monitors/calendar.ts';
import { BAND_WIDTHS } from '../../../core/checks/monitors/forecast/forecast.ts';
import { labelledSeries, randomOf, replay, SHAPE_NAMES, START, score } from '../../support/series.ts';
import { type Bench, ROOT } from '../harness.ts';

/** The model was tuned on seeds below this one. */
const FIRST_SEED = 10_000;
const SEEDS_PER_KIND = 10;

const PEERS = {
  plain: 'SARIMAX',
  masked: 'SARIMAX, its own alarms hidden',
  told: 'SARIMAX, told the planted runs',
};

function figures(series, alarms): string {
  const scores = series.map((points, i) => score(points, alarms[i]));
  const total = (name) => scores.reduce((sum, each) => sum + each[name], 0);
  const rate = ((100 * total('falseAlarms')) / total('normal')).toFixed(2);
  const found = `${total('eventsFound')} of ${total('events')} events, ${total('plantedFound')} of ${total('planted')} runs`;
  return `${found} | ${total('falseAlarms')} false alarms in ${total('normal')} (${rate}%)`;
}

function detection(bench: Bench): void {
  const seeds = Math.max(1, Math.round(SEEDS_PER_KIND * Math.min(bench.scale, 1)));
  const kinds = SHAPE_NAMES.flatMap((shape) => [false, true].map((gaps) => ({ shape, gaps })));
  const series = kinds.flatMap(({ shape, gaps }, kind) =>
    Array.from({ length: seeds }, (_, i) => labelledSeries(shape, gaps, FIRST_SEED + 100 * kind + i)),
  );
  const ours = series.map((points) => replay(points).map(({ alarm }) => alarm));
  bench.report(`Anomalies in ${series.length} series: Tieout`, figures(series, ours));
  const python = bench.python('statsmodels');
  if (!python) {
    bench.report('SARIMAX', 'statsmodels is not installed');
    return;
  }
  const output = execFileSync(python, [join(ROOT, 'test/bench/peers/sarimax.py')], {
    input: JSON.stringify({ width: BAND_WIDTHS.medium, series }),
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
  });
  const theirs = JSON.parse(output.toString());
  for (const [variant, name] of Object.entries(PEERS)) bench.report(name, figures(series, theirs[variant]));
}

/** Each forecast is the first of its process, as on the command line, and comes just after an anomaly. */
async function speed(bench: Bench, name: string, step: number): Promise<void> {
  const random = randomOf(FIRST_SEED);
  let value = 0;
  const history = Array.from({ length: 1000 }, (_, i) => {
    value += 100 + 5 * (i % 24) + 10 * (i % 7) + 10 * random.normal();
    return { time: START + i * step, value: i % 199 === 2 ? 0 : value, anomaly: i % 199 === 2 };
  });
  const script = `
    import { calendarOf } from '${import.meta.resolve('../../../core/catalogue/monitors/calendar.ts')}';
    import { forecast } from '${import.meta.resolve('../../../core/checks/monitors/forecast/forecast.ts')}';
    import { readFileSync } from 'node:fs';
    const history = JSON.parse(readFileSync(0, 'utf8'));
    const started = performance.now();
    if (!forecast(history, ${START + 1000 * step}, calendarOf({}))) process.exit(1);
    console.log(performance.now() - started);`;
  const run = () =>
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { input: JSON.stringify(history) });
  await bench.race(`A forecast from 1,000 ${name} points`, { Tieout: async () => ({ seconds: Number(run()) / 1000 }) });
}

export default async function monitors(bench: Bench): Promise<void> {
  if (bench.wants('forecast')) {
    await speed(bench, 'daily', DAY);
    await speed(bench, 'hourly', HOUR);
  }
  if (bench.wants('anomalies')) detection(bench);
}
