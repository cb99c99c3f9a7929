// Finds the cases in which a threshold changes more than the status of the stored pairs, so that only a run can tell.
import { must } from '../../base/errors.ts';
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { agreementWanted } from '../../compare/ambiguity.ts';
import { pairSharedKeys } from '../../compare/pair/unpaired.ts';
import { verdictOnEqual } from '../../compare/plan.ts';
import { rowValue, valueColumns } from '../../compare/sql-parts.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { countRecords, type PlacedColumn, placedColumns } from '../../evidence/records.ts';
import type { Bands } from '../../project/threshold.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { DATE_ORDER, FORMAT_SETTINGS, type FormatSetting, hintsOf } from '../../values/hints.ts';
import { infer } from '../../values/infer.ts';
import type { OpenResult } from '../open-result.ts';
import { bandsAsRun, cellsOf, fieldOf, formatsOf, judgeField } from './judge-again.ts';
import type { Measures } from './measures.ts';

/** A threshold that is being tried on a column. */
interface Trial {
  open: OpenResult;
  column: PlacedColumn;
  measures: Measures;
  bands: Bands;
  /** How many pairs pass in this column under `bands`. */
  agreeing: number;
}

function areSame(one: Bands, other: Bands): boolean {
  const sameRule = one.rule === other.rule && one.unit === other.unit;
  return sameRule && one.bounds.every((bound, i) => bound.eq(must(other.bounds[i])));
}

/** Pairing more records than this again would keep the editor waiting. */
const MOST_PAIRED_AGAIN = 2000;

/** Rows that share a key and have no equal are paired so that as many as possible pass. */
async function mayPairAnew({ open, column, bands }: Trial): Promise<boolean> {
  const { session, evidence, result } = open;
  if (SIDES.every((side) => !result.duplicates?.[side].keys)) return false;
  const has = { master: sql`status <> 'only-compared'`, compared: sql`status <> 'only-master'` };
  const unequal = sql`(from ${evidence.records} where status <> 'equal')`;
  const keysWithChoice = sql`select key from ${unequal} group by key
    having count(*) filter (${has.master}) * count(*) filter (${has.compared}) > 1`;
  const stored = sql`(from ${unequal} where key in (${keysWithChoice}))`;
  const count = await session.count(stored);
  if (count === 0 || count > MOST_PAIRED_AGAIN) return count > 0;

  const fields = placedColumns(evidence.layout).map((one) =>
    fieldOf(one, formatsOf(one), one.index === column.index ? bands : bandsAsRun(one)),
  );
  const rows = SIDES.map((side) => {
    const cells = fields.map((field) => sql`${valueColumn(side, field.position)} as ${rowValue(field)}`);
    return sql`select ${side === 'master'} as is_master, key, ${list(cells)} from ${stored} where ${has[side]}`;
  });
  const paired = await pairSharedKeys(session, fields, sql`(${unionAll(rows)})`);
  const cells = list(valueColumns(fields));
  return (await session.count(sql`(select ${cells} from ${paired} except all select ${cells} from ${stored})`)) > 0;
}

async function hintsIn({ session }: OpenResult, cells: Sql): Promise<Both<number>> {
  const sides = SIDES.map((side) => sql`coalesce(bit_or(${hintsOf(ident(side))}), 0)::integer as ${ident(side)}`);
  return session.one(sql`select ${list(sides)} from ${cells}`);
}

type Formats = Both<CellFormat>;

function isOpen(format: CellFormat, { setting, ambiguousHints }: FormatSetting, hints: number): boolean {
  return format[setting]?.fixed === false && (hints & ambiguousHints) !== 0;
}

/** The formats with the other answer to a setting on some sides. */
function flipped(formats: Formats, { setting, answers }: FormatSetting, sides: readonly Side[]): Formats {
  return both((side) => {
    const [value] = must(answers.find(([answer]) => answer !== formats[side][setting]?.value));
    return sides.includes(side) ? { ...formats[side], [setting]: { value, fixed: false } } : formats[side];
  });
}

/** The other ways to answer a setting. Sides that are written in the same form are guessed together. */
function alternatives(formats: Formats, setting: FormatSetting, hints: Both<number>): Formats[] {
  const open = SIDES.filter((side) => isOpen(formats[side], setting, hints[side]));
  const alone = open.map((side) => [side]);
  const sameForm = (hints.master & hints.compared & setting.form) !== 0;
  const choices = open.length < 2 ? alone : sameForm ? [open] : [open, ...alone];
  return choices.map((sides) => flipped(formats, setting, sides));
}

/** A run refuses a guessed format if some cell's status depends on the guess. */
async function guessDecides({ open, column, measures: { guessed }, bands }: Trial): Promise<boolean> {
  if (!guessed) return false;
  const { session } = open;
  const taken = formatsOf(column);
  const hints = await hintsIn(open, guessed);
  const [, ...others] = FORMAT_SETTINGS.reduce<Formats[]>(
    (possible, setting) => possible.flatMap((formats) => [formats, ...alternatives(formats, setting, hints)]),
    [taken],
  );
  const judged = await judgeField(session, guessed, fieldOf(column, taken, bands));
  let changed = 0;
  for (const format of others) {
    const other = await judgeField(session, guessed, fieldOf(column, format, bands));
    changed = await session.count(sql`(select id, status from ${judged} except select id, status from ${other})`);
    await session.run(sql`drop table ${other}`);
    if (changed > 0) break;
  }
  await session.run(sql`drop table ${judged}`);
  return changed > 0;
}

/** A run also refuses a date order that one side took from the other, if far more pairs agree without it. */
async function betterReadApart({ open, column, measures, bands, agreeing }: Trial): Promise<boolean> {
  const { session, evidence, result } = open;
  const { passed, warned, failed } = must(result.rows);
  const wanted = agreementWanted(agreeing);
  if (!measures.hasDates || wanted > passed + warned + failed) return false;
  const cells = cellsOf(evidence, column);
  const taken = formatsOf(column);
  const hints = await hintsIn(open, cells);
  const unkept = passed - countRecords(evidence.layout, ['equal', 'tolerated']);
  const passes = sql`coalesce(status = 'tolerated', ${verdictOnEqual(bands) === 'passed'})`;
  for (const side of SIDES) {
    if (!isOpen(taken[side], DATE_ORDER, hints[side]) || infer(DATE_ORDER, { column: hints[side], file: 0 })) continue;
    const judged = await judgeField(session, cells, fieldOf(column, flipped(taken, DATE_ORDER, [side]), bands));
    const atMost = unkept + (await session.count(sql`(from ${judged} where ${passes})`));
    await session.run(sql`drop table ${judged}`);
    if (atMost >= wanted) return true;
  }
  return false;
}

/** Why a run might not give the counts of the preview, as a sentence. */
export async function doubtOf(trial: Trial): Promise<string | undefined> {
  if (areSame(trial.bands, bandsAsRun(trial.column))) return undefined;
  if (await mayPairAnew(trial)) return 'Some rows share a key, and this threshold may pair them differently.';
  if ((await guessDecides(trial)) || (await betterReadApart(trial)))
    return `Some cells of ${trial.column.name} can be read in two ways, and with this threshold it may matter which.`;
  return undefined;
}
