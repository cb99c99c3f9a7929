// Every spelling, in the order in which they are undone.

import { calendarNames, weekday } from './calendar-names.ts';
import { timeAfterWord, yearAfterTime, zoneName } from './clocks.ts';
import { code } from './code.ts';
import { currencyName } from './currency.ts';
import { debitCredit } from './debit-credit.ts';
import { compactDate, spacedDayFirst, spacedYearFirst } from './punctuation.ts';
import { guardedSign, spacedAmount } from './signs.ts';
import type { Spelling } from './spelling.ts';

export const NUMBER_SPELLINGS: readonly Spelling[] = [code, guardedSign, debitCredit, currencyName, spacedAmount];

export const DATE_SPELLINGS: readonly Spelling[] = [
  weekday,
  yearAfterTime,
  zoneName,
  timeAfterWord,
  compactDate,
  spacedDayFirst,
  spacedYearFirst,
  ...calendarNames,
];
