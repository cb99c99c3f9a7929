// A panel that opens from a button.
import { Popover as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useRef } from 'react';
import type { Align } from './menu.tsx';

function isUnderDialog(element: Element | null): boolean {
  const dialog = [...document.querySelectorAll('.overlay')].at(-1);
  return Boolean(dialog && element && element.compareDocumentPosition(dialog) & Node.DOCUMENT_POSITION_FOLLOWING);
}

interface PopoverProps {
  trigger: ReactElement;
  /** Names it for screen readers. */
  label: string;
  width?: number;
  align?: Align;
  side?: 'top' | 'right' | 'bottom' | 'left';
  open?: boolean;
  onOpenChange?(open: boolean): void;
  children: ReactNode;
}

export function Popover({ trigger, label, width, align = 'start', side, children, ...state }: PopoverProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root {...state}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="floating popover"
          aria-label={label}
          style={{ width }}
          align={align}
          side={side}
          // A dialog that was opened from here leads back here.
          onInteractOutside={(event) => isUnderDialog(content.current) && event.preventDefault()}
          ref={content}
          sideOffset={6}
          collisionPadding={12}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
