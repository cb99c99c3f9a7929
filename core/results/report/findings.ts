// The report's sections on one test's evidence: counts, causes, totals, acceptances and sample records.
import { SIDES, type Side } from '../../base/sides.ts';
import { counted, grouped, listed } from '../../base/words.ts';
import { type EvidenceColumn, RECORD_STATUSES } from '../../evidence/layout.ts';
import { countRecords, MISMATCH_STATUSES, type PlacedColumn, placedColumns, sidesOf } from '../../evidence/records.ts';
import { highlight, STRAY, strayMark } from '../browse/highlight.ts';
import { type PageRecord, readPage } from '../browse/pages.ts';
import { type Cell, shortened } from '../browse/records.ts';
import { columnAt } from '../browse/selection.ts';
import { bridgeColumns, buildBridge } from '../explain/bridge.ts';
import { causeWords } from '../explain/causes/cause.ts';
import { explain } from '../explain/explain.ts';
import { changesSentence, explainedFrom } from '../explain/explain-run.ts';
import {
  bridgeLines,
  bridgeNote,
  differenceWords,
  duplicateSentences,
  RECORD_LABELS,
  reformattedSentences,
  statusCounts,
} from '../explain/wording.ts';
import type { OpenResult } from '../open-result.ts';
import { summariseAcceptances } from '../sign-off/acceptances.ts';
import { bullets, type Content, html, section, table } from './html.ts';

const SAMPLED_OF_A_STATUS = 15;
const CELLS_OF_A_RECORD = 8;
const MOST_BRIDGES = 8;
const LONGEST = 160;

export function shownValue(cell: Cell, side: Side): Content {
  const { master, compared, [side]: text } = shortened(cell, LONGEST);
  if (!text) return html`<span class="muted">${text === null ? 'null' : 'empty'}</span>`;
  const spans = master && compared ? highlight(master, compared)[side] : [{ text, changed: false }];
  return spans.map((span) => (span.changed ? html`<mark>${span.text.replace(STRAY, strayMark)}</mark>` : span.text));
}

function counts({ result, evidence }: OpenResult): Content {
  const { rows, columns = [] } = result;
  const byStatus = statusCounts(result);
  const keyed = evidence.layout.columns.some(({ key }) => key);
  const differing = columns.filter(
    ({ failed, warned, tolerated, verdict }) => failed + warned + tolerated > 0 || verdict,
  );
  return [
    rows &&
      section(
        'Records',
        table(
          [
            '#Master',
            '#Compared',
            ...RECORD_STATUSES.map((status) => `#${RECORD_LABELS[status]}`),
            '#Accepted mismatches',
          ],
          [
            [rows.master, rows.compared, ...RECORD_STATUSES.map((status) => byStatus[status]), rows.accepted ?? 0].map(
              grouped,
            ),
          ],
        ),
        bullets([...duplicateSentences(result, keyed), ...reformattedSentences(result)]),
      ),
    section(
      'Columns that differ',
      table(
        ['Column', '#Failed', '#Warned', '#Tolerated', 'Its own verdict'],
        differing.map(({ name, failed, warned, tolerated, verdict }) => [
          name,
          ...[failed, warned, tolerated].map(grouped),
          verdict,
        ]),
      ),
    ),
  ];
}

async function causes(open: OpenResult): Promise<Content> {
  const explanation = await explain(open);
  const names = open.evidence.layout.columns.map(({ name }) => name);
  const { hints, sinceLastRun } = explainedFrom(explanation, names);
  const rows = explanation.causes.map((group) => [
    names[group.column],
    grouped(group.rows),
    causeWords(group),
    group.accepted > 0 && grouped(group.accepted),
    ...SIDES.map((side) => shownValue({ ...group.example, status: null, difference: null }, side)),
  ]);
  return section(
    'Causes',
    table(['Column', '#Cells', 'Cause', '#Accepted', 'Example: master', 'Compared'], rows),
    bullets([...hints, ...(sinceLastRun ? [changesSentence(sinceLastRun)] : [])]),
  );
}

async function bridges(open: OpenResult): Promise<Content> {
  if (!open.result.rows) return undefined;
  const columns = await bridgeColumns(open);
  if (!columns) return section('Totals', html`<p class="muted">This run kept no totals.</p>`);
  const shown: Content[] = [];
  for (const index of columns.amounts.slice(0, MOST_BRIDGES)) {
    const bridge = await buildBridge(open, index);
    if (!bridge) continue;
    const lines = bridgeLines(bridge).map(({ label, rows, shown }) => [label, rows && grouped(rows), shown]);
    const title = `Totals bridge: ${columnAt(open.evidence, index).name}`;
    shown.push(
      section(title, table(['Step', '#Rows', '#Amount'], lines), html`<p class="muted">${bridgeNote(bridge)}</p>`),
    );
  }
  const more = columns.amounts.length - MOST_BRIDGES;
  const codes = columns.codes.map((index) => columnAt(open.evidence, index).name);
  return [
    shown,
    codes.length > 0 && html`<p class="muted">Not added up, as they seem to be codes: ${listed(codes, Infinity)}.</p>`,
    more > 0 && html`<p class="muted">Tieout shows the bridges of ${counted(more, 'more column')}.</p>`,
  ];
}

async function acceptances(open: OpenResult): Promise<Content> {
  const rows = (await summariseAcceptances(open)).acceptances.map(({ what, why, by, at, expires, expired, covers }) => [
    what,
    why,
    `${by}, ${at.slice(0, 10)}`,
    expires && `${expires}${expired ? ' (expired)' : ''}`,
    grouped(covers),
  ]);
  return section('Accepted differences', table(['What', 'Why', 'Who', 'Until', '#Rows in this run'], rows));
}

function sampleRows({ status, cells, accepted }: PageRecord, columns: PlacedColumn[]): Content[][] {
  const keys = columns.filter(({ key }) => key);
  const identity = (keys.length > 0 ? keys : columns.slice(0, CELLS_OF_A_RECORD))
    .map(({ index }) => cells[index]?.master ?? cells[index]?.compared ?? 'null')
    .join(', ');
  const lead = [RECORD_LABELS[status] + (accepted?.whole ? ', accepted' : ''), identity];
  const line = (column: EvidenceColumn, cell: Cell): Content[] => [
    column.name + (cell.status === 'tolerated' ? ' (tolerated)' : ''),
    ...SIDES.map((side) => sidesOf(column).includes(side) && shownValue(cell, side)),
    differenceWords(cell, column),
  ];
  const lines = columns.flatMap((column) => {
    const cell = cells[column.index];
    return cell?.status ? [line(column, cell)] : [];
  });
  const more = lines.length - CELLS_OF_A_RECORD;
  const shown = [...lines.slice(0, CELLS_OF_A_RECORD), ...(more > 0 ? [[`and ${more} more`, '', '', '']] : [])];
  return (shown.length > 0 ? shown : [['', '', '', '']]).map((rest, i) => [...(i === 0 ? lead : ['', '']), ...rest]);
}

async function samples(open: OpenResult): Promise<Content> {
  const { layout } = open.evidence;
  const records: PageRecord[] = [];
  for (const status of MISMATCH_STATUSES.filter((name) => layout.records[name])) {
    const request = { view: { statuses: [status] }, start: 0, count: SAMPLED_OF_A_STATUS, longest: LONGEST };
    records.push(...(await readPage(open, request)).records);
  }
  const all = countRecords(layout);
  return section(
    records.length < all
      ? `Sample mismatches: the first of each kind, ${records.length} of ${grouped(all)}`
      : 'Mismatches',
    table(
      ['Status', layout.columns.some(({ key }) => key) ? 'Key' : 'Row', 'Column', 'Master', 'Compared', '#Difference'],
      records.flatMap((record) => sampleRows(record, placedColumns(layout))),
    ),
  );
}

/** What a test's evidence shows. */
export async function findings(open: OpenResult): Promise<Content> {
  return [counts(open), await causes(open), await bridges(open), await acceptances(open), await samples(open)];
}
