import { Database, Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MonitorGroup } from '../../core/catalogue/monitors/group-pairs.ts';
import { SchemaChoice } from '../connections/schema-choice.tsx';
import { useProject } from '../project/store.ts';
import { Button, Field, Input, Segmented } from '../ui/index.ts';

export type Place = Pick<MonitorGroup, 'folder' | 'connection' | 'schema'>;

interface Props {
  place: Place;
  onChange(place: Place): void;
}

const KINDS = [
  { value: 'folder', label: 'Folder', icon: Folder },
  { value: 'schema', label: 'Database schema', icon: Database },
] as const;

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
        <Segmented
          label="Kind of place"
          value={place.connection === undefined ? 'folder' : 'schema'}
          options={KINDS}
          onChange={(kind) => onChange(kind === 'folder' ? { folder: '' } : { connection })}
        />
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
          <SchemaChoice connection={place.connection} schema={place.schema} onChange={onChange} />
        )}
      </div>
    </Field>
  );
}
