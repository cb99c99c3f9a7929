// The dialog that changes a setting in many pairs at once.
import './overview.css';
import { type ReactNode, useState } from 'react';
import { both } from '../../core/base/sides.ts';
import { counted } from '../../core/base/words.ts';
import type { CommonSettings } from '../../core/mapping/common-settings.ts';
import { currentProject, editProject, type OpenPair, undo } from '../project/store.ts';
import { Button, Dialog, showDialog, toast } from '../ui/index.ts';
import { CommonFields, isUsable } from './common-fields.tsx';
import { ConfiguringProgress, reportExceptions, useConfiguring } from './configure.tsx';

function agreed<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function settingsOf(pairs: OpenPair[]): CommonSettings {
  const named = currentProject().datasets;
  const sides = both((side) => {
    const datasets = pairs.flatMap(({ [side]: ref }) => (typeof ref === 'string' ? named?.[ref] : ref) ?? []);
    return {
      filter: agreed(datasets.map(({ filter = '' }) => filter)),
      zone: agreed(datasets.map(({ zone = '' }) => zone)),
    };
  });
  return {
    ...sides,
    trim: agreed(pairs.map(({ trim = false }) => trim)),
    ignoreCase: agreed(pairs.map(({ ignoreCase = false }) => ignoreCase)),
  };
}

function CommonSettingsDialog({ pairs, close }: { pairs: OpenPair[]; close(): void }): ReactNode {
  const [settings, setSettings] = useState<CommonSettings>({});
  const { progress, configure } = useConfiguring();
  const apply = async (): Promise<void> => {
    const configured = await configure(pairs, settings, false);
    if (!configured) return;
    const byId = new Map(configured.map(({ pair }) => [pair.id, pair]));
    editProject((draft) => (draft.pairs = draft.pairs.map((pair) => byId.get(pair.id) ?? pair)));
    close();
    toast(`Applied the settings to ${counted(pairs.length, 'pair')}.`, { action: { label: 'Undo', run: undo } });
    await reportExceptions(configured);
  };
  return (
    <Dialog
      title={`Settings for ${counted(pairs.length, 'pair')}`}
      description="Only what you change here is applied."
      width={720}
      onClose={close}
      onSubmit={apply}
      footer={
        <>
          <ConfiguringProgress progress={progress} />
          <Button onClick={close}>Cancel</Button>
          <Button
            variant="primary"
            type="submit"
            busy={progress !== undefined}
            disabled={Object.keys(settings).length === 0 || !isUsable(settings)}
          >
            Apply
          </Button>
        </>
      }
    >
      <CommonFields current={settingsOf(pairs)} value={settings} onChange={setSettings} />
    </Dialog>
  );
}

export function showCommonSettings(pairs: OpenPair[]): Promise<void> {
  return showDialog((close) => <CommonSettingsDialog pairs={pairs} close={() => close()} />);
}
