import type { ReactNode } from 'react';
import type { CompareOptions } from '../../core/catalogue/entries/compare.ts';
import { NONE_ALLOWED } from '../../core/project/threshold.ts';
import { setOption } from '../project/set-option.ts';
import { Field, Popover, Select } from '../ui/index.ts';
import { editCompareTest, type TestAddress } from './edit-test.ts';
import { thresholdLabel } from './presets.ts';
import { ChipButton, EDITOR_WIDTH } from './threshold-chip.tsx';
import { ThresholdEditor } from './threshold-editor.tsx';

const JOINS = [
  { value: 'full', label: 'Missing and extra rows' },
  { value: 'master', label: 'Missing rows (only in master)' },
  { value: 'compared', label: 'Extra rows (only in compared)' },
  { value: 'inner', label: 'Neither' },
] as const;

const WHOLES = [
  { value: 'records', label: 'The records that count' },
  { value: 'master', label: "The master's rows" },
] as const;

interface Props {
  address: TestAddress;
  test: CompareOptions;
}

/** The test level: how many failed records are too many, and which rows count as such. */
export function RecordsSettings({ address, test }: Props): ReactNode {
  const { threshold = NONE_ALLOWED, join = 'full', divideBy = 'records' } = test;
  const set = <Key extends keyof CompareOptions>(
    key: Key,
    value: CompareOptions[Key],
    usual: CompareOptions[Key],
  ): void =>
    editCompareTest(address, (draft) =>
      setOption(draft, key, JSON.stringify(value) === JSON.stringify(usual) ? undefined : value),
    );
  return (
    <div className="stack threshold-editor">
      <ThresholdEditor
        kind="count"
        measure={threshold.unit === 'percent' ? 'the share of failed records' : 'the number of failed records'}
        value={threshold}
        onChange={(next) => set('threshold', next, NONE_ALLOWED)}
      />
      <div className="row top">
        <Field className="grow" label="One-sided rows that count as failed">
          <Select value={join} options={JOINS} onChange={(next) => set('join', next, 'full')} />
        </Field>
        {threshold.unit === 'percent' && (
          <Field className="grow" label="Percent of">
            <Select value={divideBy} options={WHOLES} onChange={(next) => set('divideBy', next, 'records')} />
          </Field>
        )}
      </div>
    </div>
  );
}

/** A chip that opens those settings. */
export function RecordsChip(props: Props): ReactNode {
  const { threshold = NONE_ALLOWED } = props.test;
  const chip = (
    <ChipButton kind="count" value={threshold} aria-label={`Failed records: ${thresholdLabel(threshold, 'count')}`} />
  );
  return (
    <Popover label="Failed records" width={EDITOR_WIDTH} align="end" trigger={chip}>
      <RecordsSettings {...props} />
    </Popover>
  );
}
