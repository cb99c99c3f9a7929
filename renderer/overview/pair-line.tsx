import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { grouped } from '../../core/base/words.ts';
import { navigate } from '../app/navigation.ts';
import { mismatchesOf, StatusCounts } from '../history/run-status.tsx';
import { datasetName } from '../project/names.ts';
import { pairMenu } from '../project/pair-actions.ts';
import type { PairStanding } from '../running/standing.ts';
import { useIsAtPair } from '../running/store.ts';
import {
  Badge,
  Checkbox,
  formatAgo,
  formatDuration,
  formatMoment,
  IconButton,
  Menu,
  type ShownStatus,
  Spinner,
  StatusBadge,
} from '../ui/index.ts';

export function countByStatus(items: readonly { status: ShownStatus }[]): Partial<Record<ShownStatus, number>> {
  return Object.fromEntries(
    [...Map.groupBy(items, ({ status }) => status)].map(([status, some]) => [status, some.length]),
  );
}

interface Props {
  standing: PairStanding;
  selected: boolean;
  onSelect(selected: boolean, extend: boolean): void;
}

export function PairLine({ standing: { pair, status, tests }, selected, onSelect }: Props): ReactNode {
  const running = useIsAtPair(pair.id);
  const enabled = tests.filter(({ test }) => test.enabled !== false);
  const results = enabled.flatMap(({ result, edited }) => (result && !edited ? [result] : []));
  const telling = results.find((result) => result.status === status);
  const rows = results.find(({ type }) => type === 'compare')?.rows;
  const ranAt = results
    .map(({ asOf }) => asOf)
    .sort()
    .at(-1);
  const hasRun = enabled.some(({ result }) => result);
  const sources = [datasetName(pair.master), datasetName(pair.compared)].filter(Boolean).join(' against ');
  const reason = telling?.reason ?? (enabled.some(({ edited }) => edited) ? 'Edited since its last run' : sources);
  const keyless =
    sources !== '' && enabled.some(({ test }) => test.type === 'compare') && !pair.columns?.some(({ key }) => key);
  return (
    <tr data-selected={selected}>
      <td>
        <Checkbox
          className="above-opener overview-select"
          aria-label={`Select ${pair.name}`}
          checked={selected}
          onChange={() => {}}
          onClick={({ shiftKey }) => onSelect(!selected, shiftKey)}
        />
      </td>
      <td>
        <span className="row">
          <button
            type="button"
            className="row-opener truncate"
            title={`${pair.name}\n${reason}`}
            onClick={() => navigate({ screen: hasRun ? 'results' : 'datasets', pairId: pair.id })}
          >
            {pair.name}
          </button>
          {keyless && <Badge>No key</Badge>}
        </span>
      </td>
      <td>
        {running ? (
          <span className="row tight small muted">
            <Spinner />
            Running
          </span>
        ) : (
          <StatusBadge status={status} />
        )}
      </td>
      <td>
        <span className="row">
          <span className="grow truncate muted">{reason}</span>
          {enabled.length > 1 && <StatusCounts counts={countByStatus(enabled)} />}
        </span>
      </td>
      <td className="num">{rows && grouped(rows.master)}</td>
      <td className="num">{rows && grouped(mismatchesOf(rows))}</td>
      <td className="num muted">
        {ranAt && formatDuration(results.reduce((sum, { milliseconds }) => sum + milliseconds, 0))}
      </td>
      <td className="num muted truncate">
        {ranAt && (
          <time dateTime={ranAt} title={formatMoment(ranAt)}>
            {formatAgo(ranAt)}
          </time>
        )}
      </td>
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
