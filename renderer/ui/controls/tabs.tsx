import type { LucideIcon } from 'lucide-react';
import { RadioGroup, Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface ChoiceProps<T extends string> {
  /** Names the group for screen readers. */
  label: string;
  value: T | undefined;
  options: readonly { value: T; label: ReactNode; icon?: LucideIcon }[];
  onChange(value: NoInfer<T>): void;
}

/** One choice among a few, all in view. */
export function Segmented<T extends string>({ label, value, options, onChange }: ChoiceProps<T>): ReactNode {
  return (
    <RadioGroup.Root
      className="segmented"
      aria-label={label}
      value={value ?? ''}
      onValueChange={(next) => onChange(next as T)}
    >
      {options.map(({ value, label, icon: Icon }) => (
        <RadioGroup.Item key={value} value={value}>
          {Icon && <Icon />}
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

/** `children` is the panel of the current tab. */
export function Tabs<T extends string>({
  label,
  value,
  options,
  onChange,
  children,
}: ChoiceProps<T> & { children: ReactNode }): ReactNode {
  return (
    <Radix.Root className="tabs" value={value} onValueChange={(next) => onChange(next as T)}>
      <Radix.List className="tab-list" aria-label={label}>
        {options.map(({ value, label, icon: Icon }) => (
          <Radix.Trigger key={value} className="tab" value={value}>
            {Icon && <Icon />}
            {label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content className="tab-panel" value={value ?? ''} tabIndex={-1}>
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
