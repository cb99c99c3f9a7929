// The dialog that sets a project's schedule.
import { CalendarClock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { problemOf } from '../../core/base/errors.ts';
import { WEEKDAYS } from '../../core/catalogue/monitors/calendar.ts';
import type { Schedule } from '../../core/project/monitoring.ts';
import { nextRuns } from '../../core/schedules/times.ts';
import { setOption } from '../project/set-option.ts';
import { editProject, useProject } from '../project/store.ts';
import { withoutBlanks } from '../project/without-blanks.ts';
import { Button, Dialog, Field, formatMoment, Input, Notice, Select, Switch, showDialog } from '../ui/index.ts';
import { cronOf, describeSchedule, REPEATS, type Repeat, type Timing, timingOf } from './presets.ts';

const REPEAT_OPTIONS = Object.entries(REPEATS).map(([value, label]) => ({ value: value as Repeat, label }));
const WEEKDAY_OPTIONS = WEEKDAYS.map((label, day) => ({ value: String(day), label }));
const DATES = Array.from({ length: 28 }, (_, i) => String(i + 1));

function upcoming(schedule: Schedule): Date[] | string {
  try {
    return nextRuns(schedule, new Date(), 3);
  } catch (error) {
    return problemOf(error).message;
  }
}

function ScheduleDialog({ close }: { close(): void }): ReactNode {
  const { schedule } = useProject();
  const [timing, setTiming] = useState(timingOf(schedule?.cron ?? '0 9 * * *'));
  const [enabled, setEnabled] = useState(schedule?.enabled !== false);
  const change = (part: Partial<Timing>): void => setTiming({ ...timing, cron: cronOf(timing), ...part });
  const chosen = withoutBlanks({ ...schedule, cron: cronOf(timing), enabled: enabled ? undefined : false });
  const next = upcoming(chosen);
  const keep = (value?: Schedule): void => {
    editProject((project) => setOption(project, 'schedule', value));
    close();
  };
  const { repeat } = timing;
  return (
    <Dialog
      title="Schedule"
      description="Tieout runs this project while the app is open. If it was closed or asleep, one run makes up for those it missed."
      onClose={close}
      onSubmit={() => keep(chosen)}
      footer={
        <>
          {schedule && <Button onClick={() => keep()}>Remove</Button>}
          <span className="grow" />
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={typeof next === 'string'}>
            Set schedule
          </Button>
        </>
      }
    >
      <div className="row top">
        <Field label="Repeat" className="grow">
          <Select value={repeat} options={REPEAT_OPTIONS} onChange={(value) => change({ repeat: value })} />
        </Field>
        {repeat === 'week' && (
          <Field label="On">
            <Select value={timing.weekday} options={WEEKDAY_OPTIONS} onChange={(weekday) => change({ weekday })} />
          </Field>
        )}
        {repeat === 'month' && (
          <Field label="On day">
            <Select value={timing.date} options={DATES} onChange={(date) => change({ date })} />
          </Field>
        )}
        {!['quarter', 'hour', 'custom'].includes(repeat) && (
          <Field label="At">
            <Input type="time" required value={timing.time} onChange={(time) => change({ time })} />
          </Field>
        )}
      </div>
      {repeat === 'custom' && (
        <Field label="Expression" hint="Minute, hour, day of the month, month and weekday">
          <Input className="mono" value={timing.cron} onChange={(cron) => change({ cron })} />
        </Field>
      )}
      {typeof next === 'string' ? (
        <Notice tone="error">{next}</Notice>
      ) : (
        <Notice icon={CalendarClock}>
          {enabled
            ? next.map((time, i) => (
                <p key={time.getTime()}>{`${i === 0 ? 'Next on' : 'Then'} ${formatMoment(time)}`}</p>
              ))
            : 'Paused'}
        </Notice>
      )}
      <Switch label="Run on this schedule" checked={enabled} onChange={setEnabled} />
    </Dialog>
  );
}

/** Says when the open project runs, and opens the editor. */
export function ScheduleButton(): ReactNode {
  const { schedule } = useProject();
  const label = schedule && (schedule.enabled === false ? 'Schedule paused' : describeSchedule(schedule.cron));
  return (
    <Button
      icon={CalendarClock}
      title="Schedule"
      onClick={() => showDialog((close) => <ScheduleDialog close={() => close()} />)}
    >
      {label ?? 'Schedule…'}
    </Button>
  );
}
