import type { Preview } from '../../core/datasets/preview.ts';

const FIGURE = /^[-+($€£ ]*(0|[1-9]\d*|(?=[.,]))([.,' ]\d+)*[-)%€ ]*$/;
const DOTTED_DATE = /^\d\d?\.\d\d?\.\d{4}$/;

/** Whether a column looks like numbers, to align it. The comparison decides for itself. */
export function looksNumeric({ columns, rows }: Preview, index: number): boolean {
  const type = columns[index]?.type ?? 'text';
  if (type !== 'untyped') return ['number', 'real', 'double'].includes(type);
  const cells = rows.flatMap((row) => row[index] || []);
  return cells.length > 0 && cells.every((text) => text.length < 60 && FIGURE.test(text) && !DOTTED_DATE.test(text));
}

/** The likeliest amount among some columns: the first with fractions, or else the last with numbers. */
export function amountColumn(preview: Preview | undefined, among: readonly string[]): string | undefined {
  const numeric = (preview?.columns ?? []).flatMap(({ name }, index) =>
    preview && among.includes(name) && looksNumeric(preview, index)
      ? { name, fractions: preview.rows.some((row) => /[.,]/.test(row[index] ?? '')) }
      : [],
  );
  return (numeric.find(({ fractions }) => fractions) ?? numeric.at(-1))?.name;
}
