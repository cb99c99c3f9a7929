// Exports records as a workbook, whose XML is made in SQL.
import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { TieoutError } from '../../base/errors.ts';
import { refuseInput } from '../../base/inputs.ts';
import type { Session } from '../../base/session.ts';
import { cases, list, type Sql, sql } from '../../base/sql.ts';
import { counted, grouped } from '../../base/words.ts';
import { type Evidence, statusColumn } from '../../evidence/layout.ts';
import { type ExportColumn, exportColumns } from './columns.ts';
import type { ExportOptions } from './csv.ts';
import { STYLES, sheetEnds, WORKBOOK_PARTS } from './xlsx-parts.ts';
import { writeZip } from './zip.ts';

const MOST_ROWS = 1_048_575;
const MOST_COLUMNS = 16_384;
const LONGEST_CELL = 32_767;

/** Plain decimals that Excel holds exactly and shows as they are written. Any other cell stays text. */
const EXACT_NUMBER = String.raw`-?(0|[1-9]\d*)(\.\d+)?`;

const UNPRINTABLE = [...Array(32).keys(), 0xfffe, 0xffff].filter((code) => code !== 9 && code !== 10);

/** As the content of an element. The format writes a character that XML cannot hold as `_x0001_`. */
function escaped(text: Sql): Sql {
  // Excel counts UTF-16 units, and some characters take two.
  const units = sql`length(regexp_replace(${text}, ${String.raw`[\x{10000}-\x{10FFFF}]`}, '..', 'g'))`;
  const shortened = sql`left(${text}, ${(LONGEST_CELL >> 1) - 50}) || '… (too long for Excel; the CSV export has all of it)'`;
  const cut = cases([[sql`strlen(${text}) > ${LONGEST_CELL} and ${units} > ${LONGEST_CELL}`, shortened]], text);
  const markup = sql`replace(replace(replace(${cut}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;')`;
  const guarded = sql`regexp_replace(${markup}, '_(x[0-9a-fA-F]{4})', '_x005F_\\1', 'g')`;
  const coded = sql`list_reduce(${UNPRINTABLE}, lambda text, code: replace(text, chr(code), printf('_x%04X_', code)), ${guarded})`;
  return cases([[sql`regexp_matches(${text}, ${String.raw`[\x00-\x1F\x{FFFE}\x{FFFF}]|_x`})`, coded]], markup);
}

function textCell(text: Sql, style: Sql): Sql {
  return sql`'<c s="' || ${style} || '" t="inlineStr"><is><t xml:space="preserve">' || ${escaped(text)} || '</t></is></c>'`;
}

function styleOf({ role, column, side }: ExportColumn): Sql {
  const byStatus = (status: Sql): Sql =>
    cases(
      Object.entries(STYLES).map(([name, style]) => [sql`${status} = ${name}`, style]),
      0,
    );
  if (role === 'status') return byStatus(sql`status`);
  const missing = side
    ? sql`when status = ${side === 'master' ? 'only-compared' : 'only-master'} then ${STYLES.absent}`
    : sql`when false then 0`;
  return sql`case ${missing} else ${column?.judged ? byStatus(statusColumn(column.index)) : 0} end`;
}

function holdsNumbers({ role, column, side }: ExportColumn): boolean {
  const format = side && column?.sides[side]?.reading;
  return (
    role === 'difference' || (!!format && ['auto', 'number'].includes(format.type) && format.decimalMark.value === '.')
  );
}

/** A row of the sheet. Its cells are mapped from a list, so that the query's size does not grow with the logic's. */
function rowXml(columns: ExportColumn[]): Sql {
  const cells = columns.map(
    (column) => sql`{text: ${column.value}, style: ${styleOf(column)}, numeric: ${holdsNumbers(column)}}`,
  );
  const [text, style] = [sql`cell.text`, sql`cell.style`];
  const isNumber = sql`cell.numeric and strlen(${text}) <= 15 and regexp_full_match(${text}, ${EXACT_NUMBER})`;
  const xml = cases(
    [
      [sql`${text} is null`, sql`'<c s="' || ${style} || '"/>'`],
      [isNumber, sql`'<c s="' || ${style} || '"><v>' || ${text} || '</v></c>'`],
    ],
    textCell(text, style),
  );
  return sql`'<row>' || concat_ws('', list_transform([${list(cells)}], lambda cell: ${xml})) || '</row>'`;
}

/** Writes records as a workbook with the differing cells coloured, and gives their number. No cell is a formula. */
export async function exportWorkbook(
  session: Session,
  { layout }: Evidence,
  path: string,
  { inputs, view, signal }: Required<ExportOptions> & { signal?: AbortSignal },
): Promise<number> {
  await refuseInput(path, inputs);
  const columns = exportColumns(layout);
  const rows = await session.count(sql`(${view})`);
  if (rows > MOST_ROWS || columns.length > MOST_COLUMNS) {
    const size = `${counted(rows, 'row')} of ${counted(columns.length, 'column')}`;
    const most = `${grouped(MOST_ROWS)} rows of ${grouped(MOST_COLUMNS)}`;
    throw new TieoutError('limit', `This view has ${size}, and a sheet holds ${most}. Filter it, or export to CSV.`);
  }
  const headers = await session.arrays<string>(
    sql`select ${textCell(sql`name`, sql`${STYLES.header}`)} from unnest(${columns.map(({ header }) => header)}) t(name)`,
  );
  const { head, tail } = sheetEnds(columns, rows);
  const sheet = session.scratchFile('xml');
  await session.run(
    sql`copy (select ${rowXml(columns)} from (${view})) to ${sheet}
      (format csv, header false, quote '', escape '', prefix ${`${head}<row>${headers.join('')}</row>`}, suffix ${tail})`,
    'Exporting',
  );
  const entry = { name: 'xl/worksheets/sheet1.xml', content: () => createReadStream(sheet) };
  await writeZip(path, [...WORKBOOK_PARTS, entry], signal, inputs).finally(() => rm(sheet));
  return rows;
}
