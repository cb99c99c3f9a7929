// The fields for the settings that many pairs are given at once.
import { type ReactNode, useState } from 'react';
import { SIDES, type Side } from '../../core/base/sides.ts';
import { standardZone } from '../../core/base/time-zone.ts';
import type { CommonSettings } from '../../core/mapping/common-settings.ts';
import { ZoneInput } from '../ui/controls/zones.tsx';
import { Checkbox, Field, Input, SIDE_NAMES } from '../ui/index.ts';

function zoneError(timeZone?: string): string | undefined {
  return timeZone && !standardZone(timeZone) ? 'Choose a zone such as Europe/Berlin.' : undefined;
}

export function isUsable(settings: CommonSettings): boolean {
  return SIDES.every((side) => zoneError(settings[side]?.zone) === undefined);
}

interface Props {
  /** What the pairs have now, where they agree. A setting is absent where they differ. */
  current: CommonSettings;
  /** What the user has changed. */
  value: CommonSettings;
  onChange(value: CommonSettings): void;
}

export function CommonFields({ current, value, onChange }: Props): ReactNode {
  const [ignored, setIgnored] = useState('');
  const text = (side: Side, key: 'filter' | 'zone', example: string) => ({
    value: value[side]?.[key] ?? current[side]?.[key] ?? '',
    placeholder: (value[side]?.[key] ?? current[side]?.[key]) === undefined ? 'Differs between the pairs' : example,
    onChange: (typed: string) => onChange({ ...value, [side]: { ...value[side], [key]: typed } }),
  });
  return (
    <div className="two-sides">
      {SIDES.map((side) => (
        <Field
          key={side}
          label={`${SIDE_NAMES[side]} filter`}
          hint="In the database's own SQL, or for files in DuckDB's."
        >
          <Input className="mono" {...text(side, 'filter', 'e.g. period = @Period;')} />
        </Field>
      ))}
      {SIDES.map((side) => (
        <Field key={side} label={`${SIDE_NAMES[side]} time zone`} error={zoneError(value[side]?.zone)}>
          <ZoneInput {...text(side, 'zone', 'UTC')} />
        </Field>
      ))}
      <Field label="Columns to ignore" hint="Separated by commas. Each is ignored where it exists.">
        <Input
          placeholder="e.g. loaded_at, batch_id"
          value={ignored}
          onChange={(typed) => {
            setIgnored(typed);
            onChange({
              ...value,
              ignore: typed
                .split(',')
                .map((name) => name.trim())
                .filter(Boolean),
            });
          }}
        />
      </Field>
      <Field label="In every column" group>
        <div className="row loose common-rules">
          <Checkbox
            label="Ignore outer spaces"
            checked={value.trim ?? current.trim ?? 'mixed'}
            onChange={(trim) => onChange({ ...value, trim })}
          />
          <Checkbox
            label="Ignore case"
            checked={value.ignoreCase ?? current.ignoreCase ?? 'mixed'}
            onChange={(ignoreCase) => onChange({ ...value, ignoreCase })}
          />
        </div>
      </Field>
    </div>
  );
}
