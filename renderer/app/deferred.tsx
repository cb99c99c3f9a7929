// Loads a component's code on demand.
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { Loading } from '../ui/index.ts';

export type Deferred<Props> = ((props: Props) => ReactNode) & { preload(): void };

interface Slot<Props> {
  Loaded?: ComponentType<Props>;
  fill(): Promise<void>;
}

function Filled<Props extends object>({ slot, props }: { slot: Slot<Props>; props: Props }): ReactNode {
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  useEffect(() => {
    slot.fill().then(
      () => setOutcome({}),
      (error) => setOutcome({ error }),
    );
  }, [slot]);
  if (outcome?.error) throw outcome.error;
  return slot.Loaded ? <slot.Loaded {...props} /> : <Loading />;
}

/**
 * A component whose code is loaded when it is first shown, or by `preload`. Unlike React's `lazy` it does not suspend,
 * which would hold it back for 300 ms even when its code is already there.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>): Deferred<Props> {
  const slot: Slot<Props> = {
    async fill() {
      slot.Loaded = await load();
    },
  };
  return Object.assign((props: Props) => <Filled slot={slot} props={props} />, {
    preload: () => void slot.fill().catch(() => {}),
  });
}
