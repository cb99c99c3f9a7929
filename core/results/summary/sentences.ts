// Says what a result found, in sentences for someone who has no Tieout.

import { Decimal } from '../../base/decimal.ts';
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { counted, grouped, listed, placesOf } from '../../base/words.ts';
import type { RowCounts } from '../../checks/outcome.ts';
import { causeNote, noteText } from '../../project/note.ts';
import { type SideNames, sideName } from '../../project/side-names.ts';
import { amountWords, groupLabel } from '../breakdown/wording.ts';
import { type CauseGroup, causeSentence, causeWords } from '../explain/causes/cause.ts';
import { changesSentence, explainedFrom } from '../explain/explain-run.ts';
import { currencyCaveat, recordLabel } from '../explain/wording.ts';
import { conclusionOf } from '../match/statement-lines.ts';
import { notesSentence } from '../notes/count-notes.ts';
import type { NamedBridge, ResultSummary } from './summarise.ts';

const COLUMNS_IN_FINDINGS = 6;
const CAUSES_OF_A_COLUMN = 4;
const TOTALS_IN_FINDINGS = 4;

export const asSentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

/** A side within a sentence: `Ledger`, or `the master data` if it has no name. */
function dataOf(names: SideNames | undefined, side: Side): string {
  const name = sideName(names, side, 'sentence');
  return name === side ? `the ${side} data` : name;
}

export function onlyIn(names: SideNames | undefined, side: Side): string {
  return recordLabel(`only-${side}`, names);
}

/** The one-sided rows that are no mismatch, since missing is zero. */
export function zeroRows({ zeroOnlyInMaster = 0, zeroOnlyInCompared = 0 }: RowCounts): number {
  return zeroOnlyInMaster + zeroOnlyInCompared;
}

/** `Of 282 rows on both sides, 262 are the same and 20 changed. 7 rows are only in Ledger, and 9 only in Bank.` */
export function rowsSentence(rows: RowCounts, names: SideNames | undefined): string {
  const changed = rows.failed + rows.warned;
  const pairs = rows.passed + changed;
  const same = rows.passed - rows.tolerated;
  const parts = [
    same > 0 && `${grouped(same)} ${same === 1 ? 'is' : 'are'} the same`,
    rows.tolerated > 0 && `${counted(rows.tolerated, 'differs', 'differ')} within tolerance`,
    changed > 0 && `${grouped(changed)} changed`,
  ].filter((part) => part !== false);
  const paired =
    same === pairs && pairs > 1
      ? `All ${grouped(pairs)} rows that both sides have are the same.`
      : `Of ${counted(pairs, 'row')} that both sides have, ${listed(parts)}.`;
  const oneSided = [
    [rows.onlyInMaster, dataOf(names, 'master')] as const,
    [rows.onlyInCompared, dataOf(names, 'compared')] as const,
  ]
    .filter(([count]) => count > 0)
    .map(([count, side], i) => `${i === 0 ? counted(count, 'row is', 'rows are') : grouped(count)} only in ${side}`);
  const zeros =
    zeroRows(rows) > 0 &&
    `${counted(zeroRows(rows), 'row of zeros is', 'rows of zeros are')} on one side only, which is no mismatch.`;
  const sentences = [pairs > 0 && paired, oneSided.length > 0 && `${oneSided.join(', and ')}.`, zeros];
  return sentences.filter(Boolean).join(' ') || 'There are no rows.';
}

/** Says of some of each side's one-sided rows `what` they were. */
function oneSidedSentences(counts: Both<number> | undefined, what: string, names: SideNames): string[] {
  return SIDES.flatMap((side) => {
    const count = counts?.[side];
    return count ? [`Of the rows only in ${dataOf(names, side)}, ${counted(count, 'was', 'were')} ${what}.`] : [];
  });
}

/** The note on a cause, as in `[timing] Posted on 2 January`. */
export function noteOnCause({ pair, result }: ResultSummary, { column, cause, detail }: CauseGroup): string {
  const name = result.layout?.columns[column]?.name ?? '';
  return noteText(causeNote(pair.notes ?? [], result.testId, { column: name, cause, detail }));
}

/** A sentence for each column that differs, the most cells first: `Price differs in 20 rows: all changed by +5%.` */
export function causeSentences(summary: ResultSummary): string[] {
  const { explanation, result } = summary;
  const cellsOf = (groups: CauseGroup[]): number => groups.reduce((sum, { rows }) => sum + rows, 0);
  const byColumn = Map.groupBy(explanation?.causes ?? [], ({ column }) => column);
  const withNote = (group: CauseGroup): string => {
    const note = noteOnCause(summary, group);
    const isOnlyCause = group.rows > 1 && cellsOf(byColumn.get(group.column) ?? []) === group.rows;
    return (isOnlyCause ? `all ${causeWords(group)}` : causeSentence(group)) + (note && ` (note: ${note})`);
  };
  return [...byColumn]
    .toSorted(([, a], [, b]) => cellsOf(b) - cellsOf(a))
    .map(([column, groups]) => {
      const lead = `${result.layout?.columns[column]?.name} differs in ${counted(cellsOf(groups), 'row')}`;
      const causes = groups.slice(0, CAUSES_OF_A_COLUMN).map(withNote);
      const rest = cellsOf(groups.slice(CAUSES_OF_A_COLUMN));
      const [first] = groups;
      if (first?.cause === 'unexplained' && !noteOnCause(summary, first)) return `${lead}, with no pattern.`;
      return `${lead}: ${[...causes, ...(rest > 0 ? [`${grouped(rest)} for other reasons`] : [])].join('; ')}.`;
    });
}

/** Where the mismatches cluster, which rows nearly pair, and what has changed since the last run. */
export function hintSentences({ explanation, result }: ResultSummary): string[] {
  if (!explanation) return [];
  const { hints, sinceLastRun } = explainedFrom(explanation, result.layout?.columns.map(({ name }) => name) ?? []);
  return [...hints, ...(sinceLastRun ? [changesSentence(sinceLastRun)] : [])].map(asSentence);
}

function totalSentence({ name, totals, currencies }: NamedBridge, names: SideNames): string {
  const gap = Decimal(totals.compared.sum).minus(totals.master.sum);
  const places = Math.max(placesOf(totals.master.sum), placesOf(totals.compared.sum));
  const sums = both((side) => `${amountWords(totals[side].sum, places)} in ${dataOf(names, side)}`);
  const size = amountWords(gap.abs().toFixed(), places);
  const sentence = `${name} totals ${sums.master} and ${sums.compared}, which is ${size} ${gap.lt(0) ? 'less' : 'more'}.`;
  return currencies ? `${sentence} ${currencyCaveat(currencies)}` : sentence;
}

function largestGroupSentences({ breakdown }: ResultSummary): string[] {
  const { by, groups = [] } = breakdown ?? {};
  if (groups.length < 2 || groups[0]?.records === 1) return [];
  const largest = groups.slice(0, 3).map(({ value, records }) => `${groupLabel(value)} (${grouped(records)})`);
  return [`By ${by}, the most mismatches are in ${listed(largest)}.`];
}

export function noteSentences({ notes }: ResultSummary): string[] {
  return notes?.records ? [asSentence(notesSentence(notes))] : [];
}

/** What matters most in a result, beyond its verdict. */
export function findingSentences(summary: ResultSummary): string[] {
  const { result, pair, totals } = summary;
  const causes = causeSentences(summary);
  const moreColumns = causes.length - COLUMNS_IN_FINDINGS;
  const bridges = result.details?.loneSheet ? [] : (totals?.bridges ?? []);
  const unequal = bridges.filter((bridge) => bridge.totals.master.sum !== bridge.totals.compared.sum);
  const moreTotals = unequal.slice(TOTALS_IN_FINDINGS).map(({ name }) => name);
  return [
    ...(result.rows ? [rowsSentence(result.rows, pair)] : []),
    ...(result.match ? [asSentence(conclusionOf(result.match.statement, pair).text)] : []),
    ...oneSidedSentences(result.loadedTwice, 'loaded twice', pair),
    ...oneSidedSentences(result.notFound, 'not found in a lookup', pair),
    ...causes.slice(0, COLUMNS_IN_FINDINGS),
    ...(moreColumns > 0 ? [`${counted(moreColumns, 'more column differs', 'more columns differ')}.`] : []),
    ...unequal.slice(0, TOTALS_IN_FINDINGS).map((bridge) => totalSentence(bridge, pair)),
    ...(moreTotals.length > 0 ? [`The totals of ${listed(moreTotals)} differ too.`] : []),
    ...largestGroupSentences(summary),
    ...noteSentences(summary),
  ];
}
