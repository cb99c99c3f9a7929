// DuckDB multiplies nothing wider than 128 bits, so the rare formula that needs more is worked out here, row by row.
import { DuckDBScalarFunction, VARCHAR } from '@duckdb/node-api';
import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import { PLACES } from './fraction.ts';

const NAME = 'tieout big arithmetic';

const POWERS = Array.from({ length: 39 }, (_, power) => 10n ** BigInt(power));

type Ratio = [top: bigint, bottom: bigint];

const OPERATIONS: Record<string, (first: Ratio, last: Ratio) => Ratio> = {
  '+': ([a, b], [c, d]) => [a * d + c * b, b * d],
  '-': ([a, b], [c, d]) => [a * d - c * b, b * d],
  '*': ([a, b], [c, d]) => [a * c, b * d],
  '/': ([a, b], [c, d]) => [a * d, b * c],
};

/** The value of postfix text such as `1.5 7 /`, without its point. A null leaves a gap between two spaces. */
function workOut(postfix: string): string | null {
  const stack: Ratio[] = [];
  for (const word of postfix.split(' ')) {
    const operation = word.length === 1 && OPERATIONS[word];
    const places = word.length - 1 - word.indexOf('.');
    const value: Ratio = operation
      ? operation(...(stack.splice(-2) as [Ratio, Ratio]))
      : [BigInt(word.replace('.', '')), must(POWERS[places < word.length ? places : 0])];
    if (word === '' || value[1] === 0n) return null;
    stack.push(value);
  }
  const [top, bottom] = must(stack[0]);
  return String((top * must(POWERS[PLACES])) / bottom);
}

function register(session: Session): Promise<void> {
  const bigArithmetic = DuckDBScalarFunction.create({
    name: NAME,
    parameterTypes: [VARCHAR],
    returnType: VARCHAR,
    mainFunction(_, input, output) {
      const texts = input.getColumnVector(0);
      for (let row = 0; row < input.rowCount; row++) output.setItem(row, workOut(String(texts.getItem(row))));
      output.flush();
    },
  });
  return session.connected(async (connection) => connection.registerScalarFunction(bigArithmetic));
}

const registered = new WeakMap<Session, Promise<void>>();

/** Exact numbers and operators in postfix order, worked out at any width, as a whole number of the last of all places. */
export async function bigUnits(session: Session, postfix: readonly (Sql | string)[]): Promise<Sql> {
  await registered.getOrInsertComputed(session, () => register(session));
  return sql`cast(${ident(NAME)}(concat(${list(postfix, sql`, ' ', `)})) as hugeint)`;
}
