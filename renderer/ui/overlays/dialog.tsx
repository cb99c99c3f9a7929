import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from '../controls/button.tsx';
import { useReturnFocus } from '../hooks/return-focus.ts';

interface DialogProps {
  title: string;
  description?: ReactNode;
  width?: number;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  onClose(): void;
  /** Called by Enter in a field, and by a button of `type="submit"`. */
  onSubmit?(): void;
  children?: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  width = 460,
  footer,
  onClose,
  onSubmit,
  children,
}: DialogProps): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content
            className="dialog"
            style={{ width }}
            onCloseAutoFocus={returnFocus}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => footer && event.preventDefault()}
            {...(description ? {} : { 'aria-describedby': undefined })}
          >
            <form
              className="dialog-form"
              onSubmit={(event) => {
                event.preventDefault();
                event.stopPropagation();
                onSubmit?.();
              }}
            >
              <div className="dialog-header">
                <Radix.Title>{title}</Radix.Title>
                {description && <Radix.Description className="muted">{description}</Radix.Description>}
              </div>
              <div className="dialog-body stack scroll">{children}</div>
              {footer && <div className="dialog-footer">{footer}</div>}
              <Button
                variant="ghost"
                className="icon-button dialog-close"
                icon={X}
                aria-label="Close"
                onClick={onClose}
              />
            </form>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
