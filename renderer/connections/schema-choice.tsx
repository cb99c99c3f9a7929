import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { useProject } from '../project/store.ts';
import { Button, IconButton, Select } from '../ui/index.ts';
import { editConnection } from './index.ts';

interface Props {
  /** The project's first, if none is chosen. */
  connection?: string;
  schema?: string;
  onChange(choice: { connection: string; schema?: string }): void;
}

/** One of the project's connections, or a new one, and a schema of its database. */
export function SchemaChoice({ connection: chosen, schema = '', onChange }: Props): ReactNode {
  const project = useProject();
  const names = Object.keys(project.connections ?? {});
  const connection = chosen || names[0];
  const { data, problem, loading, reload } = useCall(
    'connections.browse',
    connection ? { project: connectionsOnly(project), name: connection } : null,
  );
  const add = async (): Promise<void> => {
    const name = await editConnection();
    if (name) onChange({ connection: name });
  };
  if (!connection) {
    return (
      <Button icon={Plus} onClick={add}>
        New connection…
      </Button>
    );
  }
  const schemas = new Set(data?.tables.map((table) => table.schema));
  return (
    <>
      <div className="row">
        <Select
          className="grow"
          aria-label="Connection"
          value={connection}
          options={names}
          onChange={(name) => onChange({ connection: name })}
        />
        <Select
          className="grow"
          aria-label="Schema name"
          value={schema}
          options={[{ value: '', label: loading ? 'Connecting…' : 'Choose a schema…', disabled: true }, ...schemas]}
          onChange={(name) => onChange({ connection, schema: name })}
        />
        <IconButton icon={Plus} label="New connection" onClick={add} />
      </div>
      {problem && <ProblemView problem={problem} onRetry={reload} />}
    </>
  );
}
