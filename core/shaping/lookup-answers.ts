// Finds a lookup's answer for each different value of the columns that are looked up. Values meet as keys pair.

import { must } from '../base/errors.ts';
import { type Both, SIDES, type Side } from '../base/sides.ts';
import { all, ident, list, type Sql, sql, unionAll } from '../base/sql.ts';
import { listed } from '../base/words.ts';
import type { MappedColumn } from '../mapping/mapping.ts';
import { cell, derivedSource, readWhole, type Source } from '../sources/source.ts';
import { SOURCE_ROW } from '../sources/source-row.ts';
import { commonKeyFormats, ifCommon } from '../table/common-keys.ts';
import type { ComparedColumn } from '../table/formats.ts';
import { askToChoose, inferFormats } from '../table/infer-formats.ts';
import { rulesOf } from '../table/rules.ts';
import type { Column, Table } from '../table/table.ts';
import { cellValue } from '../values/equality.ts';
import { DECIMAL_MARK } from '../values/hints.ts';
import { refusal, type Step } from './step.ts';
import { numberedCells } from './tables.ts';

/** A column of the step's table as the master, and the lookup's column that it meets. */
export type Meeting = Both<Column>;

export const askedColumn = (position: number): Sql => ident(`asked ${position}`);
export const answerColumn = (position: number): Sql => ident(`answer ${position}`);
const keyColumn = (position: number): Sql => ident(`key ${position}`);

/** A decimal mark changes no code, so it is never asked for. */
function decisiveAmbiguity(pairs: readonly ComparedColumn[]) {
  return pairs
    .flatMap(({ ambiguities }) => ambiguities)
    .find(({ setting, column }) => setting !== DECIMAL_MARK || column.type !== 'auto');
}

/** The columns that meet, as a key of two sources. `indexOf` places ours in the first. */
function keyColumns(
  on: readonly Meeting[],
  sources: Both<Source>,
  indexOf: (column: Column, position: number) => number,
): MappedColumn[] {
  const formats = SIDES.map((side) => sources[side].sourceFormat);
  return on.map(({ master, compared }, position) => ({
    ...rulesOf(master.settings, [master.declared, compared.declared], formats),
    name: master.name,
    key: true,
    index: { master: indexOf(master, position), compared: compared.index },
  }));
}

const byPosition = (_: Column, position: number): number => position;

/** The different values, which are the master of `narrow`, mostly show how they are written. If not, their file is scanned. */
async function keyFormats(on: readonly Meeting[], narrow: Both<Source>): Promise<ComparedColumn[]> {
  const { session, source } = must(on[0]).master.table;
  const first = await inferFormats(session, narrow, keyColumns(on, narrow, byPosition));
  if (first.every(({ ambiguities, assumedAlike }) => ambiguities.length + assumedAlike.length === 0)) return first;
  const sources = { ...narrow, master: source };
  const second = await inferFormats(
    session,
    sources,
    keyColumns(on, sources, ({ index }) => index),
  );
  const ambiguity = decisiveAmbiguity(second);
  // Two columns that are ambiguous together meet alike under either answer.
  if (ambiguity?.sides.length !== 1) return second;
  const side = must(ambiguity.sides[0]);
  throw await askToChoose(session, sources[side], ambiguity).then((error) =>
    side === 'master' ? error : Object.assign(error, { remedy: undefined }),
  );
}

function keyItems(formats: readonly ComparedColumn[], side: Side, texts: readonly Sql[]): Sql {
  return list(formats.map((pair, at) => sql`${cellValue(pair, side, must(texts[at]))} as ${keyColumn(at)}`));
}

export const allBlank = (texts: readonly Sql[]): Sql => all(texts.map((text) => sql`coalesce(${text}, '') = ''`));

/** Throws if the lookup's rows, with their keys, give one value two different answers. */
async function refuseTwoAnswers(
  step: Step,
  rows: Sql,
  on: readonly Meeting[],
  bring: readonly Column[],
): Promise<void> {
  const { table } = must(bring[0]);
  const shown = (columns: readonly Column[]): Sql =>
    sql`concat_ws(', ', ${list(columns.map(({ raw }) => sql`coalesce(nullif(${raw}, ''), 'nothing')`))})`;
  const answer = sql`[${list(bring.map(({ raw }) => sql`nullif(${raw}, '')`))}]`;
  const keys = list(on.map((_, position) => keyColumn(position)));
  const theirs = on.map(({ compared }) => compared);
  const [found] = await table.session.rows<{ value: string; answers: string[] }>(sql`
    select min(value) as value, list(concat(shown, ' (row ' || place || ')') order by place, shown) as answers
    from (select ${keys}, min(${shown(theirs)}) as value, min(${shown(bring)}) as shown, min(${SOURCE_ROW}) as place
          from ${rows} semi join (select ${keys} from ${rows} group by all having count(*) > 1) repeated
            on ${sameKeys(on, sql`repeated`, rows)}
          group by ${keys}, ${answer})
    group by ${keys} having count(*) > 1 order by min(place), 1 limit 1`);
  if (!found) return;
  const names = (columns: readonly Column[]): string => columns.map(({ name }) => name).join(', ');
  throw refusal(
    step,
    `${names(theirs)} ${found.value} has ${found.answers.length} different answers for ${names(bring)}: ${listed(found.answers)}`,
  );
}

function sameKeys(on: readonly Meeting[], first: Sql, second: Sql): Sql {
  return all(on.map((_, at) => sql`${first}.${keyColumn(at)} is not distinct from ${second}.${keyColumn(at)}`));
}

/** A query for some cells of each row, as `c{i}`. */
async function textsOf(table: Table, columns: readonly Column[]): Promise<Sql> {
  const texts = list(columns.map(({ raw }, position) => sql`${raw} as ${cell(position)}`));
  return sql`select ${texts} from ${await table.rows([...new Set(columns)])}`;
}

/** What a lookup joins and brings. */
export interface Asking {
  step: Step;
  on: readonly Meeting[];
  bring: readonly Column[];
}

/** The table of different `values` as the master, and the lookup as the compared side. */
function narrowSources({ step, on, bring }: Asking, values: Sql): Both<Source> {
  const asText = on.map(({ master }) => ({ ...master.declared, storage: undefined }));
  return { master: derivedSource(step.compared.source, asText, values), compared: must(bring[0]).table.source };
}

async function answersUnder(
  { step, on, bring }: Asking,
  values: Sql,
  formats: readonly ComparedColumn[],
): Promise<Sql> {
  const { session } = step.compared;
  const theirTexts = on.map(({ compared }) => compared.raw);
  const theirRows = await numberedCells(must(bring[0]).table);
  const keyed = await session.table(
    'lookup',
    sql`select *, ${keyItems(formats, 'compared', theirTexts)} from ${theirRows} where not ${allBlank(theirTexts)}`,
  );
  await refuseTwoAnswers(step, keyed, on, bring);
  const keys = list(on.map((_, position) => keyColumn(position)));
  const firsts = list(bring.map(({ stored }, position) => sql`min(${stored}) as ${answerColumn(position)}`));
  const ourTexts = on.map((_, position) => cell(position));
  const asked = list(ourTexts.map((text, position) => sql`${text} as ${askedColumn(position)}`));
  const answers = await session.table(
    'answers',
    sql`select ${asked}, rows, known is not null as found, ${list(bring.map((_, position) => answerColumn(position)))}
        from (select *, ${keyItems(formats, 'master', ourTexts)} from ${values}) ours
        left join (select ${keys}, true as known, ${firsts} from ${keyed} group by all) theirs
          on ${sameKeys(on, sql`ours`, sql`theirs`)}`,
  );
  await session.run(sql`drop table ${keyed}`);
  return answers;
}

/** The answers, if every value has one of the common forms, which no other value changes. */
async function commonAnswers(asking: Asking, values: Sql): Promise<Sql | undefined> {
  const narrow = narrowSources(asking, values);
  const common = keyColumns(asking.on, narrow, byPosition).flatMap((column) => commonKeyFormats(column, narrow) ?? []);
  return common.length === asking.on.length ? ifCommon(() => answersUnder(asking, values, common)) : undefined;
}

/**
 * A table with a row for each different value: its text in {@link askedColumn}s, the number of `rows` that have it,
 * whether it was `found`, and the {@link answerColumn}s. A blank is no value, and is never found.
 */
export async function findAnswers(asking: Asking): Promise<Sql> {
  const { step, on } = asking;
  const { session, source } = step.compared;
  const ours = on.map(({ master }) => master);
  const values = await readWhole([source], async () => {
    const query = sql`select *, count(*) as rows from (${await textsOf(step.compared, ours)}) group by all`;
    return session.table('values', query, `Reading ${source.label}`);
  });
  const answers =
    (await commonAnswers(asking, values)) ??
    (await answersUnder(asking, values, await keyFormats(on, narrowSources(asking, values))));
  await session.run(sql`drop table ${values}`);
  return answers;
}

/** The same for the likely values: those of the `first` rows, those of the lookup, and a blank. Only the first have `rows`. */
export async function likelyAnswers(asking: Asking, first: Table): Promise<Sql | undefined> {
  const { on, bring } = asking;
  const ours = on.map(({ master }) => master);
  const theirs = on.map(({ compared }) => compared);
  const likely = unionAll([
    sql`select *, 1 as rows from (${await textsOf(first, ours)})`,
    sql`select *, 0 from (${await textsOf(must(bring[0]).table, theirs)})`,
    sql`select ${list(on.map(() => null))}, 0`,
  ]);
  const values = await first.session.table(
    'values',
    sql`select * exclude (rows), sum(rows) as rows from (${likely}) group by all`,
  );
  const answers = await commonAnswers(asking, values);
  await first.session.run(sql`drop table ${values}`);
  return answers;
}
