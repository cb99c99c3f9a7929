// Dates with other marks between their parts, or with none.

import { MONTH_NAME } from '../patterns.ts';
import { substitution } from './spelling.ts';

const TIME = '((?:,? +\\d\\d?:\\d.*)?)';

/** `14MAR2026`, from SAS and Stata. Only English months count, since codes look the same. */
export const compactDate = substitution(`(\\d\\d?)(${MONTH_NAME})(\\d\\d(?:\\d\\d)?)${TIME}`, '\\1 \\2 \\3\\4');

/** `14. 3. 2026` and `14.3.2026.`, which no country writes with the month first. */
export const spacedDayFirst = substitution(
  `(?:(\\d\\d?)\\. (\\d\\d?)\\. (\\d{4})\\.?|(\\d\\d?)\\.(\\d\\d?)\\.(\\d{4})\\.)${TIME}`,
  '\\3\\6-\\2\\5-\\1\\4\\7',
);

/** `2026.03.14.`, `2026. 3. 14.` and `2026年3月14日`. */
export const spacedYearFirst = substitution(
  `(\\d{4})[.年년] ?(\\d\\d?)[.月월] ?(\\d\\d?)[.日일]${TIME}`,
  '\\1-\\2-\\3\\4',
);
