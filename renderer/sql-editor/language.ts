// Highlighting and completion for a dialect of SQL.
import type { CompletionSource } from '@codemirror/autocomplete';
import { MSSQL, MySQL, PLSQL, PostgreSQL, StandardSQL, sql } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { Decoration, MatchDecorator, ViewPlugin } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { VARIABLE_REFERENCE } from '../../core/project/variables.ts';
import { DIALECTS } from './dialects.ts';
import type { SqlEditorProps } from './index.tsx';
import { writtenName } from './names.ts';

const GRAMMARS = { MSSQL, MySQL, PLSQL, PostgreSQL, StandardSQL };

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.typeName, tags.null, tags.bool], class: 'sql-keyword' },
  { tag: tags.string, class: 'sql-string' },
  { tag: tags.special(tags.string), class: 'sql-name' },
  { tag: tags.number, class: 'sql-number' },
  { tag: tags.comment, class: 'sql-comment' },
]);

const variableMarks = new MatchDecorator({
  regexp: new RegExp(VARIABLE_REFERENCE),
  decoration: Decoration.mark({ class: 'sql-variable' }),
});

const markVariables = ViewPlugin.define(
  (view) => ({
    marks: variableMarks.createDeco(view),
    update(update): void {
      this.marks = variableMarks.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** Highlighting and completion. */
export function language(
  { dialect, columns = [], tables = [] }: Pick<SqlEditorProps, 'dialect' | 'columns' | 'tables'>,
  variables: Record<string, string>,
): Extension {
  const grammar = GRAMMARS[DIALECTS[dialect].editor.grammar];
  const written = (name: string): string => writtenName(name, dialect);
  const names = [
    ...columns.map((name) => ({ label: name, apply: written(name), boost: 2 })),
    ...tables.map(({ schema, name }) => ({
      label: name,
      detail: schema,
      apply: schema ? `${written(schema)}.${written(name)}` : written(name),
      boost: 1,
    })),
  ];
  const references = Object.entries(variables).map(([name, detail]) => ({ label: `@${name};`, detail }));
  const autocomplete: CompletionSource = (context) => {
    const word = context.matchBefore(/[@.]?[\p{L}\p{N}_]*/u);
    if (!word || word.text.startsWith('.') || (word.text === '' && !context.explicit)) return null;
    return { from: word.from, options: word.text.startsWith('@') ? references : names };
  };
  return [
    sql({ dialect: grammar }),
    grammar.language.data.of({ autocomplete }),
    syntaxHighlighting(colours),
    markVariables,
  ];
}
