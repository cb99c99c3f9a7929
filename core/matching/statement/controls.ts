// The checks on a statement's balances, in sentences. This file loads in the window too.
import { Decimal } from '../../base/decimal.ts';
import { otherSide, SIDES, type Side } from '../../base/sides.ts';
import { counted, grouped } from '../../base/words.ts';
import { type SideNames, sideName, sideSubject } from '../../project/side-names.ts';
import type { SideStatement, Statement } from './statement.ts';

export interface Control {
  holds: boolean;
  text: string;
}

export const isZero = (amount: string): boolean => !/[1-9]/.test(amount);

export const moneyWords = (amount: string): string => grouped(amount).replace('-', '−');

function ofSide(side: SideStatement, carriedFrom: string | undefined): Control[] {
  const { balances, running, strayColumn, movement, carriedTwice } = side;
  const controls: Control[] = [];
  if (balances?.isChecked) {
    const { opening, closing, gap } = balances;
    const sum = `the opening balance of ${moneyWords(opening)} and rows of ${moneyWords(movement)}`;
    const outcome = isZero(gap) ? 'give' : `are ${moneyWords(gap.replace('-', ''))} away from`;
    controls.push({ holds: isZero(gap), text: `${sum} ${outcome} the closing balance of ${moneyWords(closing)}` });
  }
  if (running) {
    const { column, breaks } = running;
    const outcome =
      breaks === 0 ? 'follows from the amounts' : `does not follow from the amounts in ${counted(breaks, 'place')}`;
    controls.push({ holds: breaks === 0, text: `the column ${column} ${outcome}` });
  }
  if (strayColumn) {
    const text = `the column ${strayColumn} does not follow from the amounts. If it is no running balance, give the closing balance`;
    controls.push({ holds: false, text });
  }
  if (balances?.closedAt !== undefined && !Decimal(balances.closedAt).eq(balances.opening)) {
    const text = `it opens at ${moneyWords(balances.opening)}, but ${carriedFrom} closed at ${moneyWords(balances.closedAt)}`;
    controls.push({ holds: false, text });
  }
  // Balances that run on from the period before show whether a row is counted twice or only looks alike.
  const runsOn = balances?.isChecked && balances.closedAt !== undefined;
  if (carriedTwice && !runsOn) {
    const rows = `${counted(carriedTwice, 'row')} carried from ${carriedFrom} ${carriedTwice === 1 ? 'is' : 'are'}`;
    controls.push({ holds: false, text: `${rows} among this period’s rows too, and may be counted twice` });
  }
  return controls;
}

/** Such a row is not matched, so nothing vouches for it unless the other side has a balance too. */
function ofLoneBalanceRows(statement: Statement, names: SideNames | undefined): Control[] {
  return SIDES.flatMap((side) => {
    const stated = Object.values(statement[side].stated).find((amount) => amount && !isZero(amount));
    if (!stated) return [];
    const remedy = `Give the closing balance of ${sideSubject(names, otherSide(side))} to check it against`;
    return { holds: false, text: `${sideName(names, side)} states a balance of ${moneyWords(stated)}. ${remedy}` };
  });
}

function ofOpenings(statement: Statement, names: SideNames | undefined): Control[] {
  const { hasBalances, openingGap, carriedFrom } = statement;
  if (!hasBalances) return ofLoneBalanceRows(statement, names);
  const holds = isZero(openingGap);
  const gap = moneyWords(openingGap.replace('-', ''));
  if (carriedFrom === undefined) {
    const differ = `The opening balances differ by ${gap}, and no open items were carried in to explain that`;
    return [{ holds, text: holds ? 'The opening balances agree' : differ }];
  }
  const outcome = holds ? 'explain the difference' : `leave ${gap} unexplained`;
  return [{ holds, text: `The items carried from ${carriedFrom} ${outcome} between the opening balances` }];
}

export function controlsOf(statement: Statement, names: SideNames | undefined): Control[] {
  const named = (side: Side): Control[] =>
    ofSide(statement[side], statement.carriedFrom).map(({ holds, text }) => ({
      holds,
      text: `${sideName(names, side)}: ${text}`,
    }));
  return [...ofOpenings(statement, names), ...SIDES.flatMap(named)];
}
