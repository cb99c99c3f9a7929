import { must, TieoutError } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import { type Both, both, bothAsync, otherSide, SIDES, type Side } from '../../base/sides.ts';
import { sql } from '../../base/sql.ts';
import { type ColumnPairing, type Described, findName, noSuchColumn, pairColumns } from '../../mapping/map-columns.ts';
import type { Baseline } from '../../project/baseline.ts';
import type { DatasetRef } from '../../project/dataset.ts';
import type { Source } from '../../sources/source.ts';
import { checkedSide } from '../checked-side.ts';
import type { General } from '../options.ts';
import type { PairContext } from '../test-kind.ts';
import { asText, fitted } from './fit.ts';
import { type Field, narrowed, openTable, type Table } from './table.ts';
import { userCondition } from './user-text.ts';

/** The rows that a test looks at. */
export interface Subject {
  source: Source;
  /** Absent for a dataset beyond the pair's two. */
  side?: Side;
  filter?: string;
  /** What its values are to be compared with, which may be unable to tell an empty string from null. */
  against?: Described;
}

export async function subjectOn(context: PairContext, test: { on?: Side; filter?: string }): Promise<Subject> {
  const side = checkedSide(context.pair, test.on);
  return { source: await context.source(side), side, filter: test.filter };
}

export async function twoSubjects(context: PairContext): Promise<Both<Subject>> {
  const sources = await bothAsync((side) => context.source(side));
  return both((side) => ({ source: sources[side], side, against: sources[otherSide(side)] }));
}

/** The dataset that a rule checks, and what it is checked against: the pair's other side, or the rule's `dataset`. */
export async function checkedAndOther(
  context: PairContext,
  test: { on?: Side; dataset?: DatasetRef },
): Promise<{ checked: Subject & { side: Side }; other: Subject }> {
  const side = checkedSide(context.pair, test.on);
  const source = await context.source(side);
  const other =
    test.dataset === undefined
      ? { source: await context.source(otherSide(side)), side: otherSide(side) }
      : { source: await context.dataset(test.dataset) };
  return { checked: { source, side, against: other.source }, other: { ...other, against: source } };
}

export function describeBaseline({ label, columns, emptyIsNull }: Baseline): Described {
  return {
    label: `the baseline of ${label}`,
    columns: columns.map(({ name, type, text }) => ({
      name,
      type: text ? 'text' : type === 'boolean' ? type : 'untyped',
    })),
    spelling: { emptyIsNull },
  };
}

interface Pairing extends ColumnPairing {
  /** One side has this type and the other has none, so it may spell its values in more ways. */
  declared?: 'boolean' | 'uuid';
}

/** How the columns pair. A baseline stands in for the master, and tests of one side do not need the other. */
async function pairings(context: PairContext): Promise<Pairing[]> {
  const { pair } = context;
  const settings = pair.columns ?? [];
  const describe = async (side: Side): Promise<Described> =>
    side === 'master' && pair.baseline && pair.compared ? describeBaseline(pair.baseline) : context.source(side);
  try {
    const sides = { master: await describe('master'), compared: await describe('compared') };
    return pairColumns(settings, sides).pairings.map((pairing) => {
      const types = SIDES.map((side) => sides[side].columns.find(({ name }) => name === pairing.names[side])?.type);
      const declared = types.find((type) => type === 'boolean' || type === 'uuid');
      return { ...pairing, declared: types.includes('untyped') ? declared : undefined };
    });
  } catch {
    return settings.map((setting) => ({
      names: { master: setting.master, compared: setting.compared ?? setting.master },
      setting,
    }));
  }
}

/** What the pair says about the column that a side calls `name`. */
export async function pairingOf(
  context: PairContext,
  side: Side | undefined,
  name: string,
): Promise<Pairing | undefined> {
  return side && (await context.shared(pairings)).find(({ names }) => names[side] === name);
}

/** Where a side has the column that the master calls `name`, if it has it. */
export async function findColumn(
  context: PairContext,
  { source, side }: Subject,
  name: string,
): Promise<number | undefined> {
  const names = source.columns.map((column) => column.name);
  const known = side === 'compared' ? await context.shared(pairings) : [];
  const masterName = findName(
    known.flatMap((pairing) => pairing.names.master ?? []),
    name,
  );
  const pairing = known.find((candidate) => masterName !== undefined && candidate.names.master === masterName);
  const own = pairing ? pairing.names.compared : name;
  const found = own === undefined ? undefined : findName(names, own);
  return found === undefined ? undefined : names.indexOf(found);
}

export async function columnIndex(context: PairContext, subject: Subject, name: string): Promise<number> {
  const index = await findColumn(context, subject, name);
  if (index === undefined)
    throw new TieoutError('definition', noSuchColumn(subject.source, name), { setting: 'columns' });
  return index;
}

const tables = (): Map<Source, Promise<Table>> => new Map();

export async function tableOf(context: PairContext, { source, side, filter }: Subject): Promise<Table> {
  const open = async (): Promise<Table> => {
    const found = await Promise.all(source.columns.map(({ name }) => pairingOf(context, side, name)));
    const hints = found.map((pairing) => ({
      type: pairing?.setting.type ?? pairing?.declared,
      alias: pairing?.names.master,
    }));
    return openTable(context.session, source, hints);
  };
  const table = await remember(context.shared(tables), source, open);
  return filter?.trim() ? narrowed(table, await userCondition(context, filter, table.rows, 'The filter')) : table;
}

/** Whether the empty string counts as null in a column, by the formats involved or the user's word. */
export async function emptyIsNull(context: PairContext, subject: Subject, index: number): Promise<boolean> {
  const { source, side, against } = subject;
  const pairing = await pairingOf(context, side, must(source.columns[index]).name);
  const chosen = pairing?.setting.emptyIsNull ?? context.pair.emptyIsNull;
  return Boolean(source.spelling.emptyIsNull || against?.spelling.emptyIsNull || chosen);
}

/** A column by position, as one of the types that a test takes. */
export async function fieldAt(
  context: PairContext,
  subject: Subject,
  index: number,
  types?: readonly General[],
): Promise<Field> {
  const table = await tableOf(context, subject);
  const own = must(table.fields[index]);
  const { side, against } = subject;
  const pairing = await pairingOf(context, side, own.column.name);
  const partner = side && against?.columns.find(({ name }) => name === pairing?.names[otherSide(side)]);
  // Digits in a file are text when they stand for a column that is declared as text.
  const likePartner = partner?.type === 'text' && own.original.type === 'untyped' && !pairing?.setting.type;
  const field = likePartner && (types ?? ['text']).includes('text') ? asText(table, own) : fitted(table, own, types);
  const merges = field.general === 'text' && !subject.source.spelling.emptyIsNull;
  if (!merges || !(await emptyIsNull(context, subject, index))) return field;
  return { ...field, value: sql`nullif(${field.value}, '')` };
}

export async function fieldOf(
  context: PairContext,
  subject: Subject,
  name: string,
  types?: readonly General[],
): Promise<Field> {
  return fieldAt(context, subject, await columnIndex(context, subject, name), types);
}
