import { Play, Plus, Settings2, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import { addPairMenu, deletePairs } from '../project/pair-actions.ts';
import type { OpenPair } from '../project/store.ts';
import { startRun, useIsRunning } from '../running/store.ts';
import { ScheduleButton } from '../schedule/schedule-dialog.tsx';
import { Button, Menu } from '../ui/index.ts';
import { showCommonSettings } from './common-settings-dialog.tsx';
import { TablesLeftOut } from './tables-left-out.tsx';

/** What can be done with the chosen pairs or, while none is chosen, with the project. */
export function OverviewFooter({ all, chosen }: { all: OpenPair[]; chosen: OpenPair[] }): ReactNode {
  const idle = !useIsRunning();
  return (
    <div className="footer overview-footer">
      <span className="grow">
        {counted(all.length, 'pair')}
        {chosen.length > 0 && ` · ${grouped(chosen.length)} selected`}
      </span>
      {chosen.length > 0 ? (
        <span className="row">
          <Button
            size="small"
            icon={Play}
            disabled={!idle}
            onClick={() => startRun({ pairs: chosen.map(({ id }) => id) })}
          >
            Run selected
          </Button>
          <Button size="small" icon={Settings2} onClick={() => showCommonSettings(chosen)}>
            Settings for selected…
          </Button>
          <Button size="small" icon={Trash2} onClick={() => deletePairs(chosen)}>
            Delete…
          </Button>
        </span>
      ) : (
        <span className="row">
          <TablesLeftOut />
          <ScheduleButton />
          <Button size="small" icon={Settings2} onClick={() => showCommonSettings(all)}>
            Settings for all…
          </Button>
          <Menu
            align="end"
            items={addPairMenu()}
            trigger={
              <Button size="small" icon={Plus}>
                Add
              </Button>
            }
          />
        </span>
      )}
    </div>
  );
}
