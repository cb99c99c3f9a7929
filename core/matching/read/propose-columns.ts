// Proposes the amount, date and text columns that a match leaves out, from their names and a sample of their cells.
import { TieoutError } from '../../base/errors.ts';
import { type Both, both, otherSide, SIDES } from '../../base/sides.ts';
import type { MatchRoles } from '../../evidence/match-layout.ts';
import type { SourceColumn } from '../../sources/source.ts';
import { isRawText } from '../../table/scan-hints.ts';
import { KIND } from '../../values/canonical.ts';
import { hasDigit, splitText } from '../score/words.ts';
import type { LoadedSide, ParsedColumn, ParsedType } from './load.ts';
import { MOST, type Profile, profileColumns } from './profile-columns.ts';

const SHORT_FILE = 50;

export const BALANCE_NAME = /balance|saldo|solde|bestand|kontostand|running|残高|余额/i;

const NAMES = {
  amount: /amount|amt|betrag|umsatz|montant|importe|importo|bedrag|belopp|valor|kwota|金額|金额/i,
  balance: BALANCE_NAME,
  identifier: /(^|[^a-z])(id|no|nr|num|number|ref|reference|code|line|row|seq|account)($|[^a-z])|#/i,
  debit: /debit|débit|soll|debe|dare|^dr\b|(paid|money) in|receipt|deposit|eingang|^in$/i,
  credit: /credit|crédit|haben|avere|^cr\b|(paid|money) out|payment|withdrawal|ausgang|^out$/i,
  date: /date|datum|fecha|data|tag|day|日/i,
  surelyDate: /(^|[^a-z])(date|fecha)($|[^a-z])|datum/i,
  rowNumber: /entry|journal|voucher|txn|transaction|trace|seq|(^|[^a-z])(id|line|row)($|[^a-z])/i,
  otherDate: /due|value|valeur|valuta|wertstellung|created|updated|loaded|fällig/i,
};

const isNumber = (value: string | null): value is string => value?.[0] === KIND.number;
const isNonZero = (value: string | null): value is string => isNumber(value) && value !== `${KIND.number}0`;

/** A column of text is tried as what its name says. */
function typeOf(column: SourceColumn): ParsedType {
  if (NAMES.date.test(column.name) && column.type !== 'date') return 'date';
  return isRawText(column) && NAMES.amount.test(column.name) ? 'number' : 'auto';
}

/** A column that is named like an amount may hold something else, as `F. Valor` holds dates. It is then tried again. */
async function profile(sides: Both<LoadedSide>): Promise<Both<Profile[]>> {
  const byName = await profileColumns(sides, typeOf);
  const isMisnamed = ({ format, kind }: Profile): boolean => format.type === 'number' && kind === 'text';
  const misnamed = SIDES.flatMap((side) => sides[side].source.columns.filter((_, at) => isMisnamed(byName[side][at]!)));
  if (misnamed.length === 0) return byName;
  return profileColumns(sides, (column) => (misnamed.includes(column) ? 'auto' : typeOf(column)));
}

interface AmountChoice {
  columns: number[];
  score: number;
  /** The amounts without their signs. */
  sizes: Set<string>;
}

function amountChoice(columns: Profile[]): AmountChoice {
  const sizes = columns.flatMap(({ values }) => values.filter(isNonZero).map((value) => value.replace('-', '')));
  const named = (pattern: RegExp): number => Number(columns.some(({ name }) => pattern.test(name)));
  const filled = sizes.length / Math.max(columns[0]!.values.length, 1);
  const ofNames = 2 * named(NAMES.amount) - 4 * named(NAMES.balance) - 3 * named(NAMES.identifier);
  const score =
    ofNames + 3 * filled + Number(columns.some(({ hasFractions }) => hasFractions)) + 1.5 * (columns.length - 1);
  return { columns: columns.map(({ index }) => index), score, sizes: new Set(sizes) };
}

/** Whether nearly every row has an amount in one of two columns, and nearly none in both. */
function areDebitAndCredit(a: Profile, b: Profile): boolean {
  const inOne = a.values.filter((value, row) => isNonZero(value) !== isNonZero(b.values[row]!)).length;
  const inBoth = a.values.filter((value, row) => isNonZero(value) && isNonZero(b.values[row]!)).length;
  const areBothUsed = [a, b].every(({ values }) => values.some(isNonZero));
  return areBothUsed && inOne >= MOST * a.values.length && inBoth <= 0.02 * inOne;
}

/** A quiet month may use only one of the two, and have few rows beside those that state its balances. */
function areNamedDebitAndCredit(a: Profile, b: Profile): boolean {
  const areNamed = (debit: Profile, credit: Profile): boolean =>
    NAMES.debit.test(debit.name) && NAMES.credit.test(credit.name);
  const isInBoth = a.values.some((value, row) => isNonZero(value) && isNonZero(b.values[row]!));
  return (areNamed(a, b) || areNamed(b, a)) && !isInBoth && [a, b].some(({ kind }) => kind === 'number');
}

function amountChoices(profiles: Profile[], named: number[] | undefined): AmountChoice[] {
  if (named) return [amountChoice(named.map((index) => profiles[index]!))];
  const isUnused = ({ kind, name }: Profile): boolean => kind === 'empty' && NAMES.amount.test(name);
  const numbers = profiles.filter((column) => column.kind === 'number' || isUnused(column));
  const halves = profiles.filter(({ kind }) => kind === 'number' || kind === 'empty');
  const pairs = halves.flatMap((a, at) =>
    halves
      .slice(at + 1)
      .filter((b) => areNamedDebitAndCredit(a, b) || areDebitAndCredit(a, b))
      .map((b) => [a, b]),
  );
  const debitFirst = (pair: Profile[]): Profile[] => (NAMES.debit.test(pair[1]!.name) ? pair.toReversed() : pair);
  return [...numbers.map((column) => [column]), ...pairs.map(debitFirst)].map(amountChoice);
}

function sharedPart(a: Set<string>, b: Set<string>): number {
  return a.intersection(b).size / Math.max(a.size, b.size, 1);
}

function best<T>(choices: T[], scoreOf: (choice: T) => number): T | undefined {
  return choices.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
}

const isNamedAsDate = ({ name }: Profile): boolean => NAMES.surelyDate.test(name);

function proposeDate(profiles: Profile[]): number | undefined {
  const scoreOf = ({ name, values }: Profile): number =>
    Number(NAMES.date.test(name)) -
    Number(NAMES.otherDate.test(name)) +
    Math.round((10 * values.filter(Boolean).length) / values.length) / 2;
  return best(
    profiles.filter(({ kind }) => kind === 'date'),
    scoreOf,
  )?.index;
}

/** The words and numbers in some columns that have at least three characters and a digit. */
function referencesIn(columns: Profile[]): Set<string> {
  const found = new Set<string>();
  const take = (token: string): unknown => token.length >= 3 && hasDigit(token) && found.add(token);
  for (const { values } of columns) for (const value of values) splitText(value?.slice(1) ?? '', take);
  return found;
}

/**
 * Whether a column gives each row of a short file a number that the other side never quotes, as a journal does.
 * Such numbers would speak against every pair, and there are too few pairs to learn that they mean nothing.
 */
function isOwnNumbering(column: Profile, across: Profile[]): boolean {
  const { name, values } = column;
  if (!NAMES.rowNumber.test(name) || values.length > SHORT_FILE) return false;
  const isNumbered = values.every((value) => value && hasDigit(value) && !value.includes(' '));
  if (!isNumbered || new Set(values).size < values.length) return false;
  const quoted = referencesIn(across);
  return ![...referencesIn([column])].some((reference) => quoted.has(reference));
}

/** Text, and whole numbers such as those of cheques. Numbers that merely count the rows would match the two orders. */
function proposeText(profiles: Profile[], taken: (number | undefined)[], across: Profile[]): number[] {
  const countsRows = ({ values }: Profile): boolean => {
    const numbers = values.filter(isNumber).map((value) => Number(value.slice(1)));
    return numbers.length === values.length && Math.min(...numbers) < 100 && new Set(numbers).size === numbers.length;
  };
  const isReference = (column: Profile): boolean =>
    column.kind === 'number' &&
    !column.hasFractions &&
    !NAMES.balance.test(column.name) &&
    !NAMES.amount.test(column.name) &&
    !countsRows(column);
  return profiles
    .filter((column) => !taken.includes(column.index) && (column.kind === 'text' || isReference(column)))
    .filter((column) => !isOwnNumbering(column, across))
    .map(({ index }) => index);
}

export interface Proposal {
  roles: Both<MatchRoles>;
  /** Each column's format in the sample, if one was taken. */
  sampled?: Both<ParsedColumn[]>;
}

export async function proposeRoles(sides: Both<LoadedSide>, named: Both<Partial<MatchRoles>>): Promise<Proposal> {
  const isNamed = (roles: Partial<MatchRoles>): roles is MatchRoles =>
    Boolean(roles.amount && roles.text) && roles.date !== undefined;
  if (isNamed(named.master) && isNamed(named.compared))
    return { roles: { master: named.master, compared: named.compared } };

  const profiles = await profile(sides);
  const choices = both((side) => amountChoices(profiles[side], named[side].amount));
  const combinations = choices.master.flatMap((master) => choices.compared.map((compared) => ({ master, compared })));
  const amounts = best(
    combinations,
    ({ master, compared }) => master.score + compared.score + 6 * sharedPart(master.sizes, compared.sizes),
  );
  if (!amounts) {
    const { label } = sides[choices.master.length === 0 ? 'master' : 'compared'].source;
    throw new TieoutError('definition', `No column of ${label} looks like an amount. Name the one to match by.`);
  }
  const dates = both((side) => named[side].date ?? proposeDate(profiles[side]));
  const undated = SIDES.filter((side) => dates[side] === undefined);
  // Dates that cannot be read must not pass for none. A side with no rows shows no dates, and has none to compare.
  const needsDates = undated.length === 1 || SIDES.every((side) => profiles[side].some(isNamedAsDate));
  const lacking = undated.find((side) => needsDates && sides[side].count > 0);
  if (lacking) {
    const { label } = sides[lacking].source;
    throw new TieoutError('definition', `No column of ${label} looks like a date. Name the one to match by.`);
  }
  const roles = both((side) => ({
    amount: amounts[side].columns,
    date: dates[side],
    text:
      named[side].text ??
      proposeText(profiles[side], [...amounts[side].columns, dates[side]], profiles[otherSide(side)]),
  }));
  const sampled = both((side) => profiles[side].map(({ index, format, ambiguity }) => ({ index, format, ambiguity })));
  return { roles, sampled };
}
