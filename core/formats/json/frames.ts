import { uniqueNames } from '../../sources/column-names.ts';
import { type Json, JsonNumber } from './cursor.ts';

type Members = Map<string, Json>;

const isLabel = (name: string): boolean => /^(0|[1-9]\d*)$/.test(name);
const isObject = (value: Json): value is Members => value instanceof Map;

/** Row labels are a column of their own, unless they only count the rows. */
function labelled(rows: Members[], labels: Json[]): Members[] | undefined {
  const counts = labels.every((label, at) => (label instanceof JsonNumber ? label.text : label) === String(at));
  if (counts) return rows;
  if (labels.length !== rows.length || rows.some((row) => row.has('index'))) return undefined;
  return rows.map((row, at) => new Map([['index', labels[at] ?? null], ...row]));
}

function fromSplit(frame: Members): Members[] | undefined {
  const [columns, data, index = []] = ['columns', 'data', 'index'].map((name) => frame.get(name));
  if (!Array.isArray(columns) || !Array.isArray(data) || !Array.isArray(index)) return undefined;
  if (frame.size > (frame.has('index') ? 3 : 2) || !columns.every((name) => typeof name === 'string')) return undefined;
  if (!data.every((row): row is Json[] => Array.isArray(row) && row.length === columns.length)) return undefined;
  const names = uniqueNames(columns);
  return labelled(
    data.map((row) => new Map(names.map((name, at) => [name, row[at] ?? null]))),
    index,
  );
}

/** The rows of a table that pandas wrote as one object: by column, which is its default, by index, or split. */
export function frameRows(frame: Json): Members[] | undefined {
  if (!isObject(frame)) return undefined;
  const members = [...frame.values()];
  if (!members.every(isObject)) return fromSplit(frame);
  const names = [...frame.keys()];
  if (names.every(isLabel)) return labelled(members, names);
  const labels = [...(members[0]?.keys() ?? [])];
  const aligned = members.every((cells) => cells.size === labels.length && labels.every((label) => cells.has(label)));
  if (!aligned || !labels.every(isLabel)) return undefined;
  return labelled(
    labels.map((label) => new Map(names.map((name, at) => [name, members[at]?.get(label) ?? null]))),
    labels,
  );
}
