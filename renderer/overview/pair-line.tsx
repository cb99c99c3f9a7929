// A pair's row in the Overview.
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { OUTDATED_WORDS, overridesText } from '../../core/runs/current.ts';
import { isUntested, untestedReason } from '../../core/runs/untested.ts';
import { navigate } from '../app/navigation.ts';
import { datasetName } from '../project/names.ts';
import { pairMenu } from '../project/pair-actions.ts';
import type { PairSummary } from '../running/current-status.ts';
import { useIsAtPair } from '../running/store.ts';
import { Badge, Checkbox, IconButton, Menu } from '../ui/index.ts';
import { PairCells } from './pair-cells.tsx';

interface Props {
  summary: PairSummary;
  selected: boolean;
  onSelect(selected: boolean, extend: boolean): void;
}

export function PairLine({ summary: { pair, status, tests }, selected, onSelect }: Props): ReactNode {
  const running = useIsAtPair(pair.id);
  const enabled = tests.filter(({ test }) => test.enabled !== false);
  const hasRun = enabled.some(({ result }) => result);
  const sources = [datasetName(pair.master), datasetName(pair.compared)].filter(Boolean).join(' against ');
  const keyless =
    sources !== '' && enabled.some(({ test }) => test.type === 'compare') && !pair.columns?.some(({ key }) => key);
  const outdated = enabled.find((test) => test.outdated)?.outdated;
  const about = isUntested(pair) ? untestedReason(pair) : sources;
  const overrides = [...new Set(enabled.flatMap((test) => (test.overrides ? [overridesText(test.overrides)] : [])))];
  return (
    <tr data-selected={selected}>
      <td>
        <Checkbox
          className="above-opener"
          aria-label={`Select ${pair.name}`}
          checked={selected}
          onChange={() => {}}
          onClick={({ shiftKey }) => onSelect(!selected, shiftKey)}
        />
      </td>
      <PairCells
        name={pair.name}
        badge={keyless && <Badge>No key</Badge>}
        status={running ? 'running' : status}
        tests={enabled}
        results={enabled.flatMap(({ result, outdated }) => (result && !outdated ? [result] : []))}
        note={outdated ? OUTDATED_WORDS[outdated] : about}
        overrides={overrides.join('; ')}
        onOpen={() => navigate({ screen: hasRun ? 'results' : 'datasets', pairId: pair.id })}
      />
      <td className="overview-menu">
        <Menu
          align="end"
          items={pairMenu(pair)}
          trigger={<IconButton icon={Ellipsis} className="above-opener" label={`Actions for ${pair.name}`} />}
        />
      </td>
    </tr>
  );
}
