// The fields for the settings that a group and a monitor share.
import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { MonitorSettings, Sensitivity } from '../../core/project/monitoring.ts';
import { ZONES } from '../ui/controls/zones.tsx';
import { Button, Checkbox, Field, Input, Segmented, Select } from '../ui/index.ts';

const SENSITIVITY_OPTIONS = [
  { value: 'low', label: 'Low' },
  { value: 'medium', label: 'Medium' },
  { value: 'high', label: 'High' },
] as const;

const SENSITIVITY_WORDS: Record<Sensitivity, { deviations: number; percentile: number }> = {
  low: { deviations: 3, percentile: 99 },
  medium: { deviations: 2.5, percentile: 95 },
  high: { deviations: 2, percentile: 80 },
};

/** A group has both kinds of monitor, so with no `type` both rules are given. */
function sensitivityHint(sensitivity: Sensitivity, type?: string): string {
  const { deviations, percentile } = SENSITIVITY_WORDS[sensitivity];
  const rules = [
    type !== 'freshness' && `a value is over ${deviations} standard deviations off`,
    (!type || type === 'freshness') && `an update takes longer than ${percentile}% of those before`,
  ];
  return `Alerts when ${rules.filter(Boolean).join(', or ')}.`;
}

interface Props {
  value: MonitorSettings;
  onChange(change: MonitorSettings): void;
}

export function SensitivityField({
  value: { sensitivity = 'medium' },
  type,
  onChange,
}: Props & { type?: string }): ReactNode {
  return (
    <Field label="Sensitivity" hint={sensitivityHint(sensitivity, type)} group>
      <Segmented
        label="Sensitivity"
        value={sensitivity}
        options={SENSITIVITY_OPTIONS}
        onChange={(chosen) => onChange({ sensitivity: chosen })}
      />
    </Field>
  );
}

/** The zone, and the days on which nothing is expected. */
export function CalendarFields({
  value: { zone = 'UTC', excludeWeekends, holidays = [] },
  onChange,
}: Props): ReactNode {
  const [date, setDate] = useState('');
  const add = (): void => {
    if (date) onChange({ holidays: [...new Set([...holidays, date])].sort() });
    setDate('');
  };
  // A date that was typed must not be lost to Apply for want of a click on Add.
  const addOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !date) return;
    event.preventDefault();
    add();
  };
  return (
    <>
      <div className="row top">
        <Field label="Time zone" className="grow">
          <Select value={zone} options={ZONES} onChange={(chosen) => onChange({ zone: chosen })} />
        </Field>
        <Field label="Holidays" group>
          <div className="row">
            <Input
              type="date"
              max="9999-12-31"
              aria-label="Holiday"
              value={date}
              onChange={setDate}
              onKeyDown={addOnEnter}
              onBlur={add}
            />
            <Button onClick={add}>Add</Button>
          </div>
        </Field>
      </div>
      <div className="row wrap tight monitor-days-off">
        <Checkbox
          label="Expect no updates at weekends"
          checked={excludeWeekends ?? false}
          onChange={(checked) => onChange({ excludeWeekends: checked || undefined })}
        />
        <span className="grow" />
        {holidays.map((day) => (
          <Button
            key={day}
            size="small"
            icon={X}
            aria-label={`Remove ${day}`}
            onClick={() => onChange({ holidays: holidays.filter((other) => other !== day) })}
          >
            {day}
          </Button>
        ))}
      </div>
    </>
  );
}
