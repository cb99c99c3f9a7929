// The command palette's dialog.
import { Command as Cmdk } from 'cmdk';
import { ChevronRight } from 'lucide-react';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import { useReturnFocus } from '../ui/hooks/return-focus.ts';
import { Kbd, matchesSearch } from '../ui/index.ts';
import type { Command } from './commands.ts';

/** Every word typed must appear. Titles that start with the text come first. */
function score(_id: string, search: string, [title = '', group = '']: string[] = []): number {
  if (!matchesSearch(search, title, group)) return 0;
  return title.toLowerCase().startsWith(search.trim().toLowerCase()) ? 1 : 0.5;
}

export function Palette({ commands, onClose }: { commands: Command[]; onClose(chosen?: Command): void }): ReactNode {
  const returnFocus = useReturnFocus();
  const groups = Map.groupBy(commands, (command) => command.group ?? 'This screen');
  return (
    <Dialog.Root open onOpenChange={() => onClose()}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay">
          <Dialog.Content className="dialog palette" aria-describedby={undefined} onCloseAutoFocus={returnFocus}>
            <Dialog.Title className="visually-hidden">Commands</Dialog.Title>
            <Cmdk label="Commands" filter={score} loop>
              <Cmdk.Input placeholder="Type a command, a pair or a project…" />
              <Cmdk.List>
                {[...groups].map(([heading, members]) => (
                  <Cmdk.Group key={heading} heading={heading}>
                    {members.map((command) => {
                      const { id, title, shortcut, icon: Icon = ChevronRight } = command;
                      return (
                        <Cmdk.Item
                          key={id}
                          className="menu-item"
                          value={id}
                          keywords={[title, heading]}
                          onSelect={() => onClose(command)}
                        >
                          <Icon />
                          <span className="grow truncate">{title}</span>
                          {shortcut && <Kbd shortcut={shortcut} />}
                        </Cmdk.Item>
                      );
                    })}
                  </Cmdk.Group>
                ))}
              </Cmdk.List>
              <Cmdk.Empty className="pad muted">Nothing matches.</Cmdk.Empty>
            </Cmdk>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
