import { type ReactElement, type ReactNode, useState } from 'react';
import type { FieldSetting } from '../../core/catalogue/entries/compare.ts';
import type { ColumnType } from '../../core/project/column.ts';
import { EXACT, type Threshold, type Unit } from '../../core/project/threshold.ts';
import { ThresholdPreview } from '../results/threshold-preview.tsx';
import { Notice, Popover, Switch, Tabs } from '../ui/index.ts';
import type { TestAddress } from './edit-test.ts';
import { FEW_FAILURES, presetOf, thresholdLabel } from './presets.ts';
import { ChipButton, EDITOR_WIDTH } from './threshold-chip.tsx';
import { ThresholdEditor } from './threshold-editor.tsx';

/** The types that can be subtracted. */
const UNITS: Partial<Record<ColumnType, Unit[]>> = {
  auto: ['number', 'percent', 'days', 'hours', 'minutes', 'seconds'],
  number: ['number', 'percent'],
  date: ['days', 'hours', 'minutes', 'seconds'],
  time: ['seconds', 'minutes', 'hours'],
};

const LEVELS = [
  { value: 'field', label: 'Each value' },
  { value: 'column', label: 'Failures in the column' },
] as const;

interface FieldChipProps {
  /** What it belongs to: a column's name, or `3 columns`. */
  name: string;
  type: ColumnType;
  value: FieldSetting;
  onChange(patch: FieldSetting): void;
  hasKey: boolean;
  /** The test whose last run shows what the threshold would do. It is given for one column only. */
  previewOn?: TestAddress;
  /** Opens the editor in place of the chip. */
  trigger?: ReactElement;
}

function FieldEditor({ name, type, value, onChange, hasKey, previewOn }: FieldChipProps): ReactNode {
  const { threshold = EXACT, recordThreshold } = value;
  const units = UNITS[type];
  const [level, setLevel] = useState<'field' | 'column'>('field');
  // Exact is stored as no threshold, but its unit and rule must stay as the user left them while they work.
  const [exact, setExact] = useState(EXACT);
  const setThreshold = (next: Threshold): void => {
    const isExact = presetOf(next, 'difference')?.name === 'Exact';
    if (isExact) setExact(next);
    onChange({ threshold: isExact ? undefined : next });
  };
  return (
    <div className="field-editor">
      <Tabs label={`Thresholds of ${name}`} value={level} options={LEVELS} onChange={setLevel}>
        <div className="stack">
          {!hasKey && (
            <Notice tone="warning">Thresholds need a key, which pairs the rows. Choose one in Mapping.</Notice>
          )}
          {level === 'field' && !units && (
            <Notice>
              Values of type {type} cannot be subtracted, so any difference fails. For a tolerance, set the type to
              number, date or time.
            </Notice>
          )}
          {level === 'field' && (units || value.threshold) && (
            <ThresholdEditor
              value={value.threshold ?? exact}
              onChange={setThreshold}
              units={units}
              preview={previewOn && <ThresholdPreview {...previewOn} column={name} threshold={threshold} />}
            />
          )}
          {level === 'column' && (
            <>
              <Switch
                label="Judge this column by how many pairs fail in it"
                checked={recordThreshold !== undefined}
                onChange={(on) => onChange({ recordThreshold: on ? FEW_FAILURES : undefined })}
              />
              {recordThreshold && (
                <ThresholdEditor
                  kind="count"
                  measure="the number of failing pairs"
                  value={recordThreshold}
                  onChange={(next) => onChange({ recordThreshold: next })}
                />
              )}
              <p className="faint small">
                Its failures then do not count as failed records. They still show in the grid and the export.
              </p>
            </>
          )}
        </div>
      </Tabs>
    </div>
  );
}

/** A column's thresholds at field and column level, as a chip that opens their editor. */
export function FieldChip(props: FieldChipProps): ReactNode {
  const { name, value, trigger } = props;
  const { threshold = EXACT, recordThreshold } = value;
  const note = recordThreshold && `failures: ${thresholdLabel(recordThreshold, 'count').toLowerCase()}`;
  const label = `Threshold of ${name}`;
  const said = [thresholdLabel(threshold), note].filter(Boolean).join(' · ');
  return (
    <Popover
      label={label}
      width={EDITOR_WIDTH}
      side={trigger ? 'top' : 'left'}
      align={trigger ? 'end' : 'start'}
      trigger={trigger ?? <ChipButton value={threshold} note={note} title={said} aria-label={`${label}: ${said}`} />}
    >
      <FieldEditor {...props} />
    </Popover>
  );
}
