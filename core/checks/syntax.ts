// Checks the options that only DuckDB can read: SQL, regular expressions and time zones. It opens no dataset.
import { problemOf, TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { sql } from '../base/sql.ts';
import { inputs, type Syntax } from '../catalogue/options.ts';
import type { TestKind } from '../catalogue/test-kind.ts';
import type { Test } from '../project/project.ts';
import { fillVariables, type Variables } from '../project/variables.ts';
import { userExpression, userSelect } from '../user-sql/parse.ts';
import { withPlaceholders } from './tables/user-text.ts';

export async function checkZone(session: Session, zone: string): Promise<void> {
  if ((await session.count(sql`(from pg_timezone_names() where name = ${zone})`)) > 0) return;
  throw new TieoutError('definition', `"${zone}" is not a time zone such as Europe/Paris.`);
}

export async function checkRegex(session: Session, text: string, variables: Variables): Promise<void> {
  const pattern = fillVariables(text, variables, 'The pattern').normalize();
  await session.run(sql`select regexp_matches('', ${pattern})`).catch((error) => {
    const [, cause] = /^Invalid Input Error: (.*)/.exec(error.message) ?? [];
    if (!cause) throw error;
    // DuckDB ends with a colon and the faulty part.
    const [, fault = cause, part] = /^(.+?): (.+)$/.exec(cause) ?? [];
    throw new TieoutError(
      'definition',
      `The pattern is not a regular expression: ${fault}${part ? ` in "${part}"` : ''}.`,
    );
  });
}

const filled = (text: string): string => withPlaceholders(text, { asOf: new Date() });

const CHECKS: Record<Syntax, (session: Session, text: string, variables: Variables) => Promise<unknown>> = {
  zone: checkZone,
  regex: checkRegex,
  condition: (session, text, variables) => userExpression(session, filled(text), variables, 'This SQL cannot run'),
  query: (session, text, variables) => userSelect(session, filled(text), variables, 'This SQL cannot run'),
};

/** A sentence for each option that a run could not read, by its name. */
export async function syntaxFaults(
  session: Session,
  { options }: TestKind,
  test: Test,
  variables: Variables,
): Promise<Record<string, string>> {
  const faults: Record<string, string> = {};
  for (const [name, schema] of Object.entries(options)) {
    const text = test[name];
    const syntax = inputs.get(schema)?.syntax?.(test);
    if (!syntax || typeof text !== 'string' || text.trim() === '') continue;
    await CHECKS[syntax](session, text, variables).catch((error) => {
      faults[name] = problemOf(error).message;
    });
  }
  return faults;
}
