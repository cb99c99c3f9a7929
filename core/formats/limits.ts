import { TieoutError } from '../base/errors.ts';
import { grouped } from '../base/words.ts';

/** What the readers of files accept. docs/limits.md states the same figures. */
export const LIMITS = {
  columns: { most: 16_384, of: 'columns' },
  record: { most: 32_000_000, of: 'characters in one row' },
  nesting: { most: 200, of: 'levels of nesting' },
  parts: { most: 10_000, of: 'part files' },
  pasted: { most: 20_000_000, of: 'pasted characters' },
  sheet: { most: 8_000_000_000, of: 'bytes in an unpacked sheet' },
  workbookPart: { most: 500_000_000, of: "bytes in a workbook's unpacked texts or styles" },
} as const;

export function checkLimit(limit: keyof typeof LIMITS, size: number, place: string): void {
  const { most, of } = LIMITS[limit];
  if (size > most) throw new TieoutError('limit', `${place}: more than ${grouped(most)} ${of}, which is the limit`);
}
