// Checks a value against a schema, and says what is wrong in the terms of a project file.
import type * as z from 'zod';
import { TieoutError } from '../base/errors.ts';
import { listed } from '../base/words.ts';

type Path = readonly PropertyKey[];

const MOST_FAULTS = 5;

/** `pairs[0].master.file`, or `fields["net amount"]`. */
function pathText(path: Path): string {
  const step = (key: PropertyKey): string =>
    typeof key === 'string' && /^[\p{L}_$][\p{L}\p{N}_]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

function isWrongType(issues: readonly z.core.$ZodIssue[]): boolean {
  return issues.every((issue) => issue.code === 'invalid_type' && issue.path.length === 0);
}

function faultsOf(issue: z.core.$ZodIssue, parent: Path): string[] {
  const path = [...parent, ...issue.path];
  const where = pathText(path) || 'the top level';
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => `${pathText([...path, key])} is not a known property`);
  }
  if (issue.code === 'invalid_union' && issue.errors.length === 0 && path.at(-1) === 'type') {
    return [`${where} is missing or is not a known type ("tieout catalogue" lists the tests)`];
  }
  if (issue.input === undefined) return [`${where} is missing`];
  if (issue.code === 'invalid_union') {
    // Of the forms that a value may take, the one that it came closest to has the useful complaints.
    const [closest] = issue.errors.filter((issues) => !isWrongType(issues)).sort((a, b) => a.length - b.length);
    if (closest) return closest.flatMap((inner) => faultsOf(inner, path));
  }
  if (issue.code === 'invalid_type' && issue.expected === 'string' && typeof issue.input === 'number') {
    return [`${where} must be in quotes, which keeps a number exact`];
  }
  if (issue.code === 'invalid_value') {
    return [`${where} must be one of ${issue.values.map((value) => JSON.stringify(value)).join(', ')}`];
  }
  return [`${where}: ${issue.message.replace(/^Invalid input: /, '').replace(/\.$/, '')}`];
}

/** Parses `value`, or throws an error that names the path of each fault within `subject`. */
export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown, subject: string): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => faultsOf(issue, []));
  throw new TieoutError('definition', `${subject}: ${listed(faults, MOST_FAULTS)}.`);
}
