import { must } from '../../base/errors.ts';
import { type Both, both, otherSide, SIDES, type Side } from '../../base/sides.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import type { Source } from '../../sources/source.ts';
import { type Clues, isWritten, showingOf, untypedColumns, zoneOf } from '../../sources/survey.ts';
import { AXES, type Axis, CLUE, MARK_AXIS, ORDER_AXIS } from '../../values/clues.ts';
import { floatsOf } from '../../values/floats.ts';
import type { Choice, Reading } from '../../values/reading.ts';
import { presume, settle } from '../../values/settle.ts';

/** What is known of how the two sides are written. */
export interface Knowledge {
  sources: Both<Source>;
  clues: Both<Clues>;
  /** Whether every cell of a source's column has been looked at. */
  isSurveyed(side: Side, index: number): boolean;
}

/** A column with doubtful cells whose reading is not certain. The sides listed would change together. */
export interface OpenChoice {
  column: MappedColumn;
  axis: Axis;
  sides: Side[];
  /** Nothing seen in the column itself speaks for the reading that was taken. */
  isGuess: boolean;
}

export interface ColumnReadings {
  reading: Both<Reading>;
  open: OpenChoice[];
  trustsText: boolean;
}

function axesOf({ type }: MappedColumn): Axis[] {
  return AXES.filter((axis) => type === 'auto' || type === (axis === MARK_AXIS ? 'number' : 'date'));
}

/** The source columns whose cells can show how their side is written: none, if no mapped column could use the answer. */
export function tellingColumns(source: Source, side: Side, columns: readonly MappedColumn[]): number[] {
  const asking = columns
    .filter((column) => axesOf(column).length > 0 && isWritten(must(source.columns[column.index[side]])))
    .map(({ index }) => index[side]);
  return asking.length > 0 ? [...new Set([...asking, ...untypedColumns(source)])] : [];
}

function chooseBoth<T extends string>(axis: Axis<T>, column: MappedColumn, known: Knowledge) {
  const showing = both((side) => showingOf(axis, known.sources[side], known.clues[side], column.index[side]));
  const settled = both((side) => settle(axis, showing[side]));
  const presumed = both((side) => presume(axis, showing[side]));
  const doubtful = both((side) => Boolean(showing[side].column & axis.doubt));
  const sameForm = Boolean(showing.master.column & showing.compared.column & axis.form);
  const sameKindOfFile = Boolean(showing.master.semicolons) === Boolean(showing.compared.semicolons);
  const like = (choice?: Choice<T>): Choice<T> | undefined => choice && { value: choice.value, fixed: false };

  const decided = both((side) => {
    const other = otherSide(side);
    // With no doubtful cell the choice changes nothing, and following the other side lets equal text be equal.
    const follows = !doubtful[side] || (sameForm && (sameKindOfFile || !presumed[side]));
    return settled[side] ?? (follows ? like(settled[other] ?? presumed[other]) : undefined) ?? presumed[side];
  });
  const choice = both((side): Choice<T> => decided[side] ?? { value: axis.answers[0][0], fixed: false });

  const showsItself = (side: Side): boolean => settle(axis, { ...showing[side], file: 0 }) !== undefined;
  const isCertain = (side: Side): boolean => {
    const index = column.index[side];
    const byOwnCells = known.isSurveyed(side, index) && showsItself(side);
    const everySurveyed = SIDES.every((s) => untypedColumns(known.sources[s]).every((i) => known.isSurveyed(s, i)));
    return (
      choice[side].fixed ||
      byOwnCells ||
      (decided[side] !== undefined && everySurveyed && known.isSurveyed(side, index))
    );
  };
  const unsure = SIDES.filter((side) => doubtful[side] && !isCertain(side));
  const together = unsure.length === 2 && sameForm && choice.master.value === choice.compared.value;
  const open = (together ? [unsure] : unsure.map((side) => [side])).map((sides) => ({
    column,
    axis,
    sides,
    isGuess: !sides.every(showsItself),
  }));
  return { choice, open, doubtful };
}

/** How each side of a column is read. The sides named in `reversed` take the other answer. */
export function readColumn(column: MappedColumn, known: Knowledge, reversed: readonly OpenChoice[]): ColumnReadings {
  const { sources } = known;
  const open: OpenChoice[] = [];
  const zone = both((side) => zoneOf(sources[side]));
  let trustsText = zone.master === zone.compared || !axesOf(column).includes(ORDER_AXIS);

  const choose = <T extends string>(axis: Axis<T>): Both<Choice<T>> => {
    if (!axesOf(column).includes(axis)) return both(() => ({ value: axis.answers[0][0], fixed: true }));
    const found = chooseBoth(axis, column, known);
    const choice = both((side) => {
      const { value, fixed } = found.choice[side];
      const isReversed = reversed.some((r) => r.column === column && r.axis === axis && r.sides.includes(side));
      return { value: isReversed ? must(axis.answers.find(([answer]) => answer !== value))[0] : value, fixed };
    });
    open.push(...found.open);
    const typed = SIDES.some((side) => !isWritten(must(sources[side].columns[column.index[side]])));
    // A typed column is not surveyed. Its numbers may look doubtful, but its dates are ISO.
    const shared = typed
      ? axis.setting === 'decimalMark' && SIDES.some((side) => found.doubtful[side])
      : SIDES.every((side) => found.doubtful[side]);
    if (shared && choice.master.value !== choice.compared.value) trustsText = false;
    return choice;
  };
  const [decimalMark, dateOrder] = [choose(MARK_AXIS), choose(ORDER_AXIS)];

  const types = both((side) => must(sources[side].columns[column.index[side]]));
  const some = (test: (side: Side) => boolean | undefined): boolean => SIDES.some(test);
  const floats = floatsOf(
    both((side) => ({ type: types[side].type, spreadsheet: sources[side].spelling.spreadsheet })),
  );
  const reading = both(
    (side): Reading => ({
      type: column.type,
      decimalMark: decimalMark[side],
      dateOrder: dateOrder[side],
      zone: zone[side],
      dayZone: zone.master === 'UTC' ? zone.compared : zone.master,
      trim: column.trim,
      ignoreCase: column.ignoreCase,
      emptyIsNull: column.emptyIsNull,
      padded: some((s) => types[s].padded),
      leadingZeros: column.typeIsSet && column.type === 'number',
      uuid: some((s) => types[s].type === 'uuid'),
      ...(some((s) => sources[s].spelling.spreadsheet) && { times: true }),
      floats,
    }),
  );
  return { reading, open, trustsText };
}

/**
 * Whether the sides must be read alike, whatever their unseen cells hold. Those cells are the same on both sides, since
 * the sift set them aside, so they add the same clues to each.
 */
export function mustReadAlike(columns: readonly MappedColumn[], { sources, clues }: Knowledge): boolean {
  return AXES.every((axis) => {
    const decisive = axis.answers[0][1] | axis.answers[1][1];
    const showings = columns
      .filter((column) => axesOf(column).includes(axis))
      .map((column) => both((side) => showingOf(axis, sources[side], clues[side], column.index[side])));
    const sameColumns = showings.every(({ master, compared }) => !((master.column ^ compared.column) & decisive));
    return showings.every(({ master, compared }) => {
      if (master.given || compared.given) return master.given === compared.given;
      if ((master.column ^ compared.column) & CLUE.dotGroups) return false;
      const shown = master.file & decisive;
      return shown === (compared.file & decisive) && (shown !== decisive || sameColumns);
    });
  });
}
