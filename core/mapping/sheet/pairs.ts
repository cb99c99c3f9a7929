// Turns a sheet that lists source and target columns into pairs of columns with notes. It loads in the window too.
import { type Both, both, otherSide, SIDES, type Side } from '../../base/sides.ts';
import { unusedName } from '../../base/words.ts';
import { findName } from '../map-columns.ts';

export interface MappingSheet {
  /** Absent for a file that has no sheets. */
  name?: string;
  columns: string[];
  rows: (string | null)[][];
}

/** Which of the sheet's columns hold each side's names, and which hold notes. */
export interface SheetChoice extends Both<number> {
  notes: number[];
}

/** What one row of the sheet comes to. */
export interface SheetLine {
  /** The names as the sheet writes them. */
  written: Both<string | null>;
  /** The columns that are to be paired. If one side has none, the other only gets the note. */
  names: Partial<Both<string>>;
  /** A column has one partner. So one that the sheet gives several is copied, and `names` has the copy. */
  copy?: { side: Side; of: string; isNew: boolean };
  note?: string;
  /** A side that lacks the column that is written for it. The row then changes nothing. */
  missing?: Side;
  /** A side whose column an earlier row has paired, where a copy would not help. The row then changes nothing. */
  taken?: Side;
}

/** The columns of an exported mapping that are results, and so make no notes. */
export const RESULT_HEADERS = ['Role', 'Result', 'Pairs', 'Failed', 'Warned', 'Tolerated'];

/** What a sheet writes for a column that has no counterpart. */
const NO_COLUMN = /^([^\p{L}\p{N}]*|n\/?a|\(?none\)?)$/iu;

/** A name may be written after its table's, as in `CUSTOMER.NAME`. */
function columnMeant(names: readonly string[], written: string | null | undefined): string | undefined {
  const text = written?.trim();
  return text ? (findName(names, text) ?? findName(names, text.slice(text.lastIndexOf('.') + 1))) : undefined;
}

/** So many rows decide which columns hold the names. */
const ROWS_TRIED = 50;

/** The two columns that name the most columns of their sides, and how many names they find. */
export function suggestChoice({ columns, rows }: MappingSheet, names: Both<string[]>): SheetChoice & { found: number } {
  const first = rows.slice(0, ROWS_TRIED);
  const found = both((side) => columns.map((_, at) => first.filter((row) => columnMeant(names[side], row[at])).length));
  let best = { master: 0, compared: Math.min(1, columns.length - 1), found: 0 };
  for (const [master, inMaster] of found.master.entries()) {
    for (const [compared, inCompared] of found.compared.entries()) {
      if (master !== compared && inMaster + inCompared > best.found)
        best = { master, compared, found: inMaster + inCompared };
    }
  }
  return { ...best, notes: noteColumns(columns, best) };
}

/** All the other columns, bar the results of an export. */
export function noteColumns(columns: readonly string[], chosen: Both<number>): number[] {
  const isExport = RESULT_HEADERS.every((header) => columns.includes(header));
  return [...columns.keys()].filter(
    (at) => at !== chosen.master && at !== chosen.compared && !(isExport && RESULT_HEADERS.includes(columns[at] ?? '')),
  );
}

function noteOf(
  { columns }: MappingSheet,
  row: MappingSheet['rows'][number],
  notes: readonly number[],
): string | undefined {
  const texts = notes.flatMap((at) => {
    const text = row[at]?.trim();
    return text ? (notes.length > 1 ? `${columns[at]}: ${text}` : text) : [];
  });
  return texts.join('; ') || undefined;
}

/** Rows for the same two columns become one, with all their notes. */
function withoutRepeats(lines: SheetLine[]): SheetLine[] {
  const groups = Map.groupBy(lines, ({ names, written, missing }) => JSON.stringify(missing ? [written] : names));
  return [...groups.values()].flatMap((alike) => {
    const notes = new Set(alike.flatMap(({ note }) => note ?? []));
    return alike.slice(0, 1).map((line) => ({ ...line, note: [...notes].join('; ') || undefined }));
  });
}

/** `computed` are each side's computed columns. One that is named after its partner is taken to be made for it. */
export function sheetLines(
  sheet: MappingSheet,
  choice: SheetChoice,
  names: Both<string[]>,
  computed: Both<string[]>,
): SheetLine[] {
  const read = sheet.rows.flatMap((row): SheetLine[] => {
    const written = both((side) => row[choice[side]]?.trim() || null);
    const found = both((side) => columnMeant(names[side], written[side]));
    const missing = SIDES.find((side) => found[side] === undefined && !NO_COLUMN.test(written[side] ?? ''));
    const namesColumn = missing || SIDES.some((side) => found[side] !== undefined);
    return namesColumn ? [{ written, names: found, note: noteOf(sheet, row, choice.notes), missing }] : [];
  });
  const lines = withoutRepeats(read);
  const pairs = lines.filter(({ names }) => SIDES.every((side) => names[side] !== undefined));
  const uses = both((side) => Map.groupBy(pairs, ({ names }) => names[side]));
  const taken = both((side) => [...names[side]]);

  const withCopy = (line: SheetLine, side: Side): SheetLine => {
    const [own = '', partner = ''] = [line.names[side], line.names[otherSide(side)]];
    const isMade = own !== partner && computed[side].includes(partner) && !uses[side].has(partner);
    if (line.copy || !(isMade || (uses[side].get(own)?.length ?? 0) > 1)) return line;
    const name = isMade ? partner : unusedName(partner, taken[side]);
    taken[side].push(name);
    return { ...line, names: { ...line.names, [side]: name }, copy: { side, of: own, isNew: !isMade } };
  };
  const paired = both(() => new Set<string | undefined>());
  return lines.map((line) => {
    if (!pairs.includes(line)) return line;
    const made = SIDES.reduce(withCopy, line);
    const twice = SIDES.find((side) => paired[side].has(made.names[side]));
    if (twice) return { ...line, taken: twice };
    for (const side of SIDES) paired[side].add(made.names[side]);
    return made;
  });
}

/** Whether a row changes the mapping. */
export const isUsable = ({ missing, taken }: SheetLine): boolean => !missing && !taken;
