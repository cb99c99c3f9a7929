// Chooses a folder or a database schema, as one side of many pairs.
import { Database, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Side } from '../../core/base/sides.ts';
import type { Location } from '../../core/mapping/many-tables.ts';
import { SchemaChoice } from '../connections/schema-choice.tsx';
import { Badge, Button, Segmented, SIDE_NAMES } from '../ui/index.ts';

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

/** The location is complete once a schema is chosen. Until then the connection is held here. */
function SchemaLocation({ value, onChange }: Props): ReactNode {
  const [connection, setConnection] = useState<string>();
  return (
    <SchemaChoice
      connection={connection}
      schema={value && 'schema' in value ? value.schema : undefined}
      onChange={({ connection, schema }) => {
        setConnection(connection);
        onChange(schema === undefined ? undefined : { connection, schema });
      }}
    />
  );
}

export function LocationField(props: Props): ReactNode {
  const { side, onChange } = props;
  const [kind, setKind] = useState<'folder' | 'schema'>('folder');
  const name = SIDE_NAMES[side];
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
      {kind === 'folder' ? <FolderChoice {...props} /> : <SchemaLocation {...props} />}
    </fieldset>
  );
}
