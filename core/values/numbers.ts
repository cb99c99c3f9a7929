import { bind, cases, type Sql, sql } from '../base/sql.ts';
import { STOP_AT_RARE_FORM } from './lean.ts';
import {
  CURRENCY,
  digits,
  groupedBy,
  holding,
  isNumber,
  isZeroDash,
  matches,
  POINT,
  THOUSANDS,
  WHOLE,
} from './patterns.ts';
import { type DecimalMark, OTHER_MARK, type Reading, ways } from './reading.ts';

type NumberReading = Pick<Reading, 'decimalMark' | 'leadingZeros' | 'floats' | 'lean'>;

/** A plain decimal without trailing zeros or a negative zero. `plain` is evaluated several times. */
export function tidyDecimal(plain: Sql): Sql {
  const trimmed = sql`rtrim(rtrim(${plain}, '0'), '.')`;
  return cases(
    [
      [sql`not suffix(${plain}, '0')`, plain],
      [sql`prefix(${plain}, '-0') and rtrim(${plain}, '0.') = '-'`, '0'],
      [sql`contains(${plain}, '.')`, trimmed],
    ],
    plain,
  );
}

/** The plain decimal whose point comes after `point` of the digits, which may be before or beyond all of them. */
export function placePoint(negative: Sql, digitText: Sql, point: Sql): Sql {
  const parts = sql`{'negative': ${negative}, 'digits': ${digitText}, 'point': ${point}}`;
  return bind('placed', parts, (p) => {
    const padded = sql`repeat('0', -${p}.point) || ${p}.digits || repeat('0', ${p}.point - strlen(${p}.digits))`;
    const whole = sql`coalesce(nullif(ltrim(left(${padded}, greatest(${p}.point, 0)), '0'), ''), '0')`;
    const fraction = sql`substr(${padded}, greatest(${p}.point, 0) + 1)`;
    const plain = sql`concat(case when ${p}.negative then '-' end, ${whole}, '.', ${fraction}, '0')`;
    return bind('plain', plain, tidyDecimal);
  });
}

/** Any written form, once its shape is known to be right. */
function undress(text: Sql, mark: Sql): Sql {
  const mantissa = sql`regexp_replace(${text}, '[eE].*', '')`;
  const bare = sql`regexp_replace(replace(${mantissa}, ${mark}, '|'), '[^0-9|]', '', 'g')`;
  const exponent = sql`coalesce(try_cast(regexp_extract(${text}, '[eE]([-+]?\\d+)', 1) as integer), 0)`;
  const shift = sql`${exponent} - case when contains(${text}, '%') then 2 else 0 end`;
  const negative = sql`regexp_matches(${text}, '(^|[^eE])[-(\\x{2212}]')`;
  return bind('bare', bare, (b) =>
    placePoint(negative, sql`replace(${b}, '|', '')`, sql`strlen(split_part(${b}, '|', 1)) + ${shift}`),
  );
}

const pointed = (mark: DecimalMark, text: Sql): Sql => (mark === '.' ? text : sql`replace(${text}, ',', '.')`);

/** Figures that are grouped by the other mark, with a decimal point and no groups. */
export function bareFigures(text: Sql, mark: DecimalMark): Sql {
  return pointed(mark, sql`replace(${text}, ${OTHER_MARK[mark]}, '')`);
}

function written(text: Sql, { decimalMark, leadingZeros, lean }: NumberReading): Sql {
  const simple = (mark: DecimalMark, whole: string): Sql => matches(text, `-?${whole}(?:${POINT[mark]}\\d+)?`);
  const mark = decimalMark.value;
  const marks = ways(decimalMark, OTHER_MARK);
  const bodies = marks.map((way) => digits(way, leadingZeros));
  const markInUse = cases(
    marks.slice(0, -1).map((way, i) => [matches(text, holding(bodies[i] ?? '')), way]),
    marks.at(-1),
  );
  return cases(
    [
      // The two commonest forms need no taking apart.
      [simple(mark, WHOLE), tidyDecimal(pointed(mark, text))],
      [simple(mark, groupedBy(THOUSANDS[mark])), tidyDecimal(bareFigures(text, mark))],
      [isZeroDash(text), '0'],
      [isNumber(text, bodies), lean ? STOP_AT_RARE_FORM : undress(text, markInUse)],
    ],
    null,
  );
}

/** A float's shortest decimal, taken the way the other side's numbers are. */
function narrowed(plain: Sql, floats: Exclude<Reading['floats'], 'shortest'>): Sql {
  const reread = (text: Sql): Sql => bind('float', text, (t) => undress(t, sql`'.'`));
  const double = sql`try_cast(${plain} as double)`;
  if (floats === 'excel') return cases([[sql`strlen(${plain}) > 15`, reread(sql`printf('%.15g', ${double})`)]], plain);
  const real = sql`try_cast(${double} as real)`;
  const isWidened = sql`strlen(${plain}) > 7 and isfinite(${real}) and cast(${real} as double) = ${double}`;
  const exactly = sql`${reread(sql`cast(${double} as varchar)`)} = ${plain}`;
  return cases([[isWidened, cases([[exactly, reread(sql`cast(${real} as varchar)`)]], plain)]], plain);
}

/**
 * The exact value of a written number as a plain decimal (`-1234.5`), or null if the cell is not a finite number.
 * Equal numbers give equal text. `text` is evaluated many times, so it should be a column.
 */
export function numberText(text: Sql, reading: NumberReading): Sql {
  const { floats } = reading;
  const plain = written(text, reading);
  return floats === 'shortest' ? plain : bind('number', plain, (number) => narrowed(number, floats));
}

/** The currency sign of a number, or null. */
export function currencySign(text: Sql): Sql {
  const mayHaveOne = sql`contains(${text}, '$') or strlen(${text}) <> length(${text})`;
  return cases([[mayHaveOne, sql`nullif(regexp_extract(${text}, ${CURRENCY}), '')`]]);
}

/** The number of digits after the point of a plain decimal. */
export function scaleOf(plain: Sql): Sql {
  return sql`case when contains(${plain}, '.') then strlen(${plain}) - strpos(${plain}, '.') else 0 end`;
}

/** The number of characters before the point of a plain decimal, a minus sign included. */
export function wholeLength(plain: Sql): Sql {
  return sql`case when contains(${plain}, '.') then strpos(${plain}, '.') - 1 else strlen(${plain}) end`;
}

/** Text that sorts as the plain decimals do, at any length. */
export function orderedDecimal(plain: Sql): Sql {
  const sized = sql`concat(chr(cast(64 + least(${wholeLength(plain)}, 50000) as integer)), ${plain})`;
  const reversed = sql`concat('!', 999999 - ${wholeLength(plain)}, translate(${plain}, '0123456789', '9876543210'), '~')`;
  return cases([[sql`prefix(${plain}, '-')`, reversed]], sized);
}
