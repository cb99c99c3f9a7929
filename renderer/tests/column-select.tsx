import type { ReactNode } from 'react';
import type { TypeClass } from '../../core/catalogue/options.ts';
import { Input, Select } from '../ui/index.ts';
import { fits, type OfferedColumn } from './use-columns.ts';

interface Props {
  value: string | undefined;
  columns: readonly OfferedColumn[];
  types?: readonly TypeClass[];
  /** What it means to choose none. Without it, one must be chosen. */
  none?: string;
  label?: string;
  onChange(name: string | undefined): void;
}

export function ColumnSelect({ value = '', columns, types, none, label, onChange }: Props): ReactNode {
  const change = (name: string): void => onChange(name || undefined);
  if (columns.length === 0)
    return <Input aria-label={label} value={value} placeholder={none ?? 'Its name'} onChange={change} />;
  const offered = columns.filter((column) => fits(types, column)).map(({ name }) => name);
  const first = {
    value: '',
    label: none ?? (offered.length > 0 ? 'Choose…' : 'No column has the right type'),
    disabled: none === undefined,
  };
  return <Select aria-label={label} value={value} options={[first, ...offered]} onChange={change} />;
}
