import { TieoutError } from '../../base/errors.ts';
import type { FileRequest } from '../table.ts';
import type { FileText } from '../text.ts';
import { Cursor, type Json } from './cursor.ts';
import { frameRows } from './frames.ts';
import type { OtherMembers } from './other-members.ts';

/** A value in the document, with its path, such as `result.rows`. An item of an array has the array's path. */
type Item = [path: string, value: Json, isInArray: boolean];

const LINES = /\.(jsonl|ndjson)(\.gz)?$/i;

async function* arrayItems(cursor: Cursor, path: string): AsyncGenerator<Item> {
  let more = await cursor.step(() => cursor.take('[') && !cursor.take(']'));
  while (more) {
    const [value, continues] = await cursor.step(() => [cursor.value(), cursor.continues(']')] as const);
    yield [path, value, true];
    more = continues;
  }
}

/** The plain members and the items of every array in the next value, which is never held whole. */
async function* nestedItems(cursor: Cursor, path: string[], onArray: (path: string) => void): AsyncGenerator<Item> {
  cursor.checkDepth(path.length);
  const next = await cursor.step(() => cursor.peek());
  if (next === '[') {
    onArray(path.join('.'));
    yield* arrayItems(cursor, path.join('.'));
  } else if (next === '{') {
    let more = await cursor.step(() => cursor.take('{') && !cursor.take('}'));
    for (; more; more = await cursor.step(() => cursor.continues('}'))) {
      yield* nestedItems(cursor, [...path, await cursor.step(() => cursor.name())], onArray);
    }
  } else yield [path.join('.'), await cursor.step(() => cursor.value()), false];
}

/** The arrays of records in a file that is a single object, such as the answer of a web service. */
export async function findArrays(file: FileRequest, text: FileText): Promise<string[]> {
  const chunks = text.chunks();
  try {
    const cursor = new Cursor(chunks, file.label);
    const first = await cursor.step(() => cursor.peek());
    if (first === '') throw new TieoutError('source', `${file.label} is empty`, { setting: 'file' });
    if (first !== '{' || LINES.test(file.label)) return [];
    const others = new Set<string>();
    const filled = new Set<string>();
    for await (const [path, value] of nestedItems(cursor, [], (found) => others.add(found))) {
      if (value instanceof Map) filled.add(path);
    }
    if (await cursor.step(() => cursor.peek())) return [];
    const wanted = file.dataset.records;
    return wanted !== undefined && others.has(wanted) && !filled.has(wanted) ? [...filled, wanted] : [...filled];
  } finally {
    await chunks.return(undefined);
  }
}

/** The records of the array at `path`, or else of an array that is the whole file, or one a line. */
export async function* readRecords(
  file: FileRequest,
  text: FileText,
  path: string | undefined,
  others: OtherMembers,
): AsyncGenerator<Json> {
  const chunks = text.chunks(`Reading ${file.label}`);
  try {
    const cursor = new Cursor(chunks, file.label);
    const isArray = await cursor.step(() => (LINES.test(file.label) ? cursor.opensObjects() : cursor.peek() === '['));
    if (path === undefined && !isArray) {
      const first = await cursor.step(() => cursor.value());
      const alone = !LINES.test(file.label) && !(await cursor.step(() => cursor.peek()));
      const rows = alone ? frameRows(first) : undefined;
      yield* rows?.length ? rows : [first];
      while (await cursor.step(() => cursor.peek())) yield await cursor.step(() => cursor.value());
      return;
    }
    const items =
      path === undefined ? arrayItems(cursor, '') : nestedItems(cursor, [], (at) => at !== path && others.addArray(at));
    for await (const [at, value, isInArray] of items) {
      if (!isInArray) others.addMember(at, value);
      else if (at === (path ?? '')) yield value;
      else others.addItem(at, value);
    }
    await cursor.step(() => {
      if (cursor.peek()) throw cursor.fault('there is more text after the end of the JSON');
    });
  } finally {
    await chunks.return(undefined);
  }
}
