// Text boxes, selects, checkboxes and their labels.
import { type ComponentProps, type ReactNode, useState } from 'react';
import { classes } from '../classes.ts';

export interface InputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  /** Called on every keystroke. */
  onChange?(value: string): void;
  /** Called on Enter or on leaving, if the text has changed. Until then the text is held here, and Escape drops it. */
  onCommit?(value: string): void;
}

export function Input({ value, onChange, onCommit, onBlur, onKeyDown, className, ...rest }: InputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    if (typed !== undefined && typed !== value) onCommit?.(typed);
    setTyped(undefined);
  };
  return (
    <input
      className={classes('input', className)}
      spellCheck={false}
      value={typed ?? value}
      onChange={({ target }) => {
        if (onCommit) setTyped(target.value);
        onChange?.(target.value);
      }}
      onBlur={(event) => {
        commit();
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') setTyped(undefined);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}

export interface Option<T extends string> {
  value: T;
  label: string;
  disabled?: boolean;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  options: readonly (T | Option<T>)[];
  onChange(value: T): void;
}

export function Select<T extends string>({ value, options, onChange, className, ...rest }: SelectProps<T>): ReactNode {
  const given = options.map(
    (option): Option<T> => (typeof option === 'string' ? { value: option, label: option } : option),
  );
  // A value that is not on offer, such as a column that is gone, must not look like the first option.
  const all = given.some((option) => option.value === value)
    ? given
    : [{ value, label: value, disabled: true }, ...given];
  return (
    <select
      className={classes('input select', className)}
      value={value}
      onChange={({ target }) => onChange(target.value as T)}
      {...rest}
    >
      {all.map((option) => (
        <option key={option.value} value={option.value} disabled={option.disabled}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

interface CheckProps extends Omit<ComponentProps<'input'>, 'checked' | 'onChange'> {
  checked: boolean | 'mixed';
  onChange(checked: boolean): void;
  /** Leave it out only where `aria-label` names the box. */
  label?: ReactNode;
}

export function Checkbox({ checked, onChange, label, className, title, ...rest }: CheckProps): ReactNode {
  return (
    <label className={classes('check', className)} title={title}>
      <input
        type="checkbox"
        ref={(box) => {
          if (box) box.indeterminate = checked === 'mixed';
        }}
        checked={checked === true}
        onChange={({ target }) => onChange(target.checked)}
        {...rest}
      />
      {label}
    </label>
  );
}

export function Switch(props: CheckProps): ReactNode {
  return <Checkbox role="switch" {...props} />;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  /** The child is not one native control, and names its own parts. */
  group?: boolean;
  className?: string;
  children: ReactNode;
}

/** A label above a control, with a hint or an error below. */
export function Field({ label, hint, error, group, className, children }: FieldProps): ReactNode {
  const Label = group ? 'fieldset' : 'label';
  return (
    <div className={classes('field', className)}>
      <Label className="field" aria-label={group ? label : undefined}>
        <span className="field-label">{label}</span>
        {children}
      </Label>
      {(error || hint) && (
        <span className="field-note" role={error ? 'alert' : undefined}>
          {error || hint}
        </span>
      )}
    </div>
  );
}
