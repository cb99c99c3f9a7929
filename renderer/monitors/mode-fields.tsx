// The fields that say how a monitor gets its bounds.
import type { ReactNode } from 'react';
import {
  HISTORY_DEFAULTS,
  HISTORY_TERMS,
  type LearningTest,
  type Mode,
  modeOf,
} from '../../core/catalogue/monitors/options.ts';
import type { Threshold } from '../../core/project/threshold.ts';
import { ThresholdEditor } from '../thresholds/threshold-editor.tsx';
import { Field, Input, Segmented } from '../ui/index.ts';
import { SensitivityField } from './settings-fields.tsx';

export type Change = (part: Record<string, unknown>) => void;

const MODE_OPTIONS: { value: Mode; label: string }[] = [
  { value: 'prediction', label: 'Prediction' },
  { value: 'historical', label: 'Historical' },
  { value: 'static', label: 'Static' },
];

const MODE_HINTS: Record<Mode, string> = {
  prediction: 'The bounds are learned from the history, and follow its growth and its seasons.',
  historical: 'The bounds are worked out from the latest runs.',
  static: 'The bounds are fixed.',
};

function HistoryFields({
  test,
  onChange,
}: {
  test: Exclude<LearningTest, { type: 'freshness' }>;
  onChange: Change;
}): ReactNode {
  const history = { ...HISTORY_DEFAULTS, ...test.history };
  const set = (part: object): void => onChange({ history: { ...history, ...part } });
  return (
    <div className="stack tight">
      <div className="monitor-bounds">
        <Field label="Latest runs">
          <Input
            type="number"
            required
            min={1}
            max={1000}
            value={String(history.runs || '')}
            onChange={(runs) => set({ runs: Number(runs) })}
          />
        </Field>
        <Field label="Lower bound">
          <Input required list="history-terms" value={history.lower} onChange={(lower) => set({ lower })} />
        </Field>
        <Field label="Upper bound">
          <Input required list="history-terms" value={history.upper} onChange={(upper) => set({ upper })} />
        </Field>
      </div>
      <datalist id="history-terms">
        {HISTORY_TERMS.map((term) => (
          <option key={term} value={term} />
        ))}
      </datalist>
      <span className="field-note">An expression of value (the latest), minimum, maximum, sum and average.</span>
    </div>
  );
}

interface Props {
  /** With its group's settings. */
  test: LearningTest;
  /** The latest value, from which fixed bounds start. */
  value?: string;
  onChange: Change;
}

/** How a monitor gets its bounds. */
export function ModeFields({ test, value = '0', onChange }: Props): ReactNode {
  const mode = modeOf(test);
  const freshness = test.type === 'freshness';
  const starting: Threshold = freshness
    ? { rule: 'high-is-bad', bounds: ['24'], unit: 'hours' }
    : { rule: 'center-is-good', bounds: [value, value] };
  const threshold = test.threshold ?? starting;
  return (
    <>
      <Field label="Bounds" hint={MODE_HINTS[mode]} group>
        <Segmented
          label="Mode"
          value={mode}
          options={MODE_OPTIONS.filter((option) => !freshness || option.value !== 'historical')}
          onChange={(chosen) => onChange(chosen === 'static' ? { mode: chosen, threshold } : { mode: chosen })}
        />
      </Field>
      {mode === 'prediction' && <SensitivityField value={test} type={test.type} onChange={onChange} />}
      {mode === 'historical' && !freshness && <HistoryFields test={test} onChange={onChange} />}
      {mode === 'static' && (
        <ThresholdEditor
          kind="value"
          value={threshold}
          measure={
            freshness
              ? 'the time without an update'
              : threshold.unit === 'percent'
                ? 'the change since the last run'
                : 'the value'
          }
          units={freshness ? ['hours', 'days', 'minutes'] : ['number', 'percent']}
          onChange={(chosen) => onChange({ threshold: chosen })}
        />
      )}
    </>
  );
}
