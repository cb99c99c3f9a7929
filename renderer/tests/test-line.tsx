import { Copy, Ellipsis, Pencil, Play, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { findKind } from '../../core/catalogue/registry.ts';
import { testTitle } from '../../core/catalogue/test-title.ts';
import { OUTDATED_WORDS } from '../../core/runs/current.ts';
import { navigate } from '../app/navigation.ts';
import { editPair } from '../project/store.ts';
import type { TestSummary } from '../running/current-status.ts';
import { startRun } from '../running/store.ts';
import { IconButton, Menu, StatusBadge, Switch } from '../ui/index.ts';
import { deleteTests, switchTests } from './test-actions.ts';
import { openTestDialog } from './test-dialog.tsx';

export function TestLine({
  pairId,
  summary,
  running,
}: {
  pairId: string;
  summary: TestSummary;
  running: boolean;
}): ReactNode {
  const { test, status, result, outdated } = summary;
  const kind = findKind(test.type);
  const title = testTitle(test);
  const column = typeof test.column === 'string' ? test.column : '';
  const edit = (): unknown => openTestDialog(pairId, test);
  const duplicate = (): void =>
    editPair(pairId, ({ tests }) =>
      tests.splice(tests.findIndex(({ id }) => id === test.id) + 1, 0, { ...test, id: undefined }),
    );
  const items = [
    { label: 'Edit…', icon: Pencil, onSelect: edit },
    { label: 'Duplicate', icon: Copy, onSelect: duplicate },
    { label: 'Delete…', icon: Trash2, danger: true, onSelect: () => deleteTests(pairId, [test]) },
  ];
  return (
    <tr data-off={test.enabled === false}>
      <td>
        <Switch
          className="above-opener"
          aria-label={`Include ${title} in runs`}
          checked={test.enabled !== false}
          onChange={(on) => switchTests(pairId, [test], on)}
        />
      </td>
      <th scope="row" className="truncate">
        <button type="button" className="row-opener truncate" aria-label={`Edit ${title}`} title={title} onClick={edit}>
          {test.name ?? kind?.name ?? test.type}
        </button>
      </th>
      <td className="truncate" title={column}>
        {column}
      </td>
      <td>
        <StatusBadge status={running ? 'running' : status} />
      </td>
      <td className="truncate">
        {result && !outdated ? (
          <button
            type="button"
            className="above-opener truncate tests-reason"
            title={result.reason}
            onClick={() => navigate({ screen: 'results', pairId, testId: test.id })}
          >
            {result.reason}
          </button>
        ) : (
          <span className="faint">{outdated ? OUTDATED_WORDS[outdated] : kind && `Rule: ${kind.summary}`}</span>
        )}
      </td>
      <td>
        <div className="row tight above-opener">
          <IconButton
            icon={Play}
            size="small"
            label={`Run ${title}`}
            onClick={() => startRun({ pairs: [pairId], tests: [test.id] })}
          />
          <Menu
            align="end"
            items={items}
            trigger={<IconButton icon={Ellipsis} size="small" label={`More for ${title}`} />}
          />
        </div>
      </td>
    </tr>
  );
}
