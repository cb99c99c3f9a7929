// SQL as a type, and the functions that compose it.

/** DuckDB SQL. Only this module makes one, so a plain string can never become syntax. */
class Sql {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type { Sql };

/** What may be interpolated into {@link sql}: syntax, or a value that is written as a literal. */
export type SqlValue = Sql | string | number | bigint | boolean | null | readonly SqlValue[];

function stringLiteral(value: string): string {
  const parts = value.split('\0').map((part) => `'${part.replaceAll("'", "''")}'`);
  return parts.length > 1 ? `(${parts.join(' || chr(0) || ')})` : parts.join('');
}

function render(value: SqlValue): string {
  if (value instanceof Sql) return value.text;
  if (value === null) return 'null';
  if (typeof value === 'string') return stringLiteral(value);
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return Number(value) < 0 ? `(${value})` : String(value);
  if (Array.isArray(value)) return `[${value.map(render).join(', ')}]`;
  throw new TypeError(`${String(value)} has no exact SQL literal`);
}

/** Composes SQL. Strings and whole numbers become literals, arrays become lists. */
export function sql(syntax: TemplateStringsArray, ...values: SqlValue[]): Sql {
  return new Sql(values.reduce<string>((text, value, i) => text + render(value) + syntax[i + 1], syntax[0] ?? ''));
}

/** One identifier, whatever it holds. */
export function ident(name: string): Sql {
  return new Sql(`"${name.replaceAll('"', '""')}"`);
}

/** Text that is already known to be sound SQL: a constant of ours, or a user's expression after it was parsed. */
export function trusted(text: string): Sql {
  return new Sql(text);
}

export function list(values: readonly SqlValue[], separator: Sql = sql`, `): Sql {
  return new Sql(values.map(render).join(separator.text));
}

export function all(conditions: readonly Sql[]): Sql {
  return conditions.length > 0 ? sql`((${list(conditions, sql`) and (`)}))` : sql`true`;
}

export function any(conditions: readonly Sql[]): Sql {
  return conditions.length > 0 ? sql`((${list(conditions, sql`) or (`)}))` : sql`false`;
}

export function unionAll(queries: readonly Sql[]): Sql {
  return sql`(${list(queries, sql`) union all (`)})`;
}

/** The result of the first branch whose condition holds. DuckDB evaluates a branch only for the rows that reach it. */
export function cases(branches: readonly (readonly [Sql, SqlValue])[], otherwise: SqlValue = null): Sql {
  if (branches.length === 0) return sql`${otherwise}`;
  const whens = branches.map(([condition, result]) => sql`when ${condition} then ${result}`);
  return sql`case ${list(whens, sql` `)} else ${otherwise} end`;
}

/** Evaluates `value` once for a `body` that uses it many times. Nested bindings need different names. */
export function bind(name: string, value: Sql, body: (bound: Sql) => Sql): Sql {
  return sql`list_transform([${value}], lambda ${ident(name)}: ${body(ident(name))})[1]`;
}
