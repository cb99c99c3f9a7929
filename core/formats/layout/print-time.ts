// Finds the words that tell when a file was printed or exported, which are all that may differ in a label.

/** Words that can only mean the making of the file when a date follows them. */
const MADE =
  'printed|exported|generated|extracted|downloaded|produced|retrieved|refreshed|(?:report|file) created|created on|' +
  '(?:^|report |last )run|gedruckt|erstellt|exportiert|generiert|druckdatum|exportdatum|erstellungsdatum|' +
  'imprimé|exporté|généré|édité|impression|impreso|exportado|generado|impresión|exportación|generación|' +
  'impresso|gerado|stampato|esportato|generato|stampa|afgedrukt';
/** These may be about the business, as `Export sales` and `Payroll run` are, unless they start the text or have `date` or `time` beside them. */
const MAKING = 'print|export|generation|extract(?:ion)?|download|refresh|(?:^|report |last )run';
const WHEN = 'date|time|timestamp';
const FILLER = `${WHEN}|on|at|am|um|le|à|el|il|em|op|utc|(?:by|from)(?: \\p{L}{1,30}){1,2}|by\\W{1,3}\\p{L}{1,30}`;

const GAP = String.raw`[^\p{L}\d]{1,6}`;
const WEEKDAY = String.raw`(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\W{1,2}`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const DATES = [
  String.raw`\d{4}[-./]\d\d?[-./]\d\d?`,
  String.raw`\d\d?[-./]\d\d?[-./]\d\d(?:\d\d)?`,
  String.raw`${DAY}\W{0,2}\p{L}{3,9}\W{0,2}\d\d(?:\d\d)?`,
  String.raw`\p{L}{3,9}\W{1,2}${DAY}\W{1,2}\d{4}`,
];
const DATE = `(?:${WEEKDAY})?(?:${DATES.join('|')})`;
const TIME = String.raw`\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[a-z]{1,2}[sde]t|uhr)\b)?(?: ?[-+]\d\d:?\d\d)?`;
const FILLERS = `(?:${GAP}(?:${FILLER})){0,4}${GAP}`;
const MOMENT = `(?:${DATE}(?:(?:t|${FILLERS})${TIME})?|${TIME}(?:${FILLERS}${DATE})?)`;
const PHRASE = `${MADE}|(?:${MAKING})\\W?(?:${WHEN})|(?:${WHEN}) (?:of |d')(?:${MAKING})|^(?:${MAKING})`;
const PRINT_TIME = new RegExp(`(?<!\\p{L})(?:${PHRASE})${FILLERS}${MOMENT}(?: by \\S+)?`, 'giu');

/** Splits names such as `generatedAt` and `export_date` into words. */
const inWords = (text: string): string => text.replaceAll('_', ' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');

/** Whether a line or a label tells when the file was printed or exported. It may say more. */
export function tellsPrintTime(text: string): boolean {
  return inWords(text).search(PRINT_TIME) >= 0;
}

/** What else a line or a label says. */
export function withoutPrintTime(text: string): string {
  return tellsPrintTime(text) ? inWords(text).replace(PRINT_TIME, '').trim() : text;
}
