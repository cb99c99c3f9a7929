// The fixed parts of an Office Open XML workbook with one sheet.
import type { ExportColumn } from './columns.ts';
import type { ZipEntry } from './zip.ts';

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const FILLS = {
  header: 'EEF0F4',
  failed: 'F9C4C8',
  warned: 'F8DC98',
  tolerated: 'D5F0DF',
  'only-master': 'CDEBF0',
  'only-compared': 'E2D9FF',
  absent: 'F2F2F2',
};

/** Each fill's cell style. Style 0 is plain. */
export const STYLES = Object.fromEntries(Object.keys(FILLS).map((name, i) => [name, i + 1])) as Record<
  keyof typeof FILLS,
  number
>;

function collection(element: string, children: string[]): string {
  return `<${element} count="${children.length}">${children.join('')}</${element}>`;
}

function styleSheet(): string {
  const font = (extra: string): string => `<font>${extra}<sz val="11"/><name val="Calibri"/></font>`;
  const format = (fontId: number, fillId: number): string =>
    `<xf numFmtId="0" fontId="${fontId}" fillId="${fillId}" borderId="0" applyFont="1" applyFill="1"/>`;
  // The format reserves the first two fills.
  const fills = [
    ...['none', 'gray125'].map((type) => `<patternFill patternType="${type}"/>`),
    ...Object.values(FILLS).map((rgb) => `<patternFill patternType="solid"><fgColor rgb="FF${rgb}"/></patternFill>`),
  ];
  const formats = Object.values(STYLES).map((style) => format(Number(style === STYLES.header), style + 1));
  return [
    `<styleSheet xmlns="${MAIN}">`,
    collection('fonts', [font(''), font('<b/>')]),
    collection(
      'fills',
      fills.map((fill) => `<fill>${fill}</fill>`),
    ),
    collection('borders', ['<border/>']),
    collection('cellStyleXfs', [format(0, 0)]),
    collection('cellXfs', [format(0, 0), ...formats]),
    collection('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    '</styleSheet>',
  ].join('');
}

function relationships(targets: Record<string, string>): string {
  const entries = Object.entries(targets).map(
    ([type, target], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

export const WORKBOOK_PARTS: ZipEntry[] = Object.entries({
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">
    <sheets><sheet name="Mismatches" sheetId="1" r:id="rId1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
  'xl/styles.xml': styleSheet(),
}).map(([name, xml]) => ({ name, content: PROLOGUE + xml }));

/** `A` for column 1, `AA` for column 27. */
function letters(column: number): string {
  return column > 0 ? letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';
}

/** What goes before and after a sheet's rows: a frozen header and key, column widths, and filter buttons. */
export function sheetEnds(columns: ExportColumn[], rows: number): { head: string; tail: string } {
  const frozen = columns.filter(({ role }) => role === 'status' || role === 'key').length;
  const range = `A1:${letters(columns.length)}${rows + 1}`;
  const widths = columns.map(
    ({ header }, i) =>
      `<col min="${i + 1}" max="${i + 1}" width="${Math.min(Math.max(header.length + 4, 15), 40)}" customWidth="1"/>`,
  );
  const pane = `<pane xSplit="${frozen}" ySplit="1" topLeftCell="${letters(frozen + 1)}2" activePane="bottomRight" state="frozen"/>`;
  const views = `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>`;
  return {
    head: `${PROLOGUE}<worksheet xmlns="${MAIN}"><dimension ref="${range}"/>${views}<cols>${widths.join('')}</cols><sheetData>`,
    tail: `</sheetData><autoFilter ref="${range}"/></worksheet>`,
  };
}
