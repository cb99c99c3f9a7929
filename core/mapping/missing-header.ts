// Catches two one-column files whose first values were taken for headers.
import { TieoutError } from '../base/errors.ts';
import { type Both, SIDES } from '../base/sides.ts';

/** A number or a date, or an e-mail address. `0` and `1` are what pandas and Tieout call an unnamed column. */
const VALUE = /^(?![01]$)[^\p{L}\d]*\d\P{L}*$|^\S+@\S+\.\S+$/u;

/** Three digits or more that are no year. */
const SERIAL = /(?<!\d)(?!(19|20)\d\d(?!\d))\d{3}/;

/** Two codes of one series, such as `INV-001` and `INV-017`. */
function areCodes({ master, compared }: Both<string>): boolean {
  const series = (name: string): string => name.replace(/\d+/g, '0');
  return SERIAL.test(master) && series(master) === series(compared);
}

/**
 * Refuses two single columns whose differing names are plainly their first values. Such columns pair whatever their
 * names, so the difference would go unseen.
 */
export function refuseValuesAsNames(names: Both<string>, labels: Both<string>): void {
  if (names.master === names.compared) return;
  const sides = areCodes(names) ? [...SIDES] : SIDES.filter((side) => VALUE.test(names[side]));
  if (sides.length === 0) return;
  const starts = sides.map((side) => `${labels[side]} starts with ${names[side]}`).join(' and ');
  throw new TieoutError(
    'ambiguous',
    `${starts}, which looks like data and would not be compared. Say that there is no header, or map the two columns.`,
    { setting: 'header', side: sides.length === 1 ? sides[0] : undefined },
  );
}
