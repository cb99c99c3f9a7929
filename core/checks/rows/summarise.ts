import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync, type Side } from '../../base/sides.ts';
import { ident, sql, unionAll } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { addClues, type Clues } from '../../sources/survey.ts';
import { ALL_CLUES, unpivot } from '../../values/clues.ts';
import type { Comparison } from './comparison.ts';
import { type Field, leanField } from './field.ts';
import type { Sifted } from './join-job.ts';
import { type Cells, cellsToJudge, JUDGING, judgeCells } from './judge.ts';
import { allKept, type Kept, keepRecords, recordsOf, statusesOf, verdictsQuery } from './records.ts';
import { columnCounts, rowCounts, tally } from './tally.ts';

/** What the sift left, paired, with the cells that need judging. */
export interface Remainder {
  sifted: Sifted;
  kept: Kept;
  cells: Cells;
}

export async function remainderOf(session: Session, sifted: Sifted, fields: readonly Field[]): Promise<Remainder> {
  const kept = await keepRecords(session, sifted, fields);
  const pairs = sql`(from ${allKept(kept, fields)} where in_master and in_compared)`;
  return { sifted, kept, cells: await cellsToJudge(session, pairs, fields) };
}

/** Adds the clues of every cell that may have no twin on the other side. */
export async function surveyRemainder(
  session: Session,
  { kept, cells }: Remainder,
  fields: readonly Field[],
  clues: Both<Clues>,
  isWanted: (side: Side, index: number) => boolean,
): Promise<void> {
  const unpaired = [
    ...(kept.unique ? [sql`(from ${kept.unique} where in_master <> in_compared)`] : []),
    ...(kept.shared ? [kept.shared] : []),
  ];
  await bothAsync(async (side) => {
    const wanted = fields.filter(({ column }) => isWanted(side, column.index[side]));
    if (wanted.length === 0) return;
    const indexes = fields.map(({ column }) => (isWanted(side, column.index[side]) ? column.index[side] : null));
    const texts = wanted.map(({ column, position }) => [column.index[side], valueColumn(side, position)] as const);
    const differing = sql`select ${indexes}[position + 1] as position, ${ident(side)} as text from ${cells.table}`;
    const known = wanted
      .filter(({ position }) => cells.positions.has(position))
      .reduce((shared, { column }) => shared & (clues[side][column.index[side]] ?? 0), ALL_CLUES);
    await addClues(session, clues[side], sql`(from (${differing}) where position is not null)`, known);
    await addClues(session, clues[side], sql`(${unionAll(unpaired.map((rows) => sql`from ${unpivot(rows, texts)}`))})`);
  });
}

/** Judges the remainder under one way of reading the sides. */
export async function conclude(session: Session, remainder: Remainder, fields: readonly Field[]): Promise<Comparison> {
  const { sifted, kept } = remainder;
  const cells = await judgeCells(session, remainder.cells, fields);
  const marked = (
    await session.arrays<number>(sql`select distinct position from ${cells} where status is not null`)
  ).flat();
  const judged = fields.filter(({ position, whenEqual }) => marked.includes(position) || whenEqual !== 'passed');
  const verdicts = await session.table('verdicts', verdictsQuery(cells, judged), JUDGING);
  const positions = judged.map(({ position }) => position);
  const counts = await tally(session, statusesOf(kept, verdicts, judged), positions);
  const keyed = fields.map((field) => leanField(field, field.column.key && sifted.leanKeys));
  const columns = fields.map((field) => ({
    name: field.column.name,
    key: field.column.key,
    sides: both((side) => ({ name: field.source[side].name, reading: field.reading[side] })),
    judged: judged.includes(field),
  }));
  const byColumn = await columnCounts(session, fields, counts, cells, sifted.respelled);
  await session.run(sql`drop table ${cells}`);
  return {
    rows: rowCounts(sifted, counts),
    columns: byColumn,
    duplicates: await sifted.duplicates,
    evidence: {
      layout: { version: 1, columns, records: counts.records },
      records: recordsOf(kept, verdicts, keyed, judged),
    },
  };
}
