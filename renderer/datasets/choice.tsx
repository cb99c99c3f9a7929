// The select for a setting that is detected unless it is chosen.
import type { ReactNode } from 'react';
import { Field, Select } from '../ui/index.ts';

const AUTOMATIC = '(automatic)';

interface Props<T extends string> {
  label: string;
  /** Undefined leaves it to Tieout. */
  value: T | undefined;
  /** What Tieout found, which is shown while the choice is left to it. */
  found?: unknown;
  /** What to call leaving it to Tieout. */
  unset?: string;
  /** Values and what to call them. */
  names: readonly (readonly [T, string])[];
  onChange(value: T | undefined): void;
  /** More entries, which do something rather than being a value. */
  actions?: Record<string, () => unknown>;
}

/** A setting that Tieout works out unless it is chosen. */
export function Choice<T extends string>(props: Props<T>): ReactNode {
  const { label, value, found, unset = 'Automatic', names, onChange, actions = {} } = props;
  const nameOf = (wanted: unknown): string => names.find(([candidate]) => candidate === wanted)?.[1] ?? String(wanted);
  const options = [
    { value: AUTOMATIC, label: value === undefined && found !== undefined ? `${nameOf(found)} (auto)` : unset },
    ...names.map(([value, label]) => ({ value, label })),
    ...Object.keys(actions),
  ];
  const change = (next: string): unknown =>
    Object.hasOwn(actions, next) ? actions[next]?.() : onChange(next === AUTOMATIC ? undefined : (next as T));
  return (
    <Field label={label}>
      <Select value={value ?? AUTOMATIC} options={options} onChange={change} />
    </Field>
  );
}
