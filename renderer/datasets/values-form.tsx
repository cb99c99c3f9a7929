// The Values tab: a side's decimal mark, date order, zone and null markers.
import type { ReactNode } from 'react';
import { ZoneInput } from '../ui/controls/zones.tsx';
import { Field, Input } from '../ui/index.ts';
import { Choice } from './choice.tsx';
import type { FormProps } from './edit.ts';

const MARKS = [
  ['.', 'Point: 1,234.5'],
  [',', 'Comma: 1.234,5'],
] as const;

const ORDERS = [
  ['dmy', 'Day first: 31/12'],
  ['mdy', 'Month first: 12/31'],
  ['ymd', 'Year first: 26/12/31'],
] as const;

const LEDGER_SIDES = [
  ['cr', 'Credit: 5 CR is -5'],
  ['dr', 'Debit: 5 DR is -5'],
] as const;

/** How this side writes numbers, dates and nulls. */
export function ValuesForm({ dataset, set }: FormProps): ReactNode {
  const setMarkers = (text: string): void => {
    const markers = text.split(',').flatMap((marker) => marker.trim() || []);
    set({ nullMarkers: markers.length > 0 ? markers : undefined });
  };
  return (
    <div className="dataset-fields">
      <Choice
        label="Decimal mark"
        value={dataset.decimalMark}
        names={MARKS}
        onChange={(decimalMark) => set({ decimalMark })}
      />
      <Choice
        label="Date order"
        value={dataset.dateOrder}
        names={ORDERS}
        onChange={(dateOrder) => set({ dateOrder })}
      />
      <Field label="Time zone">
        <ZoneInput
          placeholder="UTC"
          title="The zone of timestamps that carry none"
          value={dataset.zone ?? ''}
          onCommit={(text) => set({ zone: text.trim() || undefined })}
        />
      </Field>
      <Field label="Null markers">
        <Input
          placeholder="e.g. NA, -"
          title="Cells that mean null, separated by commas"
          value={dataset.nullMarkers?.join(', ') ?? ''}
          onCommit={setMarkers}
        />
      </Field>
      <Choice
        label="Negative side"
        value={dataset.negativeSide}
        unset="Ask if it matters"
        names={LEDGER_SIDES}
        onChange={(negativeSide) => set({ negativeSide })}
      />
    </div>
  );
}
