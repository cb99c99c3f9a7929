import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Aggregate, aggregateName, FUNCTIONS } from '../../core/catalogue/aggregate.ts';
import type { CompareOptions } from '../../core/catalogue/entries/compare.ts';
import { EXACT, type Threshold } from '../../core/project/threshold.ts';
import { SqlEditor } from '../sql-editor/index.tsx';
import { ThresholdChip } from '../thresholds/threshold-chip.tsx';
import { Button, IconButton, Select } from '../ui/index.ts';
import { ColumnSelect } from './column-select.tsx';
import type { OfferedColumn } from './use-columns.ts';
import { inPlainWords } from './words.ts';

interface Aggregates extends Pick<CompareOptions, 'fields'> {
  aggregates?: Aggregate[];
}

interface Line {
  aggregate: Aggregate;
  field?: NonNullable<Aggregates['fields']>[string];
}

const CHOICES = [...FUNCTIONS, 'sql' as const].map((value) => ({ value, label: inPlainWords(value) }));

/** The aggregates of a test, each with its threshold, which follows it when it is changed. */
export function AggregatesInput({
  value,
  columns,
  onChange,
}: {
  value: Aggregates;
  columns: OfferedColumn[];
  onChange(value: Aggregates): void;
}): ReactNode {
  const lines = (value.aggregates ?? []).map(
    (aggregate): Line => ({ aggregate, field: value.fields?.[aggregateName(aggregate)] }),
  );
  const put = (next: Line[]): void => {
    const fields = next.flatMap(({ aggregate, field }) => (field ? [[aggregateName(aggregate), field] as const] : []));
    onChange({
      aggregates: next.map(({ aggregate }) => aggregate),
      fields: fields.length > 0 ? Object.fromEntries(fields) : undefined,
    });
  };
  const rowOf = (line: Line, index: number): ReactNode => {
    const { aggregate, field } = line;
    const change = (next: Aggregate): void => put(lines.with(index, { ...line, aggregate: next }));
    const setThreshold = (threshold: Threshold): void =>
      put(lines.with(index, { aggregate, field: { ...field, threshold } }));
    const chosen =
      aggregate.expression !== undefined ? 'sql' : (aggregate.function ?? (aggregate.column ? 'sum' : 'count'));
    const place = `Aggregate ${index + 1}`;
    return (
      <div key={index} className="tests-aggregate">
        <Select
          aria-label={place}
          value={chosen}
          options={CHOICES}
          onChange={(next) =>
            change(next === 'sql' ? { expression: '' } : { function: next, column: aggregate.column })
          }
        />
        {chosen === 'sql' ? (
          <SqlEditor
            label={`${place} in SQL`}
            dialect="duckdb"
            value={aggregate.expression ?? ''}
            columns={columns.map(({ name }) => name)}
            placeholder="sum(price * quantity)"
            onChange={(expression) => change({ ...aggregate, expression })}
          />
        ) : (
          <ColumnSelect
            label={`${place} of`}
            value={aggregate.column}
            columns={columns}
            types={chosen === 'sum' || chosen === 'avg' ? ['number'] : undefined}
            none={chosen === 'count' ? 'All rows' : undefined}
            onChange={(column) => change({ function: chosen, column })}
          />
        )}
        <ThresholdChip
          label={`Threshold of ${aggregateName(aggregate)}`}
          value={field?.threshold ?? EXACT}
          onChange={setThreshold}
        />
        <IconButton
          icon={X}
          size="small"
          label={`Remove ${aggregateName(aggregate)}`}
          onClick={() => put(lines.toSpliced(index, 1))}
        />
      </div>
    );
  };
  return (
    <div className="stack tight">
      {lines.map(rowOf)}
      <div>
        <Button
          size="small"
          variant="ghost"
          icon={Plus}
          onClick={() =>
            put([
              ...lines,
              { aggregate: { function: 'sum', column: columns.find(({ type }) => type === 'number')?.name } },
            ])
          }
        >
          Aggregate
        </Button>
      </div>
    </div>
  );
}
