import { type ComponentProps, type ReactNode, useId } from 'react';
import { Input } from './inputs.tsx';

export const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

/** A text box that suggests the names of time zones. */
export function ZoneInput(props: ComponentProps<typeof Input>): ReactNode {
  const list = useId();
  return (
    <>
      <Input list={list} {...props} />
      <datalist id={list}>
        {ZONES.map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}
