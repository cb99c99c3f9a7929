// What a reader did not read as records. A reader only describes it; `checks/left-out` decides what it does to a verdict.
import type { Dataset } from '../project/dataset.ts';

export const LEFT_OUT_KINDS = [
  /** A title, a cover sheet or a note, or what a file's own metadata declares not to be data. */
  'prose',
  /** Labels with values, such as `Currency, USD` above the table, or JSON members beside the records. */
  'labels',
  /** Lines that may be titles, and may as well be entries of a list. */
  'lines',
  /** Anything like a table or a record. */
  'data',
  /** Rows that repeat the header. */
  'header-repeats',
  /** Rows that `footerRows`, `lastRow` or `range` removed, and that look like the records above them. */
  'footer-records',
  /** A last row whose figures agree with the records above it. */
  'control-total',
  /** A last row that is labelled as a total, and does not agree. */
  'wrong-total',
  /** Rows that a server may be hiding. */
  'unseen',
] as const;

export type LeftOutKind = (typeof LEFT_OUT_KINDS)[number];

export type Label = [name: string, value: string];

export interface LeftOut {
  kind: LeftOutKind;
  /**
   * The name by which a dataset's `leaveOut` setting leaves this out on purpose, such as `titles` or `sheet:Notes`.
   * The word before the colon names all parts of its sort.
   */
  part: string;
  /** Its place in the source, such as `lines 1–3` or `sheet Notes`. */
  where: string;
  /** Why it was left out, as a phrase that can follow `where` and a colon. */
  why: string;
  by: 'guess' | 'setting';
  /** The dataset's `leaveOut` names it. */
  onPurpose?: boolean;
  /** Its first few rows, with long cells cut. */
  sample: (string | null)[][];
  /** Equal for two parts that hold the same cells. Empty if the content is unknown. */
  digest: string;
  /** With kind `labels`. */
  labels?: Label[];
  /** The settings that read it: among the dataset's own `rows`, or as a new `pair` over the same files. */
  compare?: { as: 'rows' | 'pair'; settings: Partial<Dataset> };
}

/** Whether a name in `leaveOut` stands for a part. */
export function namesPart(name: string, part: string): boolean {
  return `${part}:`.startsWith(`${name}:`);
}

/** A name in `leaveOut` for one entry while it stays in its place, such as `titles@lines 2–5`. */
export function nameInPlace({ part, where }: Pick<LeftOut, 'part' | 'where'>): string {
  return `${part}@${where}`;
}

/** Marks the parts that the dataset's `leaveOut` names as left out on purpose. */
export function withLeaveOut(found: readonly LeftOut[], { leaveOut = [] }: Dataset): LeftOut[] {
  const isNamed = (one: LeftOut): boolean =>
    leaveOut.some((name) => namesPart(name, one.part) || name === nameInPlace(one));
  return found.map((one) => (isNamed(one) ? { ...one, by: 'setting', onPurpose: true } : one));
}
