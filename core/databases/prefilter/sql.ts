// The statements with which a server finds the equal pairs.

import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import type { Pushdown } from '../../connectors/connector.ts';
import { type ComparedColumn, keyParts, prefilterTerms, type ServerSide } from './terms.ts';

export interface PrefilterSql {
  /** Counts a side's rows and its distinct keys. Undefined if a primary key says that they are as many. */
  countKeys(side: Side): string | undefined;
  /**
   * One statement, so one snapshot, with one scan of each side. It sets aside the pairs whose key occurs once on each
   * side and whose values are all equal. Every other row comes back, so that each group of duplicates arrives whole.
   * A side that is `unique` is spared the sort that finds its repeated keys.
   *
   * Its columns: how many times the line occurs; then, for each side, a mark that it is present and its cells. The
   * line with neither side counts the pairs that were set aside.
   */
  remainingRows(unique: Both<boolean>): string;
}

export function prefilterSql(
  columns: readonly ComparedColumn[],
  sides: Both<ServerSide>,
  pushdown: Pushdown,
): PrefilterSql {
  const terms = prefilterTerms(columns, sides, pushdown);

  function keyed(side: Side, unique: boolean): string {
    const classes = terms.keyClasses(side);
    // A repeated key gets a mark that the other side never has, so its rows join nothing.
    const mark = `case when count(*) over (partition by ${classes.join(', ')}) = 1 then 0 else ${SIDES.indexOf(side) + 1} end`;
    const outputs = [
      `${unique || terms.isUnique(side) ? '0' : mark} as mark`,
      ...classes.map((value, position) => `${value} as k${position}`),
      ...columns.map(({ index }, position) => `${sides[side].column(index[side])} as v${position}`),
    ];
    return `(select ${outputs.join(', ')} from ${sides[side].from}) ${side}`;
  }

  const equal = columns.map((column, position) => {
    const value = both((side) => terms.comparable(side, column, `${side}.v${position}`));
    return `${value.master} is not distinct from ${value.compared}`;
  });
  const cells = SIDES.map((side) => {
    const texts = columns.map((column, position) => terms.text(side, column, `${side}.v${position}`));
    return `array[cast(${side}.mark as varchar) || '', ${texts.join(', ')}]`;
  });
  const joined = keyParts(columns).map((_, position) => `master.k${position} = compared.k${position}`);
  const marks = 'master.mark = compared.mark';
  const unpacked = Array.from({ length: 2 * (columns.length + 1) }, (_, position) => `cells[${position + 1}]`);

  return {
    countKeys: (side) =>
      terms.isUnique(side)
        ? undefined
        : `select count(*), count(distinct (${terms.keyClasses(side).join(', ')})) from ${sides[side].from}`,
    remainingRows: (unique) => `select count(*), ${unpacked.join(', ')}
      from (select case when ${[marks, ...equal].join(' and ')} then null else ${cells.join(' || ')} end as cells
        from ${keyed('master', unique.master)} full join ${keyed('compared', unique.compared)}
        on ${[...joined, marks].join(' and ')} ${pushdown.fence}) pairs
      group by cells`,
  };
}
