// The dialog that adds or edits a monitor.
import './monitors.css';
import { Columns3 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listed } from '../../core/base/words.ts';
import { checkedSide } from '../../core/catalogue/checked-side.ts';
import { withGroupSettings } from '../../core/catalogue/monitors/group-pairs.ts';
import { inputOf, type LearningTest, modeOf } from '../../core/catalogue/monitors/options.ts';
import type { MonitoredTable } from '../../core/results/dashboard.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { useDialect } from '../connections/index.ts';
import { useProject } from '../project/store.ts';
import { Button, Dialog, Field, Menu, Select, showDialog } from '../ui/index.ts';
import { findGroup, putMonitor } from './edits.ts';
import { MetricFields } from './metric-fields.tsx';
import { type Change, ModeFields } from './mode-fields.tsx';
import { CalendarFields } from './settings-fields.tsx';
import { MONITOR_NAMES } from './words.ts';

const [AUTOMATIC, NEVER, COLUMN] = ['automatic', 'never', 'column:'];

function BackfillField({
  test,
  columns,
  onChange,
}: {
  test: LearningTest;
  columns: string[];
  onChange: Change;
}): ReactNode {
  const options = [
    { value: AUTOMATIC, label: 'A date column, if one fits' },
    { value: NEVER, label: 'Nothing: learn from runs only' },
    ...columns.map((name) => ({ value: COLUMN + name, label: name })),
  ];
  const choose = (value: string): void =>
    onChange({
      backfill: value === NEVER ? false : undefined,
      dateColumn: value.startsWith(COLUMN) ? value.slice(COLUMN.length) : undefined,
    });
  const value = test.backfill === false ? NEVER : test.dateColumn ? COLUMN + test.dateColumn : AUTOMATIC;
  return (
    <Field label="Fill in history from" hint="A column that says when each row arrived spares the 30 runs of training.">
      <Select value={value} options={options} onChange={choose} />
    </Field>
  );
}

function WatchedColumns({
  chosen = [],
  columns,
  onChange,
}: {
  chosen?: string[];
  columns: string[];
  onChange: Change;
}): ReactNode {
  const items = [...new Set([...columns, ...chosen])].map((name) => ({
    label: name,
    checked: chosen.includes(name),
    onSelect: () =>
      onChange({ columns: chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name] }),
  }));
  return (
    <Field label="An update is a change in" group>
      <div className="row">
        <Menu
          items={items}
          trigger={<Button icon={Columns3}>{chosen.length > 0 ? listed(chosen, 3) : 'Any column'}</Button>}
        />
      </div>
    </Field>
  );
}

function MonitorDialog({
  table,
  given,
  close,
}: {
  table: MonitoredTable;
  given: LearningTest;
  close(): void;
}): ReactNode {
  const project = useProject();
  const [test, setTest] = useState(given);
  const change: Change = (part) => setTest((old) => ({ ...old, ...part }));
  const group = findGroup(project, table.groupId);
  const ref = table.pair[checkedSide(table.pair, test.on)] ?? table.pair.master;
  const dataset = typeof ref === 'string' ? project.datasets?.[ref] : ref;
  const preview = useCall('datasets.preview', dataset ? { project, dataset } : null);
  const columns = preview.data?.columns.map(({ name }) => name) ?? [];
  const problem = preview.problem ?? preview.data?.problem;
  const dialect = useDialect(dataset);
  const known = table.monitors.find((monitor) => monitor.test.id === test.id);
  const inPair = project.pairs.find(({ id }) => id === table.pair.id)?.tests.some(({ id }) => id === test.id);
  return (
    <Dialog
      title={`${MONITOR_NAMES[test.type]} monitor`}
      description={table.pair.name}
      width={540}
      onClose={close}
      onSubmit={() => {
        putMonitor(table, test);
        close();
      }}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={test.type === 'metric' && !inputOf(test)}>
            {known || inPair ? 'Apply' : 'Add monitor'}
          </Button>
        </>
      }
    >
      {problem && <ProblemView problem={problem} onRetry={preview.reload} />}
      {test.type === 'metric' && <MetricFields test={test} columns={columns} dialect={dialect} onChange={change} />}
      {test.type === 'freshness' && <WatchedColumns chosen={test.columns} columns={columns} onChange={change} />}
      <ModeFields test={group ? withGroupSettings(group, test) : test} value={known?.latest?.value} onChange={change} />
      {modeOf(test) !== 'static' && <BackfillField test={test} columns={columns} onChange={change} />}
      {!group && <CalendarFields value={test} onChange={change} />}
    </Dialog>
  );
}

export function editMonitor(table: MonitoredTable, test: LearningTest): Promise<unknown> {
  return showDialog((close) => <MonitorDialog table={table} given={test} close={() => close()} />);
}
