// The fields that say what a metric monitor measures.
import type { ReactNode } from 'react';
import type { Aggregate, MetricTest } from '../../core/catalogue/monitors/options.ts';
import { type SqlDialect, SqlEditor } from '../sql-editor/index.tsx';
import { Field, Input, Select } from '../ui/index.ts';
import type { Change } from './mode-fields.tsx';

const MEASURES: { value: Aggregate | 'expression'; label: string }[] = [
  { value: 'sum', label: 'Sum' },
  { value: 'average', label: 'Average' },
  { value: 'minimum', label: 'Minimum' },
  { value: 'maximum', label: 'Maximum' },
  { value: 'nulls', label: 'Number of nulls' },
  { value: 'distinct', label: 'Number of distinct values' },
  { value: 'expression', label: 'SQL expression' },
];

interface Props {
  test: MetricTest;
  columns: string[];
  dialect: SqlDialect;
  onChange: Change;
}

/** What a metric monitor measures. */
export function MetricFields({ test, columns, dialect, onChange }: Props): ReactNode {
  const { expression, aggregate = 'sum', column = '', name = '' } = test;
  const choose = (measure: Aggregate | 'expression'): void =>
    onChange(
      measure === 'expression'
        ? { expression: '', aggregate: undefined, column: undefined }
        : { expression: undefined, aggregate: measure },
    );
  return (
    <>
      <div className="row top">
        <Field label="Measure" className="grow">
          <Select value={expression === undefined ? aggregate : 'expression'} options={MEASURES} onChange={choose} />
        </Field>
        {expression === undefined && (
          <Field label="Of column" className="grow">
            <Select
              value={column}
              options={[{ value: '', label: 'Choose a column…', disabled: true }, ...columns]}
              onChange={(chosen) => onChange({ column: chosen })}
            />
          </Field>
        )}
      </div>
      {expression !== undefined && (
        <SqlEditor
          label="Expression"
          placeholder="avg(case when status = 'open' then 1.0 else 0 end)"
          lines={2}
          value={expression}
          dialect={dialect}
          columns={columns}
          onChange={(text) => onChange({ expression: text })}
        />
      )}
      <Field label="Name">
        <Input value={name} placeholder="Optional" onChange={(text) => onChange({ name: text })} />
      </Field>
    </>
  );
}
