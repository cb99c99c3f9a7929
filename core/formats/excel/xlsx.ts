// Reads what the sheets of an .xlsx workbook share: their names, texts and number formats.

import { posix } from 'node:path';
import { unreadable } from '../format.ts';
import type { Archive } from './archive.ts';
import { type NumberReader, numberReader, numberReaders } from './numbers.ts';
import type { Sheet, Workbook } from './sheet.ts';
import { cellString, readXlsxMerges, readXlsxRows, type SharedParts } from './xlsx-sheet.ts';
import { xmlText } from './xml.ts';

const isTrue = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

async function readRelations(archive: Archive, owner: string): Promise<{ id?: string; type: string; part: string }[]> {
  const folder = posix.dirname(owner);
  const listing = posix.join(folder, '_rels', `${posix.basename(owner)}.rels`);
  const relations: { id?: string; type: string; part: string }[] = [];
  if (!archive.has(listing)) return relations;
  await archive.parse(listing, {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const { Id: id, Type: type = '', Target: target = '' } = attributes();
      relations.push({ id, type: posix.basename(type), part: posix.resolve('/', folder, xmlText(target)).slice(1) });
    },
  });
  return relations;
}

async function readStrings(archive: Archive, part: string, label: string): Promise<string[]> {
  const strings: string[] = [];
  let written = '';
  let inText = false;
  let phonetic = false;
  const toggle = (name: string, on: boolean): void => {
    if (name === 't') inText = on;
    else if (name === 'rPh') phonetic = on;
  };
  const handlers = {
    open: (name: string) => toggle(name, true),
    text(text: string) {
      if (inText && !phonetic) written += text;
    },
    close(name: string) {
      toggle(name, false);
      if (name !== 'si') return;
      strings.push(cellString(written));
      written = '';
    },
  };
  await archive.parse(part, handlers, 'workbookPart', `Opening ${label}`);
  return strings;
}

async function readStyles(archive: Archive, part: string, from1904: boolean): Promise<NumberReader[]> {
  const patterns = new Map<number, string>();
  const formats: number[] = [];
  let section = '';
  await archive.parse(part, {
    open(name, attributes) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) section = name;
      else if (name === 'xf' && section === 'cellXfs') formats.push(Number(attributes().numFmtId ?? 0));
      else if (name === 'numFmt' && section === 'numFmts') {
        patterns.set(Number(attributes().numFmtId), xmlText(attributes().formatCode ?? ''));
      }
    },
  });
  const readerOf = numberReaders(from1904);
  return formats.map((id) => readerOf(patterns.get(id) ?? id));
}

/** What the workbook's main part says, and where its shared texts and styles are. */
interface Outline {
  sheets: { name: string; part: string; hidden: boolean }[];
  uncalculated: boolean;
  from1904: boolean;
  strings?: string;
  styles?: string;
}

export async function readOutline(archive: Archive, label: string): Promise<Outline> {
  const main = (await readRelations(archive, '')).find(({ type }) => type === 'officeDocument')?.part;
  if (!main?.endsWith('.xml')) throw unreadable(label, 'is a zip archive, not a workbook. Unpack it first.');
  const relations = await readRelations(archive, main);
  const sheets: Outline['sheets'] = [];
  let from1904 = false;
  let uncalculated = false;
  await archive.parse(main, {
    open(name, attributes) {
      if (name === 'workbookPr') from1904 ||= isTrue(attributes().date1904);
      if (name === 'calcPr') uncalculated = isTrue(attributes().fullCalcOnLoad);
      if (name !== 'sheet') return;
      const { name: title = '', state = 'visible', ...rest } = attributes();
      const id = Object.entries(rest).find(([attribute]) => attribute.endsWith(':id'))?.[1];
      const part = relations.find((relation) => relation.id === id && relation.type === 'worksheet')?.part;
      if (part) sheets.push({ name: cellString(title), part, hidden: state !== 'visible' });
    },
  });
  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (kind) => relations.find(({ type }) => type === kind)?.part,
  );
  return { sheets, uncalculated, from1904, strings, styles };
}

export async function readXlsx(archive: Archive, label: string): Promise<Workbook> {
  const { sheets, uncalculated, from1904, strings, styles } = await readOutline(archive, label);
  const shared: SharedParts = {
    archive,
    strings: strings && archive.has(strings) ? await readStrings(archive, strings, label) : [],
    styles: styles ? await readStyles(archive, styles, from1904) : [],
    plain: numberReader(0, from1904),
    uncalculated,
  };
  const streamed = ({ name, hidden, part }: Outline['sheets'][number]): Sheet => ({
    name,
    hidden,
    rows: (area, take, stage) => readXlsxRows(shared, part, area, take, stage),
    merges: () => readXlsxMerges(archive, part, label),
  });
  return { sheets: sheets.map(streamed), signal: archive.signal, hasFloats: true };
}
