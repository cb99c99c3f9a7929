// Closes a period: makes a pair for the next one, with the same rules and with the open items carried in.
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { must } from '../../core/base/errors.ts';
import { type Both, both, SIDES, type Side } from '../../core/base/sides.ts';
import { counted } from '../../core/base/words.ts';
import type { MatchTest } from '../../core/catalogue/entries/match.ts';
import { type Dataset, datasetOf } from '../../core/project/dataset.ts';
import { readToItsEnd } from '../../core/project/next-file.ts';
import { sideName } from '../../core/project/side-names.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { navigate } from '../app/navigation.ts';
import { merged, withFile } from '../datasets/edit.ts';
import { pairNameFor, unusedPairName } from '../project/names.ts';
import { newPair } from '../project/new-pair.ts';
import { setProjectName } from '../project/project-actions.ts';
import { setOption } from '../project/set-option.ts';
import { currentProject, editProject } from '../project/store.ts';
import { runPair } from '../running/store.ts';
import { Button, Dialog, Field, fileName, Input, Notice, showDialog } from '../ui/index.ts';
import { type Matching, testNow } from './context.ts';
import { decisionsToCarry } from './decisions.ts';

interface Answer {
  period: string;
  /** A new name for a project that is named after this period's files. */
  projectName?: string;
  files: Partial<Both<string>>;
}

interface Props {
  matching: Matching;
  /** The sides that are files. */
  fileSides: Side[];
  close(answer?: Answer): void;
}

function NextPeriodDialog({ matching: { summary, result, names }, fileSides, close }: Props): ReactNode {
  const [period, setPeriod] = useState(summary.statement.asOf ?? result.pair);
  const [projectName, setName] = useState(currentProject().name === result.pair ? 'Reconciliation' : undefined);
  const [files, setFiles] = useState<Answer['files']>({});
  const choose = async (side: Side): Promise<void> => {
    const [file] = await window.tieout.chooseFiles({ title: `Next period of ${sideName(names, side, 'sentence')}` });
    if (file) setFiles((last) => ({ ...last, [side]: file }));
  };
  const suggested = summary.master.suggested + summary.compared.suggested;
  const open = summary.master.open + summary.compared.open + suggested;
  return (
    <Dialog
      title="Carry into the next period"
      description={`A new pair gets these rules, and ${counted(open, 'open row')} with dates and notes.`}
      onClose={() => close()}
      onSubmit={() => close({ period: period.trim(), projectName: projectName?.trim(), files })}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!period.trim() || fileSides.some((side) => !files[side])}>
            Carry forward
          </Button>
        </>
      }
    >
      <Field label="Name of the period that ends">
        <Input value={period} onChange={setPeriod} />
      </Field>
      {fileSides.map((side) => (
        <Field key={side} label={`${sideName(names, side)}, next period`} group>
          <Button icon={FolderOpen} onClick={() => choose(side)}>
            <span className="truncate">{files[side] ? fileName(files[side]) : 'Choose a file…'}</span>
          </Button>
        </Field>
      ))}
      {projectName !== undefined && (
        <Field label="Name of the project" hint="It will hold every period.">
          <Input value={projectName} onChange={setName} />
        </Field>
      )}
      {suggested > 0 && <Notice tone="warning">Suggestions that are not confirmed go on as open rows.</Notice>}
    </Dialog>
  );
}

function withNextFile(dataset: Dataset, file: string): Dataset {
  const next = merged(withFile(dataset, file), { leaveOut: dataset.leaveOut });
  // The next period's file may have been saved over this one's.
  readToItsEnd(next);
  return next;
}

export async function startNextPeriod(matching: Matching): Promise<void> {
  const project = currentProject();
  const pair = must(project.pairs.find(({ id }) => id === matching.result.pairId));
  const datasets = both((side): Dataset => datasetOf(project, pair[side]) ?? {});
  const fileSides = SIDES.filter((side) => datasets[side].file !== undefined);
  const answer = await showDialog<Answer>((close) => (
    <NextPeriodDialog matching={matching} fileSides={fileSides} close={close} />
  ));
  if (!answer) return;
  const carried = await call('match.carry', { ...matching.address, period: answer.period });
  const { decisions = [], opening, closing, ...rules } = must(testNow(matching));
  const test: MatchTest = {
    ...rules,
    id: crypto.randomUUID(),
    carried,
    oppositeSign: matching.summary.settings.oppositeSign,
  };
  const stillApart = decisionsToCarry(decisions, carried.rows);
  setOption(test, 'decisions', stillApart.length > 0 ? stillApart : undefined);
  const { accepted, notes, ...settings } = pair;
  const sides = both((side) =>
    answer.files[side] ? withNextFile(datasets[side], answer.files[side]) : datasets[side],
  );
  const name = unusedPairName(pairNameFor(sides), project.pairs);
  const next = newPair({ ...settings, ...sides, name, tests: [test] });
  editProject(({ pairs }) => pairs.splice(pairs.findIndex(({ id }) => id === pair.id) + 1, 0, next));
  const { projectName } = answer;
  if (projectName) await attempt(() => setProjectName(project.id, projectName));
  // A query or pasted cells must first be changed to those of the new period.
  if (fileSides.length < SIDES.length) navigate({ screen: 'datasets', pairId: next.id });
  else void attempt(() => runPair(next.id));
}
