// The dialog that chooses a table or a view of a connection.
import { Command } from 'cmdk';
import { Eye, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { currentProject } from '../project/store.ts';
import { PickerSearch } from '../ui/controls/picker-search.tsx';
import { Dialog, Loading, matchesSearch, Select, showDialog } from '../ui/index.ts';

type ChosenTable = Pick<Dataset, 'catalog' | 'schema' | 'table'>;

const SHOWN = 300;

function TableBrowser({
  name,
  start,
  close,
}: {
  name: string;
  start?: string;
  close(table?: ChosenTable): void;
}): ReactNode {
  const [catalog, setCatalog] = useState(start);
  const [schema, setSchema] = useState('');
  const [search, setSearch] = useState('');
  const input = { project: connectionsOnly(currentProject()), name, catalog };
  const { data, problem, loading, reload } = useCall('connections.browse', input, { keep: true });
  const tables = loading ? [] : (data?.tables ?? []);
  const found = tables.filter(
    (table) => (!schema || table.schema === schema) && matchesSearch(search, `${table.schema}.${table.name}`),
  );
  const chooseCatalog = (next: string): void => {
    setCatalog(next);
    setSchema('');
  };
  return (
    <Dialog title={`Tables and views on ${name}`} width={560} onClose={() => close()}>
      <Command className="stack" label="Search tables and views" shouldFilter={false}>
        <PickerSearch placeholder="Search tables and views" value={search} onValueChange={setSearch}>
          {data?.catalog && (
            <Select
              aria-label="Catalogue"
              value={catalog ?? data.catalog}
              options={data.catalogs}
              onChange={chooseCatalog}
            />
          )}
          <Select
            aria-label="Schema"
            value={schema}
            options={[{ value: '', label: 'All schemas' }, ...new Set(tables.map((table) => table.schema))]}
            onChange={setSchema}
          />
        </PickerSearch>
        {loading && (
          <div className="table-list">
            <Loading />
          </div>
        )}
        <Command.List className="table-list scroll" hidden={loading || problem !== undefined}>
          {found.slice(0, SHOWN).map((table) => (
            <Command.Item
              key={JSON.stringify(table)}
              value={JSON.stringify(table)}
              className="row"
              onSelect={() => close({ catalog: data?.catalog, schema: table.schema, table: table.name })}
            >
              {table.kind === 'view' ? <Eye /> : <Table2 />}
              <span className="truncate grow">
                <span className="faint">{table.schema}.</span>
                {table.name}
              </span>
              {table.kind === 'view' && <span className="faint small">View</span>}
            </Command.Item>
          ))}
        </Command.List>
        {!loading && !problem && (
          <span className="muted small" role="status">
            {tables.length === 0
              ? 'This user can see no tables here.'
              : counted(found.length, 'table or view', 'tables and views')}
            {found.length > SHOWN && `. The first ${SHOWN} are shown; search for the rest.`}
          </span>
        )}
      </Command>
      {/* Outside the list, which would take Enter from its buttons. */}
      {problem && <ProblemView problem={problem} onRetry={reload} />}
    </Dialog>
  );
}

export function chooseTable(connection: string, catalog?: string): Promise<ChosenTable | undefined> {
  return showDialog<ChosenTable>((close) => <TableBrowser name={connection} start={catalog} close={close} />);
}
