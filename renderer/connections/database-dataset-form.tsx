// The form for a side that reads from a database.
import { ChevronDown, Pencil, Play, Plus, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DATABASE_NAMES } from '../../core/connectors/registry.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { useCall } from '../app/use-call.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { useProject } from '../project/store.ts';
import { type SqlDialect, SqlEditor } from '../sql-editor/index.tsx';
import { writtenName } from '../sql-editor/names.ts';
import { Button, IconButton, Segmented, Select } from '../ui/index.ts';
import { editConnection } from './connection-dialog.tsx';
import { chooseTable } from './table-browser.tsx';

const KINDS = [
  { value: 'table', label: 'Table' },
  { value: 'query', label: 'Query' },
] as const;

/** Whose SQL a dataset's filter is written in. */
export function useDialect(dataset?: Dataset): SqlDialect {
  const { connections } = useProject();
  return dataset?.connection === undefined ? 'duckdb' : (connections?.[dataset.connection]?.type ?? 'postgres');
}

function startingQuery({ catalog, schema, table }: Dataset, dialect: SqlDialect): string {
  const parts = [catalog, schema, table].filter((part) => part !== undefined);
  return table ? `select *\nfrom ${parts.map((part) => writtenName(part, dialect)).join('.')}` : '';
}

/** The connection, and the table or query, of a dataset. `onChange` is given the whole dataset. */
export function DatabaseDatasetForm({
  dataset,
  onChange,
}: {
  dataset: Dataset;
  onChange(dataset: Dataset): void;
}): ReactNode {
  const project = useProject();
  const dialect = useDialect(dataset);
  const { catalog, schema, table, query, ...rest } = dataset;
  const connection = dataset.connection ?? '';
  const names = Object.keys(project.connections ?? {});
  // What the other kind held, so that a look at Table does not lose a query.
  const [setAside, putAside] = useState<Dataset>({});
  // Asked only once the user starts to write: merely opening a project must not reach a server.
  const [writing, setWriting] = useState(false);
  const contents = useCall(
    'connections.browse',
    writing && connection ? { project: connectionsOnly(project), name: connection } : null,
  );

  async function browse(on = connection): Promise<void> {
    const chosen = await chooseTable(on, on === connection ? catalog : undefined);
    if (!chosen) return;
    onChange({ ...rest, connection: on, ...chosen });
  }

  async function use(name?: string): Promise<void> {
    if (!name) return;
    onChange({
      ...(query === undefined ? { ...rest, ...(table ? { schema, table } : {}) } : { ...rest, query }),
      connection: name,
    });
    if (query === undefined && !table) await browse(name);
  }

  function switchTo(kind: 'table' | 'query'): void {
    const { query: formerQuery, ...formerTable } = setAside;
    putAside(kind === 'query' ? { catalog, schema, table } : { query });
    onChange(
      kind === 'query'
        ? { ...rest, query: formerQuery ?? startingQuery(dataset, dialect) }
        : { ...rest, ...formerTable },
    );
  }

  const add = async (): Promise<void> => use(await editConnection());
  if (names.length === 0 && !connection) {
    return (
      <div className="row">
        <Button variant="primary" icon={Plus} onClick={add}>
          New connection…
        </Button>
        <span className="muted">{DATABASE_NAMES}</span>
      </div>
    );
  }
  return (
    <div className="stack database-form">
      <div className="row">
        <Select
          aria-label="Connection"
          className="grow"
          value={connection}
          options={connection ? names : [{ value: '', label: 'Choose a connection…', disabled: true }, ...names]}
          onChange={use}
        />
        <IconButton
          icon={Pencil}
          label="Edit the connection"
          disabled={!connection}
          onClick={() => editConnection(connection)}
        />
        <IconButton icon={Plus} label="New connection" onClick={add} />
        <Segmented
          label="Read from"
          value={query === undefined ? 'table' : 'query'}
          options={KINDS}
          onChange={switchTo}
        />
      </div>
      {query === undefined ? (
        <Button className="table-choice" icon={Table2} disabled={!connection} onClick={() => browse()}>
          <span className="truncate grow">
            {table ? [catalog, schema, table].filter(Boolean).join('.') : 'Choose a table or view…'}
          </span>
          <ChevronDown />
        </Button>
      ) : (
        <div className="row top">
          <div className="grow">
            <SqlEditor
              label="Query"
              dialect={dialect}
              lines={4}
              value={query}
              placeholder="select … from … where period = @Period;"
              tables={contents.data?.tables}
              onChange={() => setWriting(true)}
              onCommit={(text) => onChange({ ...rest, query: text })}
            />
          </div>
          {/* Pressing it leaves the editor, which applies the query. */}
          <IconButton icon={Play} label="Preview" shortcut="Shift+Enter" />
        </div>
      )}
    </div>
  );
}
