import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

/** The top row of a cmdk list: its search box, and as `children` the selects that narrow it. */
export function PickerSearch({ children, ...input }: ComponentProps<typeof Command.Input>): ReactNode {
  return (
    <div className="row">
      <span className="search grow">
        <Search />
        <Command.Input className="input" {...input} />
      </span>
      {/* The list would otherwise take the arrow keys and Enter from a select. */}
      <fieldset className="row picker-filters" onKeyDown={(event) => event.stopPropagation()}>
        {children}
      </fieldset>
    </div>
  );
}
