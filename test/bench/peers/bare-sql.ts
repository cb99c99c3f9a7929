import { DuckDBInstance } from '@duckdb/node-api';
import { literal } from '../seeded.ts';

// The least that DuckDB can do with two ledgers: join them on `id` and write the rows that differ in key order. It
// checks no shape or duplicate, subtracts nothing, neutralises nothing and has no memory cap.

const [master, compared, output, german] = process.argv.slice(2);
const read = (path: string, delimiter: string): string =>
  `read_csv(${literal(path)}, all_varchar = true, delim = '${delimiter}', sample_size = 10)`;
const number = (name: string): string => `replace(replace(${name}, '.', ''), ',', '.')::decimal(18, 4) as ${name}`;
const sides = german
  ? [
      `(select * replace (amount::decimal(18, 4) as amount, rate::decimal(18, 4) as rate, booked::timestamp as booked,
          seen::timestamp as seen) from ${read(master, ',')})`,
      `(select * replace (${number('amount')}, ${number('rate')}, strptime(booked, '%d.%m.%Y') as booked,
          strptime(seen, '%d.%m.%Y %H:%M:%S') as seen) from ${read(compared, ';')})`,
    ]
  : [read(master, ','), read(compared, ',')];
const differs = 'customer region amount qty booked seen sku settled rate note currency'
  .split(' ')
  .map((name) => `m.${name} is distinct from c.${name}`);

const connection = await (await DuckDBInstance.create(':memory:')).connect();
const written = await connection.runAndReadAll(
  `copy (from ${sides[0]} as m full join ${sides[1]} as c on m.id = c.id where ${differs.join(' or ')}
    order by coalesce(m.id, c.id)::bigint) to ${literal(output)}`,
);
console.log(JSON.stringify({ mismatches: Number(written.getRows()[0][0]) }));
