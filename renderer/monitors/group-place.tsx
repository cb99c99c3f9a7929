import { Database, Folder, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MonitorGroup } from '../../core/checks/monitors/group-pairs.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { editConnection } from '../connections/index.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { useProject } from '../project/store.ts';
import { Button, Field, IconButton, Input, Segmented, Select } from '../ui/index.ts';

export type Place = Pick<MonitorGroup, 'folder' | 'connection' | 'schema'>;

interface Props {
  place: Place;
  onChange(place: Place): void;
}

const KINDS = [
  { value: 'folder', label: 'Folder', icon: Folder },
  { value: 'schema', label: 'Database schema', icon: Database },
] as const;

function SchemaChoice({ place: { connection = '', schema = '' }, onChange }: Props): ReactNode {
  const project = useProject();
  const contents = useCall(
    'connections.browse',
    connection ? { project: connectionsOnly(project), name: connection } : null,
  );
  const schemas = [...new Set(contents.data?.tables.map((table) => table.schema))];
  const add = async (): Promise<void> => onChange({ connection: (await editConnection()) ?? connection });
  const prompt = (label: string) => ({ value: '', label, disabled: true });
  if (!project.connections || Object.keys(project.connections).length === 0) {
    return (
      <div className="row">
        <Button icon={Plus} onClick={add}>
          New connection…
        </Button>
      </div>
    );
  }
  return (
    <>
      <div className="row">
        <Select
          aria-label="Connection"
          className="grow"
          value={connection}
          options={[prompt('Choose a connection…'), ...Object.keys(project.connections)]}
          onChange={(name) => onChange({ connection: name })}
        />
        <IconButton icon={Plus} label="New connection" onClick={add} />
        <Select
          aria-label="Schema"
          className="grow"
          value={schema}
          options={[prompt(contents.loading ? 'Connecting…' : 'Choose a schema…'), ...schemas]}
          onChange={(name) => onChange({ connection, schema: name })}
        />
      </div>
      {contents.problem && <ProblemView problem={contents.problem} onRetry={contents.reload} />}
    </>
  );
}

/** The folder or the schema that a group watches. */
export function GroupPlace({ place, onChange }: Props): ReactNode {
  const [connection = ''] = Object.keys(useProject().connections ?? {});
  const choose = async (): Promise<void> => {
    const [folder] = await window.tieout.chooseFiles({ title: 'Choose a folder to watch', folder: true });
    if (folder) onChange({ folder });
  };
  return (
    <Field label="Watch every table in" group>
      <div className="stack">
        <div className="row">
          <Segmented
            label="Kind of place"
            value={place.connection === undefined ? 'folder' : 'schema'}
            options={KINDS}
            onChange={(kind) => onChange(kind === 'folder' ? { folder: '' } : { connection })}
          />
        </div>
        {place.connection === undefined ? (
          <div className="row">
            <Input
              aria-label="Folder path"
              className="grow"
              placeholder="A folder of CSV, Parquet, Excel or JSON files"
              value={place.folder ?? ''}
              onChange={(folder) => onChange({ folder })}
            />
            <Button onClick={choose}>Choose…</Button>
          </div>
        ) : (
          <SchemaChoice place={place} onChange={onChange} />
        )}
      </div>
    </Field>
  );
}
