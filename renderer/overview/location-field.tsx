import { Database, Folder, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Side } from '../../core/base/sides.ts';
import type { Location } from '../../core/mapping/many-tables.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { editConnection } from '../connections/index.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { useProject } from '../project/store.ts';
import { Badge, Button, IconButton, Segmented, Select } from '../ui/index.ts';

const KINDS = [
  { value: 'folder', label: 'Folder', icon: Folder },
  { value: 'schema', label: 'Schema', icon: Database },
] as const;

interface Props {
  side: Side;
  value?: Location;
  onChange(location: Location | undefined): void;
}

function FolderChoice({ side, value, onChange }: Props): ReactNode {
  const folder = value && 'folder' in value ? value.folder : undefined;
  const choose = async (): Promise<void> => {
    const [chosen] = await window.tieout.chooseFiles({ title: `Choose the ${side} folder`, folder: true });
    if (chosen) onChange({ folder: chosen });
  };
  return (
    <Button icon={Folder} title={folder} onClick={choose}>
      <span className="truncate path-end">
        <bdi>{folder ?? 'Choose a folder…'}</bdi>
      </span>
    </Button>
  );
}

function SchemaChoice({ value, onChange }: Props): ReactNode {
  const project = useProject();
  const names = Object.keys(project.connections ?? {});
  const [chosen, setChosen] = useState<string>();
  const connection = chosen ?? names[0];
  const { data, problem, loading, reload } = useCall(
    'connections.browse',
    connection ? { project: connectionsOnly(project), name: connection } : null,
  );
  const choose = (name?: string): void => {
    if (!name) return;
    setChosen(name);
    onChange(undefined);
  };
  const add = async (): Promise<void> => choose(await editConnection());
  if (!connection)
    return (
      <Button icon={Plus} onClick={add}>
        New connection…
      </Button>
    );
  const schemas = new Set(data?.tables.map(({ schema }) => schema));
  return (
    <>
      <div className="row">
        <Select className="grow" aria-label="Connection" value={connection} options={names} onChange={choose} />
        <Select
          className="grow"
          aria-label="Schema name"
          value={value && 'schema' in value ? value.schema : ''}
          options={[{ value: '', label: loading ? 'Connecting…' : 'Choose a schema…', disabled: true }, ...schemas]}
          onChange={(schema) => onChange({ connection, schema })}
        />
        <IconButton icon={Plus} label="New connection" onClick={add} />
      </div>
      {problem && <ProblemView problem={problem} onRetry={reload} />}
    </>
  );
}

export function LocationField(props: Props): ReactNode {
  const { side, onChange } = props;
  const [kind, setKind] = useState<'folder' | 'schema'>('folder');
  const name = side === 'master' ? 'Master' : 'Compared';
  return (
    <fieldset className="stack location" aria-label={name}>
      <div className="row">
        <Badge tone={side}>{name}</Badge>
        <span className="grow" />
        <Segmented
          label="Kind"
          value={kind}
          options={KINDS}
          onChange={(next) => {
            setKind(next);
            onChange(undefined);
          }}
        />
      </div>
      {kind === 'folder' ? <FolderChoice {...props} /> : <SchemaChoice {...props} />}
    </fieldset>
  );
}
