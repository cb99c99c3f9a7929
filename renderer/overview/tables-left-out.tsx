import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/base/words.ts';
import { tablesWithoutPair } from '../../core/project/tables-left-out.ts';
import { setOption } from '../project/set-option.ts';
import { editProject, useProject } from '../project/store.ts';
import { Badge, Button, IconButton, Popover } from '../ui/index.ts';

/** The tables that were seen when folders or schemas were paired, and have no pair. */
export function TablesLeftOut(): ReactNode {
  const tablesLeftOut = tablesWithoutPair(useProject());
  if (tablesLeftOut.length === 0) return null;
  const forget = (position: number): void =>
    editProject((draft) => {
      const rest = draft.tablesSeen?.toSpliced(position, 1);
      setOption(draft, 'tablesSeen', rest?.length ? rest : undefined);
    });
  return (
    <Popover
      label="Tables not compared"
      width={340}
      trigger={<Button size="small">{counted(tablesLeftOut.length, 'table')} not compared</Button>}
    >
      <div className="stack">
        <p className="muted">They have no pair. The sign-off and the report name them.</p>
        <div className="scroll" style={{ maxHeight: 280 }}>
          {tablesLeftOut.map(({ side, table, position }) => (
            <div className="row" key={position}>
              <span className="grow truncate" title={table}>
                {table}
              </span>
              <Badge tone={side}>{side}</Badge>
              <IconButton icon={X} label={`Stop listing ${table}`} onClick={() => forget(position)} />
            </div>
          ))}
        </div>
      </div>
    </Popover>
  );
}
