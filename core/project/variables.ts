// A project's variables, which are written `@Name;`.
import { TieoutError } from '../base/errors.ts';
import { VARIABLE_REFERENCE } from '../base/sql-lexer.ts';
import { listed } from '../base/words.ts';

export type Variables = Readonly<Record<string, string>>;

export const VARIABLE_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;

export { VARIABLE_REFERENCE };

export function variableValue(name: string, variables: Variables, context: string): string {
  const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
  if (value !== undefined) return value;
  const known = Object.keys(variables);
  const hint = known.length > 0 ? `The project has ${listed(known)}.` : 'The project has no variables.';
  throw new TieoutError('definition', `${context}: there is no variable named ${name}. ${hint}`);
}

/** Fills variables into plain text, such as a bound or a path. Never for SQL, where they must be values. */
export function fillVariables(text: string, variables: Variables, context: string): string {
  return text.replace(VARIABLE_REFERENCE, (_, name: string) => variableValue(name, variables, context));
}
