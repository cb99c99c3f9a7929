// Tells from its look whether a table's last row may be a control total.
import type { Cells } from '../stage.ts';
import { isFigure } from './shapes.ts';

const TOTAL_WORDS =
  'totals?|totaux|totale|totaal|totalt|sum|summe|summa|suma|somme|gesamt(?:summe|betrag|ergebnis)?|toplam|razem|итого|всего|合[計计]|总计|総計';

/** A label that holds one of those words, as `Total for March` and `Subtotal` do. For JavaScript and DuckDB alike. */
export const HOLDS_TOTAL = `(?:^|[^a-z])(?:sub|zwischen)?(?:${TOTAL_WORDS})(?:[^a-z]|$)`;
const HAS_TOTAL_WORD = new RegExp(HOLDS_TOTAL, 'i');
const ONLY_TOTAL_WORD = new RegExp(`^[\\s*]*(?:grand )?(?:${TOTAL_WORDS})[\\s:*]*$`, 'i');
const ROW_COUNT = /^\(?(\d+) (?:rows?|records?|items?|lines?|entries)\)?$/i;

/** A last row that may be a control total. Whether it is depends on its figures. */
export interface TotalRow {
  cells: Cells;
  /** The column of its label, such as `Total`. */
  label?: number;
  /** That label, if it says more than that the row is a total, as `Total USD` does. */
  description?: string;
  /** It cannot well be a record, so figures that do not add up show that something is wrong. */
  isClearlyTotal: boolean;
  /** The cells to verify. A count such as `3 rows` is given as its number. */
  figures: [column: number, text: string][];
  /** For a row with no label, the columns that it leaves blank and the records fill with text. */
  blankColumns: number[];
}

const isText = (text: string | null | undefined): boolean => Boolean(text?.trim()) && !isFigure(text);

/** Whether a figure may be the row's id: it is in the first column, or counts on from the rows above. 3 is also 1 + 2. */
function hasId(figures: TotalRow['figures'], above: readonly Cells[]): boolean {
  const countsOn = (column: number, text: string): boolean =>
    above.slice(-2).every((row, index) => Number(row[column]) + 2 - index === Number(text));
  return figures.some(([column, text]) => column === 0 || countsOn(column, text));
}

/** The row as a possible control total of the records above it, of which `above` are the last. */
export function asTotalRow(cells: Cells, above: readonly Cells[]): TotalRow | undefined {
  const filled = cells.flatMap((text, column): [number, string][] => (text?.trim() ? [[column, text.trim()]] : []));
  const [labelColumn, labelText = ''] = filled[0] ?? [];
  const label = HAS_TOTAL_WORD.test(labelText) ? labelColumn : undefined;
  const lastRecord = above.at(-1) ?? [];
  const figures: TotalRow['figures'] = [];
  for (const [column, text] of filled.slice(label === undefined ? 0 : 1)) {
    const figure = ROW_COUNT.exec(text)?.[1] ?? text;
    // Text that all the records have, such as a currency, is carried down. Any other text is a record's.
    const isCarriedDown =
      label !== undefined && above.length > 1 && above.every((row) => row[column] === cells[column]);
    if (isFigure(figure) && !(isCarriedDown && /\d[-/]\d/.test(figure))) figures.push([column, figure]);
    else if (!isCarriedDown && text !== '-') return undefined;
  }
  if (figures.length === 0) return undefined;
  const leftBlank = [...lastRecord.keys()].filter((column) => !cells[column]?.trim());
  const blankColumns = leftBlank.filter((column) => above.every((row) => isText(row[column])));
  if (label === undefined && (blankColumns.length === 0 || above.length < 2 || hasId(figures, above))) return undefined;
  const isClearlyTotal = label !== undefined && (ONLY_TOTAL_WORD.test(labelText) || blankColumns.length > 0);
  // Under one row, `Total Wine` with the same amount is as likely a second record.
  if (!isClearlyTotal && above.length < 2) return undefined;
  const description = label === undefined || ONLY_TOTAL_WORD.test(labelText) ? undefined : labelText;
  return { cells, label, description, isClearlyTotal, figures, blankColumns };
}
