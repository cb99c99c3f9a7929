import { type ReactNode, useEffect } from 'react';
import type { Side } from '../../core/base/sides.ts';
import { counted, listed } from '../../core/base/words.ts';
import type { InputOf, OutputOf } from '../api.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { withPairs } from '../project/cut-down.ts';
import { currentProject, editPair, type OpenPair } from '../project/store.ts';
import { Button, confirm, Dialog, formatMoment, ProgressBar, showDialog, toast } from '../ui/index.ts';

type CellFormat = 'catalogue.generate' | 'catalogue.baseline';

interface WaitProps<Name extends CellFormat> {
  title: string;
  name: Name;
  input: InputOf<Name>;
  close(answer?: OutputOf<Name>): void;
}

function Waiting<Name extends CellFormat>({ title, name, input, close }: WaitProps<Name>): ReactNode {
  const { data, problem, reload } = useCall(name, input);
  useEffect(() => {
    if (data) close(data);
  }, [data, close]);
  return (
    <Dialog title={title} onClose={() => close()} footer={<Button onClick={() => close()}>Cancel</Button>}>
      {problem ? <ProblemView problem={problem} onRetry={reload} /> : <ProgressBar label={title} />}
    </Dialog>
  );
}

/** Waits for work that reads whole datasets. Gives undefined if it is cancelled. */
function readAll<Name extends CellFormat>(
  title: string,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  return showDialog((close) => <Waiting title={title} name={name} input={input} close={close} />);
}

/** Adds the tests of the Table Comparison set that the pair does not have yet. */
export async function generateTests(pair: OpenPair): Promise<void> {
  const project = withPairs(currentProject(), [pair]);
  const generated = await readAll('Profiling the columns', 'catalogue.generate', { project, pairId: pair.id });
  if (!generated) return;
  const added = generated.tests.filter(
    ({ type, column }) => !pair.tests.some((test) => test.type === type && test.column === column),
  );
  editPair(pair.id, ({ tests }) => tests.push(...added));
  const done =
    added.length > 0 ? `Added ${counted(added.length, 'test')}.` : 'The pair already has every test of the set.';
  if (generated.baselineLacksHashes) {
    const lack =
      'The baseline has no hash of these rows, so a change may go unseen. Save it again, then generate again.';
    return void toast(`${done} ${lack}`, { status: 'warning' });
  }
  if (generated.unlike.length === 0) return void toast(done);
  const unlike = `Missing or of another type on the compared side: ${listed(generated.unlike, 4)}.`;
  toast(`${done} ${unlike} Once that is mended, generate again to test the values.`, { status: 'warning' });
}

export async function saveBaseline(pair: OpenPair, side: Side): Promise<void> {
  if (pair.baseline) {
    const message = `The baseline of ${formatMoment(pair.baseline.savedAt)} is dropped, and any drift since then is accepted.`;
    if (!(await confirm({ title: 'Replace the baseline?', message, action: 'Replace' }))) return;
  }
  const project = withPairs(currentProject(), [pair]);
  const baseline = await readAll('Saving the baseline', 'catalogue.baseline', { project, pairId: pair.id, side });
  if (!baseline) return;
  editPair(pair.id, (draft) => Object.assign(draft, { baseline }));
  toast(`The Match tests now compare with this profile of ${baseline.label}.`);
}

export async function removeBaseline(pair: OpenPair): Promise<void> {
  const message = 'The Match tests will compare with the master again.';
  if (await confirm({ title: 'Remove the baseline?', message, action: 'Remove' }))
    editPair(pair.id, (draft) => delete draft.baseline);
}
