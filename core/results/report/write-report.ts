import { writeFile } from 'node:fs/promises';
import { refuseInput, writeWhole } from '../../base/deliver.ts';
import { TieoutError } from '../../base/errors.ts';
import { SIDES } from '../../base/sides.ts';
import { counted, grouped, listed } from '../../base/words.ts';
import type { Status } from '../../checks/outcome.ts';
import { testTitle } from '../../checks/test-title.ts';
import type { Pair } from '../../project/project.ts';
import { tablesWithoutPair } from '../../project/tables-left-out.ts';
import type { Run, SourceRecord, TestResult } from '../../runs/run.ts';
import { definitionOf } from '../definition.ts';
import { leftOutOfTests } from '../left-out/parts.ts';
import { type KeptRun, withResult } from '../open-result.ts';
import { findings } from './findings.ts';
import { bullets, type Content, html, section, table } from './html.ts';
import { leftOutList } from './left-out.ts';
import { leftOut, mappingRules, settingWords, shownSettings, testRules } from './rules.ts';
import { STYLE } from './style.ts';

const STATUS_WORDS: Record<Status, string> = {
  passed: '✓ Passed',
  warning: '▲ Warning',
  failed: '✕ Failed',
  error: '! Error',
  training: '… Training',
};

function badge(status: Status | undefined): Content {
  return status && html`<span class="status ${status}">${STATUS_WORDS[status]}</span>`;
}

function moment(instant: string): string {
  return `${instant.slice(0, 16).replace('T', ' ')} UTC`;
}

function sourceRow(
  { project }: Run,
  pair: Pair,
  { side, label, rows, settings, fingerprint }: SourceRecord,
): Content[] {
  const ref = side && pair[side];
  const defined = shownSettings((typeof ref === 'string' ? project.datasets?.[ref] : ref) ?? {});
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
    ${section('Rules', bullets(testRules(definitionOf(run, result).test, result, run.variables)))}${found}`;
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

function heading({ project, status, asOf, tests, signature, variables, id }: Run): Content {
  const notRun = project.pairs
    .filter((pair) => !tests.some(({ pairId }) => pairId === pair.id))
    .map(({ name }) => name);
  const unpaired = tablesWithoutPair(project).map(({ side, table }) => `${table}, on the ${side} side`);
  const verdicts = tests.map((test) => [
    badge(test.status),
    test.pair,
    html`<a href="#test-${test.index}">${testTitle(test)}</a>`,
    test.reason,
    ...(test.origin ? [moment(test.origin.asOf)] : []),
  ]);
  const runs = new Set(tests.flatMap(({ origin }) => origin?.runId ?? [])).size;
  const made = runs > 0 ? `each with its latest result, from ${counted(runs, 'run')} up to` : 'run as of';
  return html`<h1>${project.name} ${badge(status)}</h1>
    <p class="muted">${counted(tests.length, 'test')}, ${made} ${moment(asOf)}. Tieout run <code>${id}</code>.</p>
    <p class="signed">${signature ? html`<strong>Signed by ${signature.name}</strong> on ${moment(signature.at)}\n${signature.comment}` : 'Not signed.'}</p>
    ${section('Pairs that this run left out', notRun.length > 0 && html`<p>${listed(notRun, Infinity)}.</p>`)}
    ${section('Tables that were not compared', bullets(unpaired))}
    ${section('Verdicts', table(['Verdict', 'Pair', 'Test', 'Why', ...(runs > 0 ? ['Ran'] : [])], verdicts))}
    ${section('Variables', bullets(settingWords(variables)))}`;
}

/** One page that needs no other file, runs no script and loads nothing. */
export async function renderReport(kept: KeptRun, signal?: AbortSignal): Promise<string> {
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
<body>${heading(run)}${pairs}</body></html>
`.markup;
}

export async function writeReport(kept: KeptRun, path: string, signal?: AbortSignal): Promise<void> {
  await refuseInput(path, kept.run.inputs);
  const page = await renderReport(kept, signal);
  await writeWhole(path, (temporary) => writeFile(temporary, page));
}
