import type { Dataset } from '../project/dataset.ts';

/** The line under the header of a table drawn in text, as Markdown, psql or sqlcmd draw it. */
const RULE = /^(?=.*[-=]{3})[\s|+:=-]+$/;
const ROW_COUNT = /^\(\d+ rows?( affected)?\)$/;

/** The rows of a table that is drawn with bars or lined up with spaces, or nothing if the text is not one. */
function drawnRows(text: string): string[][] | undefined {
  const filled = text.split(/\r\n?|\n/).filter((line) => line.trim() !== '');
  const ruled = filled.slice(0, 2).some((line) => RULE.test(line));
  const isRule = (line: string, index: number): boolean =>
    (index < 3 || index === filled.length - 1) && RULE.test(line);
  const lines = ruled ? filled.filter((line, index) => !isRule(line, index) && !ROW_COUNT.test(line.trim())) : filled;
  const header = lines[0]?.trim() ?? '';
  const framed = header.startsWith('|') && header.endsWith('|');
  if (header.includes('|') && (ruled || framed)) {
    return lines.map((line) =>
      (framed ? line.trim().replace(/^\||\|$/g, '') : line).split('|').map((part) => part.trim()),
    );
  }
  const rows = lines.map((line) => line.trim().split(/ {2,}/));
  const width = rows[0]?.length ?? 0;
  return width > 1 && !/[,;|]/.test(header) && rows.every((row) => row.length === width) ? rows : undefined;
}

/** Pasted cells as delimited text, with the settings that a clipboard implies. */
export function pastedText(dataset: Dataset, pasted: string): { text: string; dataset: Dataset } {
  const asText = { ...dataset, format: 'delimited' as const, encoding: 'utf-8' };
  if (dataset.delimiter !== undefined) return { text: pasted, dataset: asText };
  // Mail programs and editors drop the tabs at the end of a line.
  if (pasted.includes('\t')) return { text: pasted, dataset: { shortRows: true, ...asText, delimiter: '\t' } };
  const rows = drawnRows(pasted);
  if (!rows) return { text: pasted, dataset: asText };
  return { text: rows.map((row) => row.join('\t')).join('\n'), dataset: { ...asText, delimiter: '\t', quote: '' } };
}
