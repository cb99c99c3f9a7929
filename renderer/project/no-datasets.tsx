// What a pair's later steps show until its datasets are chosen.
import { Columns2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from '../app/navigation.ts';
import { Button, EmptyState } from '../ui/index.ts';

export function NoDatasets({ pairId }: { pairId: string }): ReactNode {
  return (
    <EmptyState
      icon={Columns2}
      title="Nothing to compare yet"
      action={
        <Button variant="primary" onClick={() => navigate({ screen: 'datasets', pairId })}>
          Choose datasets
        </Button>
      }
    >
      A comparison needs a master, and a dataset to check against it.
    </EmptyState>
  );
}
