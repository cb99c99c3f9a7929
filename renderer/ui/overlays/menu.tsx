// Drop-down and context menus, from one list of entries.
import { Check, type LucideIcon } from 'lucide-react';
import { ContextMenu as Context, DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Kbd } from '../controls/shortcut.tsx';

interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): unknown;
}

/** False entries are left out, so that a list can hold conditions. */
export type MenuEntry = MenuItem | 'separator' | false | undefined;

export type Align = 'start' | 'center' | 'end';

function entries(items: readonly MenuEntry[], parts: typeof DropdownMenu | typeof Context): ReactNode {
  return items.map((item, position) => {
    const key = String(position);
    if (!item) return null;
    if (item === 'separator') return <parts.Separator key={key} className="menu-separator" />;
    const { label, icon: Icon, shortcut, checked, danger, disabled, onSelect } = item;
    const Item = checked === undefined ? parts.Item : parts.CheckboxItem;
    return (
      <Item
        key={key}
        className="menu-item"
        data-danger={danger}
        disabled={disabled}
        onSelect={() => onSelect()}
        {...(checked === undefined ? {} : { checked })}
      >
        {Icon && <Icon />}
        <span className="grow truncate">{label}</span>
        {shortcut && <Kbd shortcut={shortcut} />}
        {checked && <Check />}
      </Item>
    );
  });
}

export function Menu({
  trigger,
  items,
  align = 'start',
}: {
  trigger: ReactElement;
  items: readonly MenuEntry[];
  align?: Align;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align={align} sideOffset={4} collisionPadding={8}>
          {entries(items, DropdownMenu)}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** The menu of a right click on `children`. */
export function ContextMenu({ items, children }: { items: readonly MenuEntry[]; children: ReactElement }): ReactNode {
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className="floating menu" collisionPadding={8}>
          {entries(items, Context)}
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}
