// The SQL editor as other screens use it. CodeMirror is loaded when it is first shown.
import { lazy, type ReactNode, Suspense } from 'react';
import { DIALECTS } from './dialects.ts';
import './sql-editor.css';

export type SqlDialect = keyof typeof DIALECTS;

export interface SqlEditorProps {
  /** Its name for screen readers. */
  label: string;
  value: string;
  /** Whose SQL this is. The editor shows it. */
  dialect: SqlDialect;
  /** Called on leaving, and on Enter in one line or Shift+Enter in several, if the text has changed. */
  onCommit?(value: string): void;
  /** Called on every keystroke. */
  onChange?(value: string): void;
  /** Its least height. With one line, Shift+Enter breaks the line. */
  lines?: number;
  placeholder?: string;
  /** Names to complete, besides keywords and the open project's variables. */
  columns?: readonly string[];
  tables?: readonly { schema?: string; name: string }[];
  invalid?: boolean;
}

const CodeView = lazy(() => import('./code-view.tsx'));

export function SqlEditor(props: SqlEditorProps): ReactNode {
  const { dialect, lines = 1, invalid, value } = props;
  const { name } = DIALECTS[dialect];
  return (
    <div className="sql-editor" data-invalid={invalid} style={{ minHeight: lines * 18 + 10 }}>
      <Suspense fallback={<pre className="sql-code">{value}</pre>}>
        <CodeView {...props} />
      </Suspense>
      <span className="sql-dialect" title={`Written in the SQL of ${name}`}>
        {name}
      </span>
    </div>
  );
}
