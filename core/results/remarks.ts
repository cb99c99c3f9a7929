import type { Run, TestResult } from '../runs/run.ts';

/** What stands above the compared rows: titles, and the differing names of two single columns, which may be values. */
function unread(sources: Run['sources'], { layout }: TestResult): string[] {
  const titles = sources
    .filter(({ settings }) => Number(settings.headerRow) > 1)
    .map(({ label, settings }) => {
      const start = `${settings.format === 'excel' ? 'row' : 'line'} ${settings.headerRow}`;
      return `The table in ${label} starts at ${start}. Nothing above it was compared.`;
    });
  const { master, compared } = (layout?.columns.length === 1 && layout.columns[0]?.sides) || {};
  if (!master || !compared || master.name === compared.name) return titles;
  return [...titles, `${master.name} and ${compared.name} were taken for column names, and not compared as values.`];
}

/** What was left unread, where the work was done, and what a source warns of. */
export function remarksOn(result: TestResult, runSources: Run['sources']): string[] {
  const sources = runSources.filter(({ pairId }) => pairId === result.pairId);
  const remarks = [
    ...(result.rows ? unread(sources, result) : []),
    result.details?.route,
    ...sources.map(({ settings }) => settings.caveat),
  ];
  return [...new Set(remarks)].filter((remark) => typeof remark === 'string');
}
