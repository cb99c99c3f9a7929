// SQL that is refused must be rare. These are the everyday constructs, each beside a decimal.
import { expect, test } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

const { csvFile, run } = catalogueBench();
const master = csvFile({
  columns: { id: '', name: '', due: '', amount: '', rate: '' },
  rows: [
    [1, 'a-b', '2026-01-05', '1.10', '0.1250'],
    [2, 'c-d', '2026-02-07', '100.55', '1.0001'],
  ],
});

test.for([
  ["select split_part(name, '-', 1), lpad(id::text, 4, '0'), md5(name), name || amount from data", 2],
  ['select extract(year from due), last_day(due), due + interval (id) day, age(due, due), dayname(due) from data', 2],
  ['select last_day(due), sum(amount) from data group by last_day(due) order by last_day(due)', 2],
  ['select last_day(due) d, sum(amount) s from data group by d having s > 2 and dayname(d) is not null order by d', 1],
  ["select distinct on (reverse(name)) amount from data order by reverse(name), strpos(name, '-')", 2],
  ['select distinct reverse(name) from data order by reverse(name)', 2],
  ['select id = 1, count(*), grouping(id = 1) from data group by rollup (id = 1)', 3],
  ['select ascii(name) + 1, bool_and(amount > rate), any_value(amount), histogram(amount) from data group by all', 2],
  ['select row_number() over w, ntile(2) over w, sum(amount) over w from data window w as (order by reverse(name))', 2],
  ['from data qualify rank() over (partition by reverse(name) order by amount / rate) = 1', 2],
  ['select stddev(amount), corr(amount, rate), sqrt(sum(amount)), power(max(rate), 2), ln(max(rate)) from data', 1],
  ['select round_even(amount, 1), abs(amount - rate), nullif(amount, rate), typeof(amount), isnan(rate) from data', 2],
  ['select percentile_disc(0.125) within group (order by amount), mode() within group (order by rate) from data', 1],
  ['select avg(due - due), avg(due::timestamp), median(due), avg(amount::double) from data', 1],
  ['from data d where exists (from data e where reverse(e.name) = reverse(d.name) and e.amount / 2 < d.amount)', 2],
  ['from data d, lateral (select d.amount / 3 as third) l join data e on e.amount > l.third', 3],
  ['select amount * rate as fee, fee / 2 as half, nullif(half, 0) from data where half > 1', 1],
  ['from data a natural join data c full join data b using (id)', 2],
  ['from data a asof join data b on a.amount >= b.amount', 2],
  ["with unused as (select amount / 3 from data) from range(date '2026-01-01', date '2026-01-03', interval 1 day)", 2],
  ['select case id when 1 then amount else rate end, amount between rate and 5, amount not in (1, rate) from data', 2],
  ["select unnest(string_split(name, '-')), list_sum([amount, rate]), {a: amount, b: rate}.a from data", 4],
  ['select list_transform(list(amount), lambda x: x / 2), list_filter(list(rate), lambda x: x > 1) from data', 1],
  ["select to_json(data) ->> 'amount', name ilike 'A%', name similar to 'a.*', position('-' in name) from data", 2],
  ["select format('{:.1f}', amount), concat(amount, rate), cast(amount as decimal(9, 1)), try(id // 0) from data", 2],
  ['select reverse(name) from data union select name from data order by 1 limit 1 + 2', 3],
  ['select count(columns(*)) from data where columns(*) is not null', 1],
  ["from data pivot (sum(amount), count(*) for name in ('a-b', 'c-d') group by id)", 2],
  ["from data pivot (sum(coalesce(amount, 0)) for reverse(name) in ('b-a') group by id)", 2],
  ["from data pivot (sum(case when id = 1 then amount * rate end) for name in ('a-b') group by id)", 2],
  ['from data unpivot (value for measure in (amount, rate))', 4],
  ['with recursive t(n) as (select 1 union all select n + 1 from t where n < 3) from t', 3],
])('%s runs', async ([query, rows]) => {
  const tests = [{ type: 'custom-metric', query: `select count(*) from (${query})` }];
  const [result] = await run({ master, tests });
  expect(result.measure, result.reason).toBe(String(rows));
});
