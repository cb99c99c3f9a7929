import { expect, test } from 'vitest';
import { highlight } from '../../../core/results/browse/highlight.ts';
import { applyFix, fixFor } from '../../../core/results/explain/causes/fixes.ts';
import { workbench } from '../../support/results.ts';

const days = [11, 14, 19, 23];

test.each([
  ['Ignore case', days.map((n) => [`abc${n}`, `ABC${n}`])],
  ['Ignore outer spaces', days.map((n) => [`abc${n}`, ` abc${n}\t`])],
  ['Ignore outer spaces and case', days.map((n) => [`abc${n}`, `ABC${n} `])],
  ['Compare as numbers', days.map((n) => [`00${n}`, `${n}`])],
  [
    'Allow ± 0.005',
    [
      ['1.2345', '1.23'],
      ['7.1751', '7.18'],
      ['3.0001', '3'],
    ],
  ],
  [
    'Allow ± 0.01',
    [
      ['1.2399', '1.23'],
      ['7.1751', '7.17'],
    ],
  ],
  ['Allow up to 2.5 lower', days.map((n) => [`${n}.75`, `${n - 2}.25`])],
  ['Allow up to 90 minutes later', days.map((n) => [`2026-03-${n} 10:00:00`, `2026-03-${n} 11:30:00`])],
  ['Apply the table of 2 codes', [...days.map(() => ['A', 'Active']), ...days.map(() => ['S', 'Suspended'])]],
  ['Read “NULL” as null in the compared data', days.map(() => [null, 'NULL'])],
])('the rule “%s” makes its cause pass', async (label, cells) => {
  const bench = workbench();
  const result = await bench.compareCells(cells);
  const [group, ...others] = await result.ask('causes');
  const fix = fixFor(group, (await result.result()).layout.columns[1]);
  expect([fix.label, others]).toEqual([label, []]);
  const { project } = await bench.call('runs.get', { id: result.runId });
  applyFix(project, project.pairs[0], 'test', 'value', fix);
  expect((await bench.call('runs.start', { project })).status).toBe('passed');
});

test('no code table is offered where one of its codes also passes as it is', async () => {
  const result = await workbench().compareCells([...days.map(() => ['open', 'shut']), ['open', 'open']]);
  const [group] = await result.ask('causes');
  expect([group.cause, fixFor(group, (await result.result()).layout.columns[1])]).toEqual(['recoded', undefined]);
});

test.each([
  [
    ['-0.005', '0.005'],
    ['0', '2.5'],
    ['-0.005', '2.5'],
  ],
  [
    ['-2', '0'],
    ['0', '3'],
    ['-2', '3'],
  ],
  [
    ['0', '2', 'hours'],
    ['-30', '30', 'seconds'],
    ['-30', '7200', 'seconds'],
  ],
  [
    ['0', '1', 'days'],
    ['-90', '0', 'minutes'],
    ['-90', '1440', 'minutes'],
  ],
])('the tolerances %j and %j of two causes widen to cover both', (first, second, both) => {
  const tolerance = ([low, high, unit]) => ({ rule: 'center-is-good', bounds: [low, high], unit });
  for (const order of [
    [first, second],
    [second, first, second],
  ]) {
    const pair = { tests: [{ id: 'test' }] };
    for (const one of order) applyFix({}, pair, 'test', 'value', { threshold: tolerance(one) });
    expect(pair.tests[0].fields.value.threshold).toEqual(tolerance(both));
  }
});

test.each([
  ['1200.50', '1250.50', '12[00.50]', '12[50.50]'],
  ['3151.61', '315161.00', '[3151.61]', '[315161.00]'],
  ['12.5', '12.75', '12.[5]', '12.[75]'],
  ['1.234,50 €', '1.234,75 €', '1.234,[50 €]', '1.234,[75 €]'],
  ['1,234', '1,234,567', '[1,234]', '[1,234,567]'],
  ['5.00', '-5.00', '[5.00]', '[-5.00]'],
  ['01234', '1234', '[0]1234', '1234'],
  ['12.03.2026', '13.03.2026', '1[2].03.2026', '1[3].03.2026'],
  ['2026-01-02', '2026-02-01', '2026-0[1]-0[2]', '2026-0[2]-0[1]'],
  ['aa', 'aaa', 'aa', 'aa[a]'],
  ['x😀', 'x😁', 'x[😀]', 'x[😁]'],
  ['cafe\u0301', 'cafe', 'caf[e\u0301]', 'caf[e]'],
])('the changed characters of %s and %s are stressed', (master, compared, ...expected) => {
  const marked = Object.values(highlight(master, compared)).map((spans) =>
    spans.map(({ text, changed }) => (changed ? `[${text}]` : text)).join(''),
  );
  expect(marked).toEqual(expected);
});
