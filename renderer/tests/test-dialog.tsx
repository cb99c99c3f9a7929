import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { must } from '../../core/base/errors.ts';
import { isMonitor } from '../../core/catalogue/monitors/kinds.ts';
import { findKind } from '../../core/catalogue/registry.ts';
import type { TestKind } from '../../core/catalogue/test-kind.ts';
import type { Test } from '../../core/project/project.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { navigate } from '../app/navigation.ts';
import { currentProject, editPair, type OpenPair, useProjectState } from '../project/store.ts';
import { CompareSettings } from '../thresholds/compare-settings.tsx';
import { Button, Dialog, Notice, showDialog, toast } from '../ui/index.ts';
import { KindPicker, type Picking } from './kind-picker.tsx';
import { blankTest, faultsOf, TestForm } from './test-form.tsx';
import { type OfferedColumn, usePairColumns } from './use-columns.ts';

const WIDTH = 720;

interface FormProps {
  pair: OpenPair;
  kind: TestKind;
  given: Test;
  columns: OfferedColumn[];
  onBack?(): void;
  close(): void;
}

function needsKey({ type }: TestKind, test: Test): boolean {
  return (
    ['value', 'outer-value', 'data-integrity'].includes(type) ||
    (/^two-table-(time|value|rule)/.test(type) && !test.joinOn)
  );
}

function FormDialog({ pair, kind, given, columns, onBack, close }: FormProps): ReactNode {
  const [test, setTest] = useState(given);
  const [submitted, setSubmitted] = useState(false);
  const variables = useProjectState(({ project }) => project?.variables) ?? {};
  const columnType = columns.find(({ name }) => name === test.column)?.type;
  const [syntax, setSyntax] = useState<{ test: Test; faults: Record<string, string> }>();
  // What the core found stays on show until that option is edited.
  const standing = Object.entries(syntax?.faults ?? {}).filter(([name]) => syntax?.test[name] === test[name]);
  const ownFaults = faultsOf(kind, test, { variables, columnType });
  const faults = new Map([...standing, ...ownFaults]);
  const checking = useRef<AbortController>(undefined);
  useEffect(() => () => checking.current?.abort(), []);
  const lacksKey = needsKey(kind, test) && !pair.columns?.some(({ key }) => key);
  const change = (changes: Partial<Test>): void =>
    setTest(
      (last) =>
        Object.fromEntries(Object.entries({ ...last, ...changes }).filter(([, value]) => value !== undefined)) as Test,
    );
  const save = async (): Promise<void> => {
    setSubmitted(true);
    // Pressing Enter twice adds one test, and closing the form adds none.
    checking.current?.abort();
    checking.current = new AbortController();
    const { signal } = checking.current;
    const found = await attempt(() => call('catalogue.syntax', { test, variables }, { signal }));
    if (!found || signal.aborted) return;
    setSyntax({ test, faults: found });
    if (ownFaults.size > 0 || Object.keys(found).length > 0 || lacksKey) return;
    editPair(pair.id, ({ tests }) => {
      const at = test.id === undefined ? -1 : tests.findIndex(({ id }) => id === test.id);
      tests[at < 0 ? tests.length : at] = test;
    });
    close();
  };
  const openMapping = (): void => {
    close();
    navigate({ screen: 'mapping', pairId: pair.id });
  };
  const footer = (
    <>
      {onBack && (
        <Button variant="ghost" icon={ArrowLeft} onClick={onBack}>
          All tests
        </Button>
      )}
      <span className="grow" />
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" type="submit" disabled={lacksKey}>
        {onBack ? 'Add test' : 'Save test'}
      </Button>
    </>
  );
  return (
    <Dialog title={kind.name} description={kind.summary} width={WIDTH} onClose={close} onSubmit={save} footer={footer}>
      {lacksKey && (
        <Notice
          tone="warning"
          action={
            <Button size="small" onClick={openMapping}>
              Choose a key
            </Button>
          }
        >
          This test pairs rows by key, and the pair has none yet.
        </Notice>
      )}
      <TestForm
        pair={pair}
        kind={kind}
        test={test}
        columns={columns}
        faults={submitted ? faults : undefined}
        onChange={change}
      />
    </Dialog>
  );
}

/** Monitors have forms of their own, except Schema, which has nothing to set. */
async function openMonitor(pair: OpenPair, test: Test): Promise<void> {
  if (!isMonitor(test)) return;
  if (test.type !== 'schema')
    await (await import('../monitors/monitor-dialog.tsx')).editMonitor({ pair, isList: false, monitors: [] }, test);
  else if (pair.tests.some(({ id }) => id === test.id)) toast('A Schema monitor has no settings.');
  else editPair(pair.id, ({ tests }) => tests.push(test));
}

function TestDialog({ pair, testId, close }: { pair: OpenPair; testId?: string; close(): void }): ReactNode {
  const columns = usePairColumns(pair);
  const [picking, setPicking] = useState<Picking>({ search: '' });
  const [picked, setPicked] = useState<TestKind>();
  const [editing, setEditing] = useState(testId);
  const test = pair.tests.find(({ id }) => id === editing);
  const kind = test ? findKind(test.type) : picked;

  if (kind?.shape) {
    const onBack = test ? undefined : (): void => setPicked(undefined);
    return (
      <FormDialog
        pair={pair}
        kind={kind}
        columns={columns}
        onBack={onBack}
        close={close}
        given={test ?? blankTest(kind, picking.column)}
      />
    );
  }
  if (test && kind) {
    const done = (
      <Button variant="primary" onClick={close}>
        Done
      </Button>
    );
    return (
      <Dialog title={kind.name} description={kind.summary} width={560} onClose={close} footer={done}>
        <CompareSettings pair={pair} test={test} />
      </Dialog>
    );
  }
  const pick = (chosen: TestKind): void => {
    if (chosen.shape) setPicked(chosen);
    else if (chosen.type === 'compare') {
      const id = crypto.randomUUID();
      editPair(pair.id, ({ tests }) => tests.push({ id, type: chosen.type }));
      setEditing(id);
    } else {
      void openMonitor(pair, { id: crypto.randomUUID(), type: chosen.type });
      close();
    }
  };
  return (
    <Dialog title="Add a test" width={WIDTH + 100} onClose={close}>
      <KindPicker pair={pair} columns={columns} picking={picking} onChange={setPicking} onPick={pick} />
    </Dialog>
  );
}

function OfLivePair({ pairId, ...rest }: { pairId: string; testId?: string; close(): void }): ReactNode {
  const pair = useProjectState(({ project }) => project?.pairs.find(({ id }) => id === pairId));
  return pair && <TestDialog pair={pair} {...rest} />;
}

/** Opens a test's form or, without a test, the catalogue. */
export async function openTestDialog(pairId: string, test?: Test): Promise<void> {
  const pair = must(currentProject().pairs.find(({ id }) => id === pairId));
  if (test && !findKind(test.type))
    toast(`There is no test of type "${test.type}", so it can only be deleted.`, { status: 'error' });
  else if (test && isMonitor(test)) await openMonitor(pair, test);
  else await showDialog((close) => <OfLivePair pairId={pairId} testId={test?.id} close={() => close()} />);
}
