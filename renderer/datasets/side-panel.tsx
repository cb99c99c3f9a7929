// One side of the Datasets step: its source, its settings and its preview.

import { Camera, Ellipsis, RotateCw, X } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import { otherSide, type Side } from '../../core/base/sides.ts';
import { type Dataset, datasetOf, isShaped } from '../../core/project/dataset.ts';
import type { Pair, Project } from '../../core/project/project.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { withPairs } from '../project/cut-down.ts';
import { datasetName } from '../project/names.ts';
import { setOption } from '../project/set-option.ts';
import { editPair, type OpenPair, useProject } from '../project/store.ts';
import { Badge, IconButton, Loading, Menu, type MenuEntry, Notice, Segmented, SIDE_NAMES } from '../ui/index.ts';
import { merged, withFile } from './edit.ts';
import { PreviewFooter, PreviewGrid } from './preview-grid.tsx';
import { putDataset } from './put-dataset.ts';
import { SettingsTabs, type Tab } from './settings-tabs.tsx';
import { SideNameInput } from './side-name-input.tsx';
import { useSnapshot } from './snapshot.tsx';
import { NothingChosen, ORIGINS, originOf, SourceForm } from './source-form.tsx';
import { useOrigin } from './use-origin.ts';

/** What shaping needs of a pair: its column settings and, for a grouping, the other side. */
function forShaping(pair: OpenPair, side: Side, dataset: Dataset, project: Project): Pair {
  const { id, name, columns, trim, ignoreCase, emptyIsNull } = pair;
  const other = dataset.group || dataset.pivot ? datasetOf(project, pair[otherSide(side)]) : {};
  return { id, name, columns, trim, ignoreCase, emptyIsNull, tests: [], master: {}, [otherSide(side)]: other };
}

interface Props {
  pair: OpenPair;
  side: Side;
  tab: Tab;
  onTab(tab: Tab): void;
}

export function SidePanel({ pair, side, tab, onTab }: Props): ReactNode {
  const project = useProject();
  const ref = pair[side];
  const { dataset, put, switchTo } = useOrigin(datasetOf(project, ref), (next) => putDataset(pair.id, side, next));
  const origin = originOf(dataset);
  const chosen = datasetName(dataset) !== undefined;
  const [dragging, setDragging] = useState(false);
  const [chosenStep, chooseStep] = useState<number>();
  // The other tabs show the rows after the last step.
  const step = tab === 'steps' || dataset.connection !== undefined ? chosenStep : undefined;
  const of = { pairId: pair.id, side };
  const asked = {
    project: withPairs(dataset.lookups ? project : { ...project, datasets: undefined }, [
      forShaping(pair, side, dataset, project),
    ]),
    dataset,
    of,
  };
  const {
    data,
    problem: failure,
    loading,
    reload,
  } = useCall(
    'datasets.preview',
    chosen ? (isShaped(dataset) ? { ...asked, step } : { project: { ...asked.project, pairs: [] }, dataset }) : null,
    { keep: true, delay: 80 },
  );
  const preview = chosen ? data : undefined;
  const problem = loading ? undefined : (failure ?? preview?.problem);
  const snapshot = useSnapshot(dataset, of);

  const form = { dataset, preview, asked, set: (changes: Dataset) => put(merged(dataset, changes)) };
  const drag = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setDragging(over);
  };
  const drop = (event: DragEvent): void => {
    drag(false)(event);
    const [path] = [...event.dataTransfer.files].map((file) => window.tieout.pathOf(file));
    if (path) put(withFile(dataset, path));
  };
  const otherDataset = datasetName(pair[otherSide(side)]) ? datasetOf(project, pair[otherSide(side)]) : undefined;
  const named = Object.keys(project.datasets ?? {});
  const actions: MenuEntry[] = [
    { label: 'Read again', icon: RotateCw, disabled: !chosen, onSelect: reload },
    { label: 'Save as a Parquet snapshot…', icon: Camera, disabled: !chosen, onSelect: snapshot.save },
    named.length > 0 && 'separator',
    ...named.map((name) => ({
      label: `Use ${name}`,
      checked: ref === name,
      onSelect: () => editPair(pair.id, (draft) => (draft[side] = ref === name ? dataset : name)),
    })),
    'separator',
    {
      label: 'Clear this side',
      icon: X,
      onSelect: () => editPair(pair.id, (draft) => setOption(draft, side, side === 'master' ? {} : undefined)),
    },
  ];

  return (
    <section
      className="dataset"
      aria-label={SIDE_NAMES[side]}
      data-dragging={dragging}
      onDragOver={drag(true)}
      onDragLeave={drag(false)}
      onDrop={drop}
    >
      <div className="stack dataset-source">
        <div className="row">
          <h2>
            <Badge tone={side}>{SIDE_NAMES[side]}</Badge>
          </h2>
          <SideNameInput pair={pair} side={side} />
          <span className="grow truncate small muted" title="A named dataset: changes apply to every pair that uses it">
            {typeof ref === 'string' && `Shared as ${ref}`}
          </span>
          <Segmented label="Source" value={origin} options={ORIGINS} onChange={switchTo} />
          <Menu
            align="end"
            trigger={<IconButton icon={Ellipsis} label={`More for the ${side} side`} />}
            items={actions}
          />
        </div>
        <SourceForm dataset={dataset} onChange={put} />
      </div>
      {chosen ? (
        <>
          <SettingsTabs
            {...form}
            picked={tab}
            pick={onTab}
            chosen={step}
            choose={chooseStep}
            other={otherDataset}
            faulty={problem?.remedy?.setting}
          />
          <div className="dataset-preview" aria-busy={loading}>
            {problem && <ProblemView problem={problem} side={side} pairId={pair.id} onRetry={reload} />}
            {preview?.settings.caveat && <Notice tone="warning">{preview.settings.caveat}</Notice>}
            {preview ? <PreviewGrid preview={preview} /> : loading && <Loading label="Reading…" />}
            {snapshot.progress ?? (preview && <PreviewFooter preview={preview} loading={loading} />)}
          </div>
        </>
      ) : (
        <NothingChosen dataset={dataset} side={side} onChange={put} />
      )}
    </section>
  );
}
