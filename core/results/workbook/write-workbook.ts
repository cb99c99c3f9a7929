// Writes a run, or one view of one result, as a workbook with one Summary.
import { must, TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { list, sql } from '../../base/sql.ts';
import { counted } from '../../base/words.ts';
import { differenceColumn, type Evidence, type EvidenceLayout } from '../../evidence/layout.ts';
import { countRecords, placedColumns } from '../../evidence/records.ts';
import type { TestResult } from '../../runs/run.ts';
import { select } from '../browse/selection.ts';
import type { View } from '../browse/view.ts';
import { textCell } from '../export/xlsx/cell.ts';
import type { SheetColumn } from '../export/xlsx/columns.ts';
import { Workbook } from '../export/xlsx/workbook.ts';
import { addMatchSheets } from '../match/workbook.ts';
import { type OpenResult, withResult } from '../open-result.ts';
import { type ReportedRun, resultName, resultNoun } from '../summary/run-standing.ts';
import { type ResultSummary, summariseWith } from '../summary/summarise.ts';
import { pairsRows, recordSheets, type SideBySide } from './record-sheets.ts';
import { testDigest } from './row-id.ts';
import { SharedSheets } from './shared-sheets.ts';
import { stageRecords } from './stage-records.ts';
import { summaryPage } from './summary-page.ts';

export interface WorkbookRequest {
  /** One result by its index, and which of its records. By default, the mismatches of every result. */
  only?: { index: number; view: View };
  signal?: AbortSignal;
}

const columnNames = ({ columns }: EvidenceLayout): string => JSON.stringify(columns.map(({ name }) => name).toSorted());

/** The names of the columns in which some two cells were subtracted. */
async function subtractedColumns(session: Session, { layout, records }: Evidence): Promise<string[]> {
  const judged = placedColumns(layout).filter((column) => column.judged);
  const counts = judged.map(({ index }) => sql`count(${differenceColumn(index)})::integer`);
  const [found = []] = await session.arrays<number>(sql`select ${list([...counts, sql`count(*)`])} from ${records}`);
  return judged.filter((_, i) => found[i]).map(({ name }) => name);
}

/** The same for any result of a run, each of which is opened for that at most once. */
function subtractedIn(reported: ReportedRun, signal?: AbortSignal): (result: TestResult) => Promise<string[]> {
  const found = new Map<TestResult, Promise<string[]>>();
  const ifPruned = (error: unknown): string[] => {
    if (error instanceof TieoutError && error.code === 'store') return [];
    throw error;
  };
  return async (result) => {
    if (countRecords(must(result.layout), ['failed', 'warned', 'tolerated']) === 0) return [];
    const read = (open: OpenResult): Promise<string[]> => subtractedColumns(open.session, open.evidence);
    return found.getOrInsertComputed(result, () => withResult(reported, result.index, signal, read).catch(ifPruned));
  };
}

/** Results with the same columns agree on which to show from both sides, so that they can share a sheet. */
async function sideBySideColumns(
  open: OpenResult,
  evidence: Evidence,
  results: readonly TestResult[],
  subtractedOf: (result: TestResult) => Promise<string[]>,
): Promise<SideBySide> {
  const { layout } = evidence;
  const alike = results.filter(
    (other) =>
      other.index !== open.result.index &&
      other.layout &&
      pairsRows(other.layout) &&
      columnNames(other.layout) === columnNames(layout),
  );
  const subtracted = await subtractedColumns(open.session, evidence);
  for (const other of alike) subtracted.push(...(await subtractedOf(other)));
  const columns = [layout, ...alike.map((other) => must(other.layout))].flatMap(placedColumns);
  return new Map(columns.filter(({ judged }) => judged).map(({ name }) => [name, subtracted.includes(name)]));
}

/** Gives the number of records that it holds. */
export function writeWorkbook(reported: ReportedRun, path: string, request: WorkbookRequest = {}): Promise<number> {
  const { run } = reported;
  const { only, signal } = request;
  const results = only ? [must(run.tests[only.index])] : run.tests;
  const anyAccepted = results.some(({ rows }) => rows?.accepted);
  const anyLoadedTwice = results.some(({ loadedTwice }) => loadedTwice);
  const anyNotFound = results.some(({ notFound }) => notFound);
  const matches = results.filter(({ match }) => match).length;
  const subtractedOf = subtractedIn(reported, signal);
  return Workbook.write(path, { inputs: run.inputs, signal }, async (book) => {
    const sheets = new SharedSheets(book);
    const addRecords = async (open: OpenResult, { explanation, breakdown }: ResultSummary): Promise<number> => {
      const { session, pair, result } = open;
      if (result.match) return addMatchSheets(book, open, matches > 1 ? resultName(run, result) : undefined);
      const selection = await select(open, only?.view ?? {});
      const { layout } = selection.evidence;
      const name = resultName(run, result);
      const nameColumn: SheetColumn = { header: resultNoun(run), reads: [], cell: () => textCell(name), frozen: true };
      const staged = await stageRecords(open, selection);
      const source = {
        ...staged,
        layout,
        names: pair,
        test: testDigest(result),
        leading: results.length > 1 ? [nameColumn] : [],
      };
      const choices = {
        causes: explanation?.causes ?? [],
        sideBySide: await sideBySideColumns(open, selection.evidence, results, subtractedOf),
        by: breakdown?.by,
        anyAccepted,
        anyLoadedTwice,
        anyNotFound,
      };
      for (const sheet of recordSheets(source, choices)) await sheets.add(session, sheet, name);
      return session.count(staged.rows);
    };
    const summaries: ResultSummary[] = [];
    let records = 0;
    for (const result of results) {
      const { summary, made = 0 } = await summariseWith(reported, result, signal, addRecords);
      summaries.push(summary);
      records += made;
    }
    sheets.finish();
    const isFiltered = Object.entries(only?.view ?? {}).some(([part, value]) => part !== 'sort' && value !== undefined);
    const ofView = `The other sheets hold only a filtered view of ${counted(records, 'record')}. This page is of the whole result.`;
    const remarks = [...(isFiltered ? [ofView] : []), ...book.overflowSentences()];
    book.addPage('Summary', summaryPage(reported, summaries, remarks, !only));
    return records;
  });
}
