import { TieoutError } from '../../base/errors.ts';
import { uniqueNames, withHeading } from '../../sources/column-names.ts';
import { columnOfKinds, gather, KIND } from '../kinds.ts';
import { checkLimit } from '../limits.ts';
import { type Cells, Stage } from '../stage.ts';
import { remembered, type StagedTable } from '../staged-table.ts';
import { choose, type FileRequest, type FileTable } from '../table.ts';
import { FileText } from '../text.ts';
import { canonicalJson } from './canonical-json.ts';
import { type Json, JsonNumber } from './cursor.ts';
import { OtherMembers } from './other-members.ts';
import { findArrays, readRecords } from './records.ts';

function cellOf(value: NonNullable<Json>): [text: string, kind: number] {
  if (typeof value === 'string') return [value, KIND.written];
  if (value instanceof JsonNumber) return [value.text, KIND.number];
  return [canonicalJson(value), typeof value === 'boolean' ? KIND.boolean : KIND.text];
}

async function readJson(file: FileRequest): Promise<StagedTable> {
  const { label, dataset, sample } = file;
  const content = new FileText(file);
  const arrays = await findArrays(file, content);
  const isWholeDocument = dataset.records === '' || (arrays.length === 0 && dataset.records === undefined);
  const records = isWholeDocument ? undefined : choose('records', arrays, file);
  const others = new OtherMembers();
  const stage = new Stage(file.session);
  const positions = new Map<string, number>();
  const kinds: number[] = [];
  /** Records that are arrays are rows of cells, under a header like those of a sheet. */
  let header: string[] | undefined;
  let headings: string[] = [];
  const add = (cells: Cells, name: string, value: Json): void => {
    const position = positions.get(name) ?? positions.size;
    if (position === positions.size) checkLimit('columns', positions.set(name, position).size, label);
    if (value === null) return;
    const [text, kind] = cellOf(value);
    cells[position] = text;
    kinds[position] = gather(kinds[position], text, kind);
  };
  for await (const record of readRecords(file, content, records, others)) {
    const cells: Cells = [];
    if (record instanceof Map) for (const [name, value] of record) add(cells, name, value);
    else if (!Array.isArray(record)) add(cells, 'value', record);
    else if (positions.size === 0 && dataset.header !== false && record.every((name) => typeof name === 'string')) {
      headings = record;
      header = uniqueNames(record);
      for (const name of header) add(cells, name, null);
      continue;
    } else for (const [index, value] of record.entries()) add(cells, header?.[index] ?? String(index + 1), value);
    stage.add(cells);
    if (stage.count === sample) break;
  }
  if (positions.size === 0) {
    throw new TieoutError('source', `${label} holds no record, so its columns are unknown`, { setting: 'file' });
  }
  return {
    columns: uniqueNames([...positions.keys()]).map((name, position) =>
      withHeading(columnOfKinds(name, kinds[position]), headings[position]),
    ),
    sourceFormat: {},
    settings: {
      format: 'json',
      encoding: content.encoding,
      ...(header && { header: true }),
      ...(records === undefined ? {} : { records }),
    },
    choices: { records: arrays },
    within: arrays.length > 1 ? records : undefined,
    leftOut: others.finish(dataset.records === undefined ? 'guess' : 'setting'),
    staged: stage.finish(),
    positions: [...positions.values()],
  };
}

/** Opens a JSON array or JSON Lines. Its columns are the names that any of its records has. */
export function openJson(file: FileRequest): Promise<FileTable> {
  return remembered(file, () => readJson(file));
}
