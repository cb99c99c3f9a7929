// What the reader of a preview left out, and the setting that leaves parts out on purpose.
import type { ReactNode } from 'react';
import type { Preview } from '../../core/datasets/preview.ts';
import type { Block } from '../../core/results/left-out/parts.ts';
import { blockSentence, leftOutSummary } from '../../core/results/left-out/wording.ts';
import { namesPart } from '../../core/sources/left-out.ts';
import { Samples } from '../results/left-out/samples.tsx';
import { Checkbox, Field, Popover } from '../ui/index.ts';
import type { FormProps } from './edit.ts';

/** A line for the preview's footer, which opens on the cells. */
export function LeftOutPreview({ preview }: { preview: Preview }): ReactNode {
  const { leftOut, label = 'The dataset' } = preview;
  if (leftOut.length === 0) return null;
  const summary = `Left out: ${leftOutSummary(leftOut)}`;
  const trigger = (
    <button type="button" className="link truncate" title={summary}>
      {summary}
    </button>
  );
  return (
    <Popover label="Left out" side="top" align="end" width={440} trigger={trigger}>
      <ul className="plain-list stack small dataset-left-out">
        {[...leftOut.entries()].map(([position, part]) => {
          const block: Block = [{ ...part, source: label }];
          return (
            <li key={position} className="stack tight">
              <p>{blockSentence(block)}</p>
              <Samples block={block} />
            </li>
          );
        })}
      </ul>
    </Popover>
  );
}

/** The names in `leaveOut`, and the other parts that were left out, each to tick or clear. */
export function LeaveOutField({ dataset, preview, set }: FormProps): ReactNode {
  const { leaveOut = [] } = dataset;
  const unnamed = (preview?.leftOut ?? []).filter(({ part }) => !leaveOut.some((name) => namesPart(name, part)));
  const names = [...new Set([...leaveOut, ...unnamed.map(({ part }) => part)])].sort();
  if (names.length === 0) return null;
  const toggle = (name: string, on: boolean): void => {
    const next = on ? [...leaveOut, name] : leaveOut.filter((other) => other !== name);
    set({ leaveOut: next.length > 0 ? next : undefined });
  };
  return (
    <Field group label="Leave out on purpose, with no Warning">
      <div className="stack tight dataset-leave-out">
        {names.map((name) => (
          <Checkbox key={name} label={name} checked={leaveOut.includes(name)} onChange={(on) => toggle(name, on)} />
        ))}
      </div>
    </Field>
  );
}
