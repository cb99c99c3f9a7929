// The spinner of a run, which turns with the beat of its progress.
import type { ReactNode } from 'react';
import { Spinner } from '../ui/index.ts';
import { useRunState } from './store.ts';

export function RunSpinner(): ReactNode {
  return <Spinner beats={useRunState(({ active }) => active?.beats)} />;
}
