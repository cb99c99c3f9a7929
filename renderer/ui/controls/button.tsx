// Buttons, with text or with an icon alone.
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from '../classes.ts';
import { Spinner } from '../data/feedback.tsx';
import { Tooltip } from '../overlays/tooltip.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  size?: 'small' | 'medium' | 'large';
  icon?: LucideIcon;
  /** Shows a spinner and takes no clicks. It is not disabled, which would drop the focus. */
  busy?: boolean;
}

export function Button({
  variant = 'default',
  size,
  icon: Icon,
  busy,
  onClick,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classes('button', className)}
      data-variant={variant}
      data-size={size}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Its name for screen readers, and its tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={label} shortcut={shortcut}>
      <Button variant="ghost" aria-label={label} className={classes('icon-button', className)} {...rest} />
    </Tooltip>
  );
}
