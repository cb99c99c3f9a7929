// Finds the cases in which a threshold changes more than the status of the stored pairs, so that only a run can tell.
import { must } from '../../base/errors.ts';
import { type Both, both, SIDES } from '../../base/sides.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { agreementWanted } from '../../compare/ambiguity.ts';
import { verdictOnEqual } from '../../compare/plan.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { countRecords, type PlacedColumn } from '../../evidence/records.ts';
import { type Bands, EXACT, resolveThreshold } from '../../project/threshold.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { DATE_ORDER, FORMAT_SETTINGS, type FormatSetting, hintsOf } from '../../values/hints.ts';
import { infer } from '../../values/infer.ts';
import type { OpenResult } from '../open-result.ts';
import { cellsOf, formatsOf, judgeUnder } from './judge-again.ts';
import type { Measures } from './measures.ts';

/** A threshold that is being tried on a column. */
interface Trial {
  open: OpenResult;
  column: PlacedColumn;
  measures: Measures;
  bands: Bands;
  /** The bands that the run had. */
  ran: Bands;
  /** How many pairs pass in this column under `bands`. */
  agreeing: number;
}

function areSame(one: Bands, other: Bands): boolean {
  const sameRule = one.rule === other.rule && one.unit === other.unit;
  return sameRule && one.bounds.every((bound, i) => bound.eq(must(other.bounds[i])));
}

/** Rows that share a key and have no equal are paired so that as many as possible pass. */
async function mayPairAnew({ open, column, bands, ran }: Trial): Promise<boolean> {
  const { session, evidence, result } = open;
  if (SIDES.every((side) => !result.duplicates?.[side].keys)) return false;
  const text = both((side) => sql`[${valueColumn(side, column.index)}]`);
  const has = { master: sql`status <> 'only-compared'`, compared: sql`status <> 'only-master'` };
  const texts = both((side) => sql`list(distinct ${text[side]}) filter (${has[side]})`);
  // A column with one text in all the rows of a key has no say in their pairing, so long as equal cells pass.
  const equalPasses = [bands, ran].every((one) => verdictOnEqual(one) === 'passed');
  const keys = sql`(select key from ${evidence.records} where status <> 'equal' group by key
    having count(*) filter (${has.master}) * count(*) filter (${has.compared}) > 1
      and not (${equalPasses} and len(${texts.master}) = 1 and ${texts.master} = ${texts.compared}) limit 1)`;
  return (await session.count(keys)) > 0;
}

async function hintsIn({ session }: OpenResult, cells: Sql): Promise<Both<number>> {
  const sides = SIDES.map((side) => sql`coalesce(bit_or(${hintsOf(ident(side))}), 0)::integer as ${ident(side)}`);
  return session.one(sql`select ${list(sides)} from ${cells}`);
}

/** The format with the other answer to a setting, unless the user chose it or no cell depends on it. */
function flipped(format: CellFormat, { setting, answers, ambiguousHints }: FormatSetting, hints: number): CellFormat[] {
  const choice = format[setting];
  if (!choice || choice.fixed || !(hints & ambiguousHints)) return [];
  const [value] = must(answers.find(([answer]) => answer !== choice.value));
  return [{ ...format, [setting]: { value, fixed: false } }];
}

/** A run refuses a guessed format if some cell's status depends on the guess. */
async function guessDecides({ open, column, measures: { guessed }, bands }: Trial): Promise<boolean> {
  if (!guessed) return false;
  const { session } = open;
  const taken = formatsOf(column);
  const hints = await hintsIn(open, guessed);
  const possible = both((side) =>
    FORMAT_SETTINGS.reduce(
      (formats, setting) => formats.flatMap((format) => [format, ...flipped(format, setting, hints[side])]),
      [taken[side]],
    ),
  );
  const [, ...others] = possible.master.flatMap((master) =>
    possible.compared.map((compared) => ({ master, compared })),
  );
  const judged = await judgeUnder(session, guessed, taken, bands);
  let changed = 0;
  for (const format of others) {
    const other = await judgeUnder(session, guessed, format, bands);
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
    const [other] = flipped(taken[side], DATE_ORDER, hints[side]);
    if (!other || infer(DATE_ORDER, { column: hints[side], file: 0 })) continue;
    const judged = await judgeUnder(session, cells, { ...taken, [side]: other }, bands);
    const atMost = unkept + (await session.count(sql`(from ${judged} where ${passes})`));
    await session.run(sql`drop table ${judged}`);
    if (atMost >= wanted) return true;
  }
  return false;
}

/** Why a run might not give the counts of the preview, as a sentence. */
export async function doubtOf(given: Omit<Trial, 'ran'>): Promise<string | undefined> {
  const { name, threshold = EXACT } = given.column;
  const trial = { ...given, ran: resolveThreshold(threshold, {}, name) };
  if (areSame(trial.bands, trial.ran)) return undefined;
  if (await mayPairAnew(trial)) return 'Some rows share a key, and this threshold may pair them differently.';
  if ((await guessDecides(trial)) || (await betterReadApart(trial)))
    return `Some cells of ${name} can be read in two ways, and with this threshold it may matter which.`;
  return undefined;
}
