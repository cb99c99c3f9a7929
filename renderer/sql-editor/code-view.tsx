// Binds CodeMirror to React: its keys, its value, and when it commits.
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionStatus,
  moveCompletionSelection,
  startCompletion,
} from '@codemirror/autocomplete';
import { history, historyKeymap, insertNewlineAndIndent, standardKeymap, toggleComment } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Compartment, Transaction } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { styleNonce } from '../api.ts';
import { useProjectState } from '../project/store.ts';
import type { SqlEditorProps } from './index.tsx';
import { language } from './language.ts';

const settings = new Compartment();

export default function CodeView(props: SqlEditorProps): ReactNode {
  const { value, label, dialect, columns, tables, lines = 1, placeholder: hint = '' } = props;
  const variables = useProjectState(({ project }) => project?.variables);
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();

  const commit = useEffectEvent((editor: EditorView): boolean => {
    const text = editor.state.doc.toString();
    closeCompletion(editor);
    if (text !== value) props.onCommit?.(text);
    return true;
  });
  const change = useEffectEvent((text: string) => text !== value && props.onChange?.(text));
  const [applyKey, breakKey] = lines > 1 ? ['Shift-Enter', 'Enter'] : ['Enter', 'Shift-Enter'];

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        EditorView.cspNonce.of(styleNonce),
        EditorView.lineWrapping,
        history(),
        bracketMatching(),
        // Only Tab takes a suggestion, so that Enter after a finished word never replaces it.
        autocompletion({ defaultKeymap: false, icons: false, maxRenderedOptions: 8 }),
        keymap.of([
          { key: 'Tab', run: acceptCompletion },
          { key: 'ArrowDown', run: moveCompletionSelection(true) },
          { key: 'ArrowUp', run: moveCompletionSelection(false) },
          { key: 'Ctrl-Space', run: startCompletion },
          { key: 'Mod-/', run: toggleComment },
          { key: applyKey, run: (editor) => commit(editor) },
          { key: breakKey, run: insertNewlineAndIndent },
          ...historyKeymap,
          ...standardKeymap,
        ]),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && change(state.doc.toString())),
        settings.of([]),
      ],
    });
    editor.contentDOM.addEventListener('blur', () => commit(editor));
    setView(editor);
    // A dialog hears Escape before the editor would, and would close along with the suggestions.
    const onEscape = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && completionStatus(editor.state) === 'active' && closeCompletion(editor))
        event.stopPropagation();
    };
    window.addEventListener('keydown', onEscape, true);
    return () => {
      window.removeEventListener('keydown', onEscape, true);
      editor.destroy();
    };
  }, [applyKey, breakKey]);

  useEffect(() => {
    if (!view || view.state.doc.toString() === value) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: Transaction.addToHistory.of(false),
    });
  }, [view, value]);

  // By content, so that a caller's new array with the same names does not close the suggestions.
  const names = JSON.stringify({ columns, tables });
  useEffect(() => {
    const effects = settings.reconfigure([
      language({ dialect, ...JSON.parse(names) }, variables ?? {}),
      placeholder(hint),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ]);
    view?.dispatch({ effects });
  }, [view, dialect, names, variables, hint, label]);

  return <div className="sql-code" ref={parent} />;
}
