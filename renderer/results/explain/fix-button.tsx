import { produce } from 'immer';
import { Check, Wand2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { listed } from '../../../core/base/words.ts';
import type { Project } from '../../../core/project/project.ts';
import { applyFix, type Fix } from '../../../core/results/explain/causes/fixes.ts';
import { navigate } from '../../app/navigation.ts';
import { replaceProject, useProjectState } from '../../project/store.ts';
import { NEXT_RUN, runPair } from '../../running/store.ts';
import { Button, toast } from '../../ui/index.ts';
import { same, useExploration } from '../exploration.ts';

/** Adds a rule for some columns to the open project in one click, which can be undone. */
export function FixButton({ columns, fix }: { columns: string[]; fix?: Fix }): ReactNode {
  const { result, editable } = useExploration();
  const project = useProjectState((state) => state.project);
  if (!fix || !project || !editable || result.type !== 'compare') return null;
  const fixed = produce(project as Project, (draft) => {
    const pair = draft.pairs.find(({ id }) => id === result.pairId);
    if (pair) for (const column of columns) applyFix(draft, pair, result.testId, column, fix);
  });
  const rules = ({ pairs, datasets }: Project): unknown => [
    datasets,
    { ...pairs.find(({ id }) => id === result.pairId), accepted: undefined },
  ];
  const added = same(rules(fixed), rules(project));
  const add = (): void => {
    replaceProject(fixed);
    toast(`${listed(columns, 3)}: ${fix.label}. It applies from the next run.`, {
      topic: NEXT_RUN,
      action: { label: 'Run again', run: () => runPair(result.pairId) },
    });
  };
  return (
    <Button
      size="small"
      className="results-fix"
      icon={added ? Check : Wand2}
      disabled={added}
      title={added ? 'Added for the next run' : fix.label}
      onClick={add}
    >
      <span className="truncate">{fix.label}</span>
    </Button>
  );
}

/** Leads to the pair's mapping, for what no rule can fix unasked. */
export function MappingButton({ label }: { label: string }): ReactNode {
  const { result, editable } = useExploration();
  if (!editable) return null;
  return (
    <Button size="small" className="results-fix" onClick={() => navigate({ screen: 'mapping', pairId: result.pairId })}>
      {label}
    </Button>
  );
}
