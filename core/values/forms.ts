// The SQL that parses every form of a value takes DuckDB far longer to plan than a small job takes to run. So a query
// starts with the common forms. If it meets another, it stops and says which forms it needs.

import { type Sql, sql } from '../base/sql.ts';

/**
 * Each includes those before it. `1,234.50` and `2026-03-14` are common, `($5)` and `14-Mar-2026` are standard, and
 * `all` adds the spellings.
 */
const FORMS = ['common', 'standard', 'all'] as const;

export type Forms = (typeof FORMS)[number];

export const widerForms = (a: Forms, b: Forms): Forms => (FORMS.indexOf(a) < FORMS.indexOf(b) ? b : a);

const signal = (forms: Forms): string => `tieout: a cell needs ${forms} forms`;

/** SQL for text that stops the query, to be run again with these forms. */
export const stopFor = (forms: Forms): Sql => sql`cast(error(${signal(forms)}) as varchar)`;

/** The `parser` if the format has the forms that it needs, or else a stop. */
export function needing(needed: Forms, { forms = 'all' }: { forms?: Forms }, parser: () => Sql): Sql {
  return widerForms(needed, forms) === forms ? parser() : stopFor(needed);
}

/** Runs `work` with the common forms, and again with more each time that it stops for them. */
export async function commonFormsFirst<T>(work: (forms: Forms) => Promise<T>, forms: Forms = 'common'): Promise<T> {
  try {
    return await work(forms);
  } catch (error) {
    const wider = FORMS.slice(FORMS.indexOf(forms) + 1);
    const needed = wider.find((each) => error instanceof Error && error.message.endsWith(signal(each)));
    if (!needed) throw error;
    return commonFormsFirst(work, needed);
  }
}
