// The dialog that starts monitoring a folder or a schema, or changes its settings.
import { type ReactNode, useState } from 'react';
import { counted, listed } from '../../core/base/words.ts';
import { groupId, type MonitorGroup } from '../../core/catalogue/monitors/group-pairs.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { connectionsOnly } from '../project/cut-down.ts';
import { nameIfUntitled } from '../project/new-pair.ts';
import { editProject, useProject } from '../project/store.ts';
import { withoutBlanks } from '../project/without-blanks.ts';
import { startRun } from '../running/store.ts';
import { Button, Checkbox, Dialog, Field, fileName, Input, Notice, showDialog } from '../ui/index.ts';
import { GroupPlace, type Place } from './group-place.tsx';
import { CalendarFields, SensitivityField } from './settings-fields.tsx';

function GroupDialog({ existing, close }: { existing?: MonitorGroup; close(): void }): ReactNode {
  const project = useProject();
  const [group, setGroup] = useState<MonitorGroup>(
    existing ?? { id: crypto.randomUUID(), name: '', zone: Intl.DateTimeFormat().resolvedOptions().timeZone },
  );
  const offersSchedule = !existing && !project.schedule;
  const [daily, setDaily] = useState(true);
  const change = (part: Partial<MonitorGroup>): void => setGroup((old) => ({ ...old, ...part }));
  const { folder, connection, schema } = group;
  const place: Place = { folder, connection, schema };
  const complete = Boolean(folder || (connection && schema));
  const asked = { project: { ...connectionsOnly(project), variables: project.variables }, place };
  const tables = useCall('monitors.tables', complete ? asked : null, { delay: 250 });
  const suggested = schema ?? fileName(folder ?? '');

  function submit(): void {
    const id = existing ? groupId(existing) : group.id;
    const chosen = withoutBlanks({ ...group, id, name: group.name.trim() || suggested });
    const now = new Date();
    editProject((draft) => {
      nameIfUntitled(draft, chosen.name);
      const groups = draft.monitorGroups ?? [];
      draft.monitorGroups = existing ? groups.map((old) => (groupId(old) === id ? chosen : old)) : [...groups, chosen];
      if (offersSchedule && daily) draft.schedule = { cron: `${now.getMinutes()} ${now.getHours()} * * *` };
    });
    close();
    if (!existing) void startRun();
  }

  const names = tables.data?.map(({ name }) => name);
  return (
    <Dialog
      title={existing ? 'Group settings' : 'Monitor tables'}
      description={
        !existing && 'Each table gets a freshness, a volume and a schema monitor. New tables join by themselves.'
      }
      width={540}
      onClose={close}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={existing ? !complete : !names}>
            {existing ? 'Apply' : 'Start monitoring'}
          </Button>
        </>
      }
    >
      <GroupPlace
        place={place}
        onChange={(next) => change({ folder: undefined, connection: undefined, schema: undefined, ...next })}
      />
      {tables.problem && folder && <ProblemView problem={tables.problem} />}
      {names && (
        <Notice tone={names.length > 0 ? 'accent' : 'warning'}>
          {names.length > 0 ? `${counted(names.length, 'table')}: ${listed(names, 4)}` : 'There is no table here yet.'}
        </Notice>
      )}
      <Field label="Name">
        <Input value={group.name} placeholder={suggested} onChange={(name) => change({ name })} />
      </Field>
      <SensitivityField value={group} onChange={change} />
      <CalendarFields value={group} onChange={change} />
      {offersSchedule && (
        <Checkbox label="Run every day at this time, while Tieout is open" checked={daily} onChange={setDaily} />
      )}
    </Dialog>
  );
}

/** Sets up a group of tables, or changes one. */
export function editGroup(existing?: MonitorGroup): Promise<unknown> {
  return showDialog((close) => <GroupDialog existing={existing} close={() => close()} />);
}
