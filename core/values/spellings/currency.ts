// Currencies that are written with letters, such as `PLN`, `zł` and `R$`, and which signs may mean one currency.

import { lazy } from '../../base/lazy.ts';
import { bind, cases, type Sql, sql } from '../../base/sql.ts';
import { CURRENCY, either, LETTER, matches, SPACE } from '../patterns.ts';
import { withoutSide } from './debit-credit.ts';
import type { Spelling } from './spelling.ts';

function symbolOf(currency: string, locale: string, currencyDisplay: 'symbol' | 'narrowSymbol'): string {
  const parts = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay }).formatToParts(1);
  return parts.find(({ type }) => type === 'currency')?.value ?? currency;
}

/** The ISO codes, such as `USD`. */
export const currencyCodes = lazy(() => Intl.supportedValuesOf('currency'));

/** For each currency: its code, and its symbols abroad and at home. A code starts with its country's. */
const signsByCurrency = lazy(() =>
  currencyCodes().map((code) => {
    const { language, region } = new Intl.Locale(`und-${code.slice(0, 2)}`).maximize();
    const atHome = symbolOf(code, `${language}-${region}`, 'symbol');
    return [...new Set([code, symbolOf(code, 'en-001', 'symbol'), symbolOf(code, 'en', 'narrowSymbol'), atHome])];
  }),
);

// SQL searches these as text, since a list of this length is slow to plan.
const knownSigns = lazy(() => `|${[...new Set(signsByCurrency().flat())].join('|')}|`);
const synonyms = lazy(() => {
  const pairs = signsByCurrency().flatMap((signs) =>
    signs.flatMap((a) => signs.map((b) => (a < b ? `${a}=${b}` : ''))),
  );
  return `|${[...new Set(pairs)].join('|')}|`;
});

/** Whether two signs may mean one currency, as `$` and `USD` do. */
export function isSameCurrency(a: string, b: string): boolean {
  return a === b || signsByCurrency().some((signs) => signs.includes(a) && signs.includes(b));
}

/** {@link isSameCurrency} in SQL. It is null if either sign is. */
export function sameCurrency(a: Sql, b: Sql): Sql {
  const isListed = (first: Sql, second: Sql): Sql => sql`'|' || ${first} || '=' || ${second} || '|'`;
  const pair = cases([[sql`${a} < ${b}`, isListed(a, b)]], isListed(b, a));
  return cases([[sql`${a} = ${b}`, true]], sql`contains(${synonyms()}, ${pair})`);
}

const WITH_SYMBOL = `[A-Z]{1,3}${CURRENCY}`;
const NAME = either(`${LETTER}{2,3}\\.?`, '[A-Z]{4}', '[A-Z]/\\.?');
const AROUND = '[-+\\x{2212}() \\x{A0}\\x{202F}]*';
const AMOUNT = `${AROUND}(?:[.,]?\\d[\\d.,'\\x{2019} \\x{A0}\\x{202F}]*|-)${AROUND}`;

// Letters need a space, or `R100` would be an amount. One letter after an amount is a unit: `5 K`, `5 L`.
const BEFORE = `${AROUND}(?:(${WITH_SYMBOL})|(${NAME}|[A-Z])${SPACE})${AMOUNT}`;
const AFTER = `${AMOUNT}(?:(${WITH_SYMBOL})|${SPACE}(${NAME}))${AROUND}`;
const SHAPE = either(BEFORE, AFTER);

/** The currency of a cell that has the {@link SHAPE}, or null if its letters are none. */
function nameIn(text: Sql): Sql {
  return bind('name', sql`regexp_replace(${text}, ${`^${SHAPE}$`}, '\\1\\2\\3\\4')`, (name) =>
    cases([[sql`contains(${knownSigns()}, '|' || ${name} || '|')`, name]]),
  );
}

export const currencyName: Spelling = {
  shape: SHAPE,
  rewrite: (text) => sql`replace(${text}, ${nameIn(text)}, '¤')`,
};

const hasSymbolOrWideSpace = (text: Sql): Sql => sql`contains(${text}, '$') or strlen(${text}) <> length(${text})`;

/** A quick test that most text which starts with a letter fails. A currency's name has four characters at most. */
export function mayStartWithCurrency(text: Sql): Sql {
  return sql`(strpos(${text}, ' ') between 2 and 5 or ${hasSymbolOrWideSpace(text)})`;
}

/** The currency sign of a number, or null. */
export function currencySign(text: Sql): Sql {
  const mayHaveOne = sql`contains(${text}, ' ') or ${hasSymbolOrWideSpace(text)}`;
  const sign = bind('amount', sql`ltrim(${withoutSide(text)}, '''')`, (amount) =>
    cases([[matches(amount, SHAPE), nameIn(amount)]], sql`nullif(regexp_extract(${amount}, ${CURRENCY}), '')`),
  );
  // The commonest signs need no pattern.
  return cases([
    [sql`prefix(${text}, '$')`, '$'],
    [sql`prefix(${text}, '£')`, '£'],
    [sql`prefix(${text}, '€') or suffix(${text}, ' €')`, '€'],
    [mayHaveOne, sign],
  ]);
}

/** The currency that a piece of text is, with the space that it needs before an amount. */
export function currencyPrefix(sign: string): string | undefined {
  if (/^\p{Sc}$/u.test(sign)) return sign;
  return knownSigns().includes(`|${sign}|`) ? `${sign} ` : undefined;
}
