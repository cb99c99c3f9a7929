// Describes what a JSON document holds beside its array of records.
import { counted, listed } from '../../base/words.ts';
import type { Label, LeftOut } from '../../sources/left-out.ts';
import { RowDigest, sampleOf } from '../layout/left-out-rows.ts';
import { canonicalJson } from './canonical-json.ts';
import type { Json } from './cursor.ts';

/** Past this many, plain members are data in a shape of its own, such as an object with a member for each day. */
const MOST_LABELS = 200;
/** An array of at most this many plain values, such as tags, is the value of a label. */
const MOST_VALUES = 12;

interface OtherArray {
  count: number;
  first: string[];
  digest: RowDigest;
  holdsRows: boolean;
}

const textOf = (value: Json): string =>
  typeof value === 'string' ? value : value === null ? '' : canonicalJson(value);
const isLabel = ({ count, holdsRows }: OtherArray): boolean => count <= MOST_VALUES && !holdsRows;

export class OtherMembers {
  readonly #labels: Label[] = [];
  readonly #digest = new RowDigest();
  readonly #arrays = new Map<string, OtherArray>();
  #count = 0;

  addMember(path: string, value: Json): void {
    const label: Label = [path, textOf(value)];
    this.#digest.add(label);
    if (this.#count++ < MOST_LABELS) this.#labels.push(label);
  }

  addArray(path: string): OtherArray {
    const empty = (): OtherArray => ({ count: 0, first: [], digest: new RowDigest().add([path]), holdsRows: false });
    return this.#arrays.getOrInsertComputed(path, empty);
  }

  addItem(path: string, value: Json): void {
    const array = this.addArray(path);
    const text = canonicalJson(value);
    array.digest.add([text]);
    array.holdsRows ||= value instanceof Map || Array.isArray(value);
    if (array.count++ < MOST_VALUES) array.first.push(text);
  }

  finish(by: LeftOut['by']): LeftOut[] {
    const tables: LeftOut[] = [];
    for (const [path, array] of this.#arrays) {
      if (isLabel(array)) {
        this.addMember(path, `[${array.first.join(',')}]`);
        continue;
      }
      tables.push({
        kind: 'data',
        part: `members:${path}`,
        where: `the member ${path}`,
        why: `an array of ${counted(array.count, 'item')} beside the records`,
        by,
        sample: sampleOf(array.first.map((text) => [text])),
        digest: array.digest.finish(),
        compare: { as: 'pair', settings: { records: path } },
      });
    }
    if (this.#count === 0) return tables;
    const areLabels = this.#count <= MOST_LABELS;
    const members: LeftOut = {
      kind: areLabels ? 'labels' : 'data',
      part: 'members',
      where: `the ${this.#count === 1 ? 'member' : 'members'} ${listed(
        this.#labels.map(([name]) => name),
        3,
      )}`,
      why: 'values beside the records',
      by,
      sample: sampleOf(this.#labels),
      digest: this.#digest.finish(),
      labels: areLabels ? this.#labels : undefined,
      compare: { as: 'pair', settings: { records: '' } },
    };
    return [members, ...tables];
  }
}
