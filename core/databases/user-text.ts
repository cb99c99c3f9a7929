// Checks SQL that a user wrote for a server, and fills in its variables.
import { TieoutError } from '../base/errors.ts';
import { stringValue, type Token, tokenize } from '../base/sql-lexer.ts';
import type { Dialect } from '../connectors/connector.ts';
import { VARIABLE_REFERENCE, type Variables, variableValue } from '../project/variables.ts';

/** A name from a project, checked for the one character that ends a statement early in the wire protocols. */
export function withoutNul(text: string, context: string): string {
  if (text.includes('\0')) throw new TieoutError('definition', `${context} holds a NUL character.`);
  return text;
}

/** A variable that went unfilled could still be valid SQL: to PostgreSQL, `@Period` is the absolute value of `period`. */
function withoutVariables({ kind, text }: Token, variables: Variables, context: string): string {
  if (kind === 'word' && text.startsWith('@') && Object.hasOwn(variables, text.slice(1))) {
    throw new TieoutError('definition', `${context} holds ${text} without its semicolon. Write ${text};`);
  }
  const hidden = [...text.matchAll(VARIABLE_REFERENCE)].find(([, name = '']) => Object.hasOwn(variables, name));
  if (!hidden) return text;
  throw new TieoutError(
    'definition',
    `${context} holds ${hidden[0]} inside quotes where it cannot be filled in. Write it alone, or in a plain '…' string.`,
  );
}

function filled(token: Token, dialect: Dialect, variables: Variables, context: string): string {
  // The spaces keep a value from joining a prefix before it, such as E or q, that would change how it is read.
  if (token.kind === 'variable')
    return ` ${dialect.literal(variableValue(token.text.slice(1, -1), variables, context))} `;
  // Text pasted from a page or a mail holds no-break spaces, which a server takes for part of a name.
  if (token.kind === 'space') return token.text.replace(/[^\S\t\n\r]/g, ' ');
  if (token.kind !== 'string') return withoutVariables(token, variables, context);
  const original = stringValue(token);
  const text = original.replace(VARIABLE_REFERENCE, (reference, name: string) =>
    Object.hasOwn(variables, name) || reference === original ? variableValue(name, variables, context) : reference,
  );
  return text === original ? token.text : ` ${dialect.literal(text)} `;
}

/** The tokens of one statement or condition, without the semicolons round it. */
function onePiece(text: string, dialect: Dialect, context: string): Token[] {
  const refuse = (cause: string): TieoutError => new TieoutError('definition', `${context} ${cause}`);
  const all = tokenize(text, dialect.lexerRules);
  const counts = (token: Token): boolean => token.kind !== 'space' && token.text !== ';';
  const tokens = all.slice(all.findIndex(counts), all.findLastIndex(counts) + 1);
  const last = tokens.at(-1);
  if (!last) return [];
  if (last.kind === 'unclosed') throw refuse('has a quote or a comment that is never closed.');
  if (tokens.some(({ text }) => text === ';')) throw refuse('holds more than one statement. Keep one.');
  if (tokens.some(({ depth }) => depth < 0) || last.depth > 0 || last.text === '(') {
    throw refuse('has brackets that do not pair up.');
  }
  const words = tokens.flatMap(({ kind, text }) => (kind === 'space' ? [] : [kind === 'word' ? text : '.'])).join(' ');
  const writing = dialect.writingWords?.exec(words);
  if (writing) throw refuse(`holds ${writing[0].toUpperCase()}. Tieout runs one SELECT, and only reads.`);
  return tokens;
}

function statementText(tokens: Token[], dialect: Dialect, variables: Variables, context: string): string {
  return withoutNul(tokens.map((token) => filled(token, dialect, variables, context)).join(''), context);
}

/** A user's query as one SELECT with no closing semicolon or comment, and its variables as literals. */
export function serverSelect(text: string, dialect: Dialect, variables: Variables, context: string): string {
  const tokens = onePiece(text, dialect, context);
  if (!/^(select|with|values|table|\()$/i.test(tokens[0]?.text ?? '')) {
    throw new TieoutError('definition', `${context} must start with SELECT or WITH. Tieout only reads.`);
  }
  return statementText(tokens, dialect, variables, context);
}

/** A user's filter, with or without a leading WHERE. It is empty if it holds only comments. */
export function serverCondition(text: string, dialect: Dialect, variables: Variables, context: string): string {
  const tokens = onePiece(text, dialect, context);
  return statementText(
    tokens.slice(/^where$/i.test(tokens[0]?.text ?? '') ? 1 : 0),
    dialect,
    variables,
    context,
  ).trim();
}
