import { Bookmark, ChartColumn, ChevronDown, ListChecks, Plus, Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SIDES } from '../../core/base/sides.ts';
import { counted } from '../../core/base/words.ts';
import { useCommands } from '../app/commands.ts';
import { ProfileView } from '../profile/profile-view.tsx';
import { setOption } from '../project/set-option.ts';
import { editPair, type OpenPair, usePair } from '../project/store.ts';
import { Button, Checkbox, formatMoment, Menu, Segmented } from '../ui/index.ts';
import { generateTests, removeBaseline, saveBaseline } from './profile-actions.tsx';
import { openTestDialog } from './test-dialog.tsx';
import { TestList } from './test-list.tsx';
import './tests.css';

const VIEWS = [
  { value: 'tests', label: 'Tests', icon: ListChecks },
  { value: 'profile', label: 'Profile', icon: ChartColumn },
] as const;

function BaselineMenu({ pair }: { pair: OpenPair }): ReactNode {
  const verb = pair.baseline ? 'Replace it with' : 'Save';
  const items = [
    ...SIDES.filter((side) => pair[side] !== undefined).map((side) => ({
      label: `${verb} the profile of the ${side === 'master' ? side : 'compared dataset'}`,
      onSelect: () => saveBaseline(pair, side),
    })),
    pair.baseline && { label: 'Remove the baseline…', danger: true, onSelect: () => removeBaseline(pair) },
  ];
  const trigger = (
    <Button icon={Bookmark}>
      Baseline <ChevronDown />
    </Button>
  );
  return <Menu align="end" items={items} trigger={trigger} />;
}

export function TestsScreen(): ReactNode {
  const pair = usePair();
  const { baseline } = pair;
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('tests');
  const canGenerate = pair.compared !== undefined || baseline !== undefined;
  const add = (): unknown => openTestDialog(pair.id).then(() => setView('tests'));
  const generate = (): unknown => generateTests(pair).then(() => setView('tests'));
  useCommands([
    { id: 'add-test', title: 'Add a test…', group: 'Tests', icon: Plus, shortcut: 'Mod+T', run: add },
    {
      id: 'generate-tests',
      title: 'Generate the Table Comparison set',
      group: 'Tests',
      icon: Sparkles,
      enabled: canGenerate,
      run: generate,
    },
    {
      id: 'save-baseline',
      title: 'Save the master’s profile as the baseline',
      group: 'Tests',
      icon: Bookmark,
      run: () => saveBaseline(pair, 'master'),
    },
    { id: 'show-profile', title: 'Show the profile', group: 'Tests', icon: ChartColumn, run: () => setView('profile') },
  ]);
  return (
    <div className="screen">
      <div className="toolbar">
        <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
        <span className="grow" />
        <Checkbox
          label="May be empty"
          title="Having no test, or a filter that leaves no row, is then no Warning by itself"
          checked={pair.allowEmpty ?? false}
          onChange={(on) => editPair(pair.id, (draft) => setOption(draft, 'allowEmpty', on || undefined))}
        />
        <BaselineMenu pair={pair} />
        <Button
          icon={Sparkles}
          disabled={!canGenerate}
          title={
            canGenerate
              ? 'Match tests for the counts, totals and values of every column'
              : 'Choose a compared dataset, or save a baseline'
          }
          onClick={generate}
        >
          Generate Table Comparison
        </Button>
        <Button variant="primary" icon={Plus} onClick={add}>
          Add test
        </Button>
      </div>
      {view === 'tests' ? <TestList key={pair.id} pair={pair} /> : <ProfileView key={pair.id} pair={pair} />}
      {baseline && (
        <div className="footer">
          <Bookmark />
          <span className="truncate">
            The Match tests and Average Shift compare with the baseline of {baseline.label} (
            {counted(baseline.rows, 'row')}), saved {formatMoment(baseline.savedAt)}.
          </span>
        </div>
      )}
    </div>
  );
}
