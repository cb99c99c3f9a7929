import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { referenceOf } from '../../core/formats/excel/range.ts';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export function zip(parts, options = {}) {
  const archive = new ZipFile();
  for (const [name, text] of Object.entries(parts)) archive.addBuffer(Buffer.from(text), name, options);
  archive.end();
  return buffer(archive.outputStream);
}

function relations(targets) {
  const lines = targets.map(([type, to], i) => `<Relationship Id="r${i}" Type="${RELATIONS}/${type}" Target="${to}"/>`);
  return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${lines.join('')}</Relationships>`;
}

/**
 * The parts of a workbook. A sheet is its rows, or `{ rows, merges, hidden }`. A cell is null, text, a number, a
 * boolean, `{ value, format }` with a pattern or the number of a built-in one, or `{ type, xml }` as it is stored.
 */
export function workbookParts(sheets, { from1904 = false, uncalculated = false } = {}) {
  const texts = new Map();
  const styled = new Map([[0, 0]]);
  const indexIn = (known, value) => known.get(value) ?? known.set(value, known.size).size - 1;
  const cellXml = (cell, at) => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${at}" t="s"><v>${indexIn(texts, cell)}</v></c>`;
    if (typeof cell === 'boolean') return `<c r="${at}" t="b"><v>${Number(cell)}</v></c>`;
    if (typeof cell === 'number') return `<c r="${at}"><v>${cell}</v></c>`;
    if ('xml' in cell) return `<c r="${at}" t="${cell.type ?? 'n'}">${cell.xml}</c>`;
    return `<c r="${at}" s="${indexIn(styled, cell.format)}"><v>${cell.value}</v></c>`;
  };
  const parts = {};
  const listed = Object.entries(sheets).map(([name, sheet], i) => {
    const { rows, merges = [], hidden } = Array.isArray(sheet) ? { rows: sheet } : sheet;
    const data = rows.map(
      (row, r) => `<row r="${r + 1}">${row.map((cell, c) => cellXml(cell, referenceOf(c, r + 1))).join('')}</row>`,
    );
    const merged = `<mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`;
    parts[`xl/worksheets/sheet${i}.xml`] =
      `<worksheet ${MAIN}><sheetData>${data.join('')}</sheetData>${merged}</worksheet>`;
    return `<sheet name="${escaped(name)}" sheetId="${i + 1}" state="${hidden ? 'hidden' : 'visible'}" r:id="r${i}"/>`;
  });
  const [strings, formats] = [[...texts.keys()], [...styled.keys()]];
  const patterns = formats.map((format, i) =>
    typeof format === 'string' ? `<numFmt numFmtId="${164 + i}" formatCode="${escaped(format)}"/>` : '',
  );
  const styles = formats.map((format, i) => `<xf numFmtId="${typeof format === 'string' ? 164 + i : format}"/>`);
  const contents = [
    ['xl/workbook.xml', 'sheet.main'],
    ['xl/sharedStrings.xml', 'sharedStrings'],
    ['xl/styles.xml', 'styles'],
    ...Object.keys(parts).map((part) => [part, 'worksheet']),
  ].map(([part, type]) => `<Override PartName="/${part}" ContentType="${CONTENT}.${type}+xml"/>`);
  return {
    ...parts,
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${contents.join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations([
      ...listed.map((_, i) => ['worksheet', `worksheets/sheet${i}.xml`]),
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', '/xl/styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><workbookPr date1904="${from1904}"/>
      <sheets>${listed.join('')}</sheets><calcPr fullCalcOnLoad="${uncalculated}"/></workbook>`,
    'xl/sharedStrings.xml': `<sst ${MAIN}>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><numFmts>${patterns.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
  };
}

export const workbook = (sheets, options) => zip(workbookParts(sheets, options));
