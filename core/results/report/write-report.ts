// Assembles the report of a run.
import { writeFile } from 'node:fs/promises';
import { writeWhole } from '../../base/deliver.ts';
import { TieoutError } from '../../base/errors.ts';
import { refuseInput } from '../../base/inputs.ts';
import { SIDES } from '../../base/sides.ts';
import { counted, grouped, listed } from '../../base/words.ts';
import { testTitle } from '../../catalogue/test-title.ts';
import { datasetOf } from '../../project/dataset.ts';
import type { Pair } from '../../project/project.ts';
import { tablesWithoutPair } from '../../project/tables-left-out.ts';
import { OUTDATED_WORDS, overridesText, variablesAsRun } from '../../runs/current.ts';
import { projectStatus, type TestStatus, testsNotRun } from '../../runs/overall-status.ts';
import { type Run, type SourceRecord, type TestResult, testKey } from '../../runs/run.ts';
import type { CheckedResult } from '../../store/current-results.ts';
import { definitionOf } from '../definition.ts';
import { leftOutOfTests } from '../left-out/parts.ts';
import { type KeptRun, withResult } from '../open-result.ts';
import { findings } from './findings.ts';
import { bullets, type Content, html, section, table } from './html.ts';
import { leftOutList } from './left-out.ts';
import { leftOut, mappingRules, settingWords, shownSettings, testRules } from './rules.ts';
import { STYLE } from './style.ts';

export interface ReportedRun extends KeptRun {
  /** Results that no longer speak for the project: in the run, or left out of it for that reason. */
  outdated?: readonly CheckedResult[];
}

const STATUS_WORDS: Record<TestStatus, string> = {
  'not-run': '○ Not run',
  passed: '✓ Passed',
  warning: '▲ Warning',
  failed: '✕ Failed',
  error: '! Error',
  training: '… Training',
};

function badge(status: TestStatus): Content {
  return html`<span class="status ${status}">${STATUS_WORDS[status]}</span>`;
}

function moment(instant: string): string {
  return `${instant.slice(0, 16).replace('T', ' ')} UTC`;
}

function sourceRow(
  { project }: Run,
  pair: Pair,
  { side, label, rows, settings, fingerprint }: SourceRecord,
): Content[] {
  const defined = shownSettings(datasetOf(project, side && pair[side]));
  return [
    side ?? 'reference',
    html`${label}<br><span class="muted">${settingWords({ ...settings, ...defined }).join(' · ')}</span>`,
    rows === undefined ? 'not counted' : grouped(rows),
    fingerprint ? html`<code>${fingerprint}</code>` : 'not taken',
  ];
}

async function testPart(kept: KeptRun, result: TestResult, signal?: AbortSignal): Promise<Content> {
  const { index, layout, status, reason, values } = result;
  const { run } = kept;
  const found =
    layout &&
    (await withResult(kept, index, signal, findings).catch((error) => {
      if (error instanceof TieoutError && error.code === 'store')
        return html`<p class="muted">This test’s rows are no longer kept.</p>`;
      throw error;
    }));
  const measured = SIDES.flatMap((side) =>
    values?.[side] === undefined ? [] : [`The ${side} value is ${values[side] ?? 'null'}.`],
  );
  return html`<h3 id="test-${index}">${badge(status)} ${testTitle(result)}</h3><p>${reason}</p>${bullets(measured)}
    ${section('Rules', bullets(testRules(definitionOf(run, result).test, result, variablesAsRun({ run, result }))))}${found}`;
}

async function pairPart(kept: KeptRun, pair: Pair, signal?: AbortSignal): Promise<Content> {
  const { run } = kept;
  const results = run.tests.filter(({ pairId }) => pairId === pair.id);
  const sources = run.sources.filter(({ pairId }) => pairId === pair.id).map((source) => sourceRow(run, pair, source));
  const tests: Content[] = [];
  for (const result of results) tests.push(await testPart(kept, result, signal));
  const everyColumnWasSeen = results.some(({ type, rows }) => type === 'compare' && rows);
  const omitted = bullets(leftOut(pair, results)) || (everyColumnWasSeen && html`<p>No column was left out.</p>`);
  return html`<h2>${pair.name}</h2>
    ${section('Sources', table(['Side', 'Source', '#Rows', 'Fingerprint'], sources))}
    ${section('Columns', bullets(mappingRules(pair)))}${section('Not compared', omitted)}
    ${section('Left out of the sources', leftOutList(leftOutOfTests(results)))}${tests}`;
}

/** A line for each pair that has tests with no result, naming them unless the pair has no result at all. */
function notRunLines({ run, outdated = [] }: ReportedRun): string[] {
  const whyOutdated = new Map(outdated.map((past) => [testKey(past.result), past.outdated]));
  return [...Map.groupBy(testsNotRun(run), ({ pair }) => pair)].map(([pair, missing]) => {
    const pairId = pair.id ?? '';
    const hasResults = run.tests.some((result) => result.pairId === pairId);
    const titles = missing.map(({ test }) => testTitle(test));
    const reasons = new Set(
      missing.flatMap(({ test }) => whyOutdated.get(testKey({ pairId, testId: test.id ?? '' })) ?? []),
    );
    const which = hasResults ? `${pair.name}: ${listed(titles, Infinity)}` : pair.name;
    return [which, ...[...reasons].map((reason) => OUTDATED_WORDS[reason])].join('. ');
  });
}

/** A line for each result of the run that is no longer current. */
function outdatedLines({ run, outdated = [] }: ReportedRun): string[] {
  const reported = new Set(run.tests.map(testKey));
  return outdated.flatMap(({ result, outdated: why }) =>
    why && reported.has(testKey(result)) ? [`${result.pair}: ${testTitle(result)}. ${OUTDATED_WORDS[why]}`] : [],
  );
}

function projectBadge(run: Run): Content {
  const status = projectStatus(run);
  const isIncomplete = status === 'not-run' && run.tests.length > 0;
  return isIncomplete ? html`<span class="status not-run">○ Incomplete</span>` : badge(status);
}

function heading(reported: ReportedRun): Content {
  const { project, asOf, tests, signature, variables, id } = reported.run;
  const untested = project.pairs
    .filter(
      (pair) => pair.tests.every(({ enabled }) => enabled === false) && !tests.some(({ pairId }) => pairId === pair.id),
    )
    .map(({ name }) => `${name}. It has no test that is switched on`);
  const unpaired = tablesWithoutPair(project).map(({ side, table }) => `${table}, on the ${side} side`);
  const verdicts = tests.map((test) => [
    badge(test.status),
    test.pair,
    html`<a href="#test-${test.index}">${testTitle(test)}</a>`,
    test.origin?.overrides ? `${test.reason} (with ${overridesText(test.origin.overrides)})` : test.reason,
    ...(test.origin ? [moment(test.origin.asOf)] : []),
  ]);
  const runs = new Set(tests.flatMap(({ origin }) => origin?.runId ?? [])).size;
  const made = runs > 0 ? `each with its latest result, from ${counted(runs, 'run')} up to` : 'run as of';
  return html`<h1>${project.name} ${projectBadge(reported.run)}</h1>
    <p class="muted">${counted(tests.length, 'test')}, ${made} ${moment(asOf)}. Tieout run <code>${id}</code>.</p>
    <p class="signed">${signature ? html`<strong>Signed by ${signature.name}</strong> on ${moment(signature.at)}\n${signature.comment}` : 'Not signed.'}</p>
    ${section('Results that are no longer current', bullets(outdatedLines(reported)))}
    ${section('Not run', bullets([...notRunLines(reported), ...untested]))}
    ${section('Tables that were not compared', bullets(unpaired))}
    ${section('Verdicts', table(['Verdict', 'Pair', 'Test', 'Why', ...(runs > 0 ? ['Ran'] : [])], verdicts))}
    ${section('Variables', bullets(settingWords(variables)))}`;
}

/** One page that needs no other file, runs no script and loads nothing. */
export async function renderReport(kept: ReportedRun, signal?: AbortSignal): Promise<string> {
  const { run } = kept;
  const pairs: Content[] = [];
  for (const pair of run.project.pairs) {
    if (run.tests.some(({ pairId }) => pairId === pair.id)) pairs.push(await pairPart(kept, pair, signal));
  }
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${run.project.name}: Tieout report</title>${STYLE}</head>
<body>${heading(kept)}${pairs}</body></html>
`.markup;
}

export async function writeReport(kept: ReportedRun, path: string, signal?: AbortSignal): Promise<void> {
  await refuseInput(path, kept.run.inputs);
  const page = await renderReport(kept, signal);
  await writeWhole(path, (temporary) => writeFile(temporary, page), kept.run.inputs);
}
