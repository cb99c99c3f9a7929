// The Statement tab: both balances taken to one figure, the controls, and the way on to the next period.
import { ArrowRightToLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { problemOf } from '../../core/base/errors.ts';
import { SIDES, type Side } from '../../core/base/sides.ts';
import { grouped } from '../../core/base/words.ts';
import { isZero, moneyWords } from '../../core/matching/statement/controls.ts';
import { plainAmountSchema } from '../../core/project/match-decision.ts';
import { sideName, sideSubject } from '../../core/project/side-names.ts';
import {
  agesIn,
  allControls,
  conclusionOf,
  type StatementLine,
  statementRemarks,
  statementSections,
  statementTitle,
} from '../../core/results/match/statement-lines.ts';
import { call } from '../api.ts';
import { runCommand } from '../app/commands.ts';
import { setOption } from '../project/set-option.ts';
import { Button, Field, Input, Notice, StatusIcon, toast } from '../ui/index.ts';
import { editMatch, useMatching } from './context.ts';

function BalanceInput({ side, end }: { side: Side; end: 'opening' | 'closing' }): ReactNode {
  const matching = useMatching();
  const { test, summary, names } = matching;
  const commit = async (typed: string): Promise<void> => {
    const text = typed.trim();
    try {
      // A plain decimal is kept at once, so that a run which starts next has it.
      const isPlain = !text || plainAmountSchema.safeParse(text).success;
      const amount = isPlain ? text : await call('match.balance', { text });
      editMatch(matching, (draft) => {
        const balances = { ...draft[end] };
        setOption(balances, side, amount || undefined);
        setOption(draft, end, Object.keys(balances).length > 0 ? balances : undefined);
      });
    } catch (error) {
      toast(problemOf(error).message, { status: 'warning' });
    }
  };
  return (
    <Field label={`${sideName(names, side)}, ${end}`}>
      <Input
        className="num"
        value={test[end]?.[side] ?? ''}
        placeholder={summary.statement[side].balances?.[end] ?? 'Unknown'}
        onCommit={commit}
      />
    </Field>
  );
}

export function StatementTab(): ReactNode {
  const { summary, result, names, editable, isCurrent } = useMatching();
  const { statement } = summary;
  const ages = agesIn(statement);
  const conclusion = conclusionOf(statement, names);
  const lineRow = ({ kind, label, count, amount, byAge }: StatementLine): ReactNode => (
    <tr key={label} data-kind={kind}>
      <td>{label}</td>
      <td className="num">{count !== undefined && grouped(count)}</td>
      <td className="num">{kind === 'part' && moneyWords(amount)}</td>
      <td className="num">{kind !== 'part' && moneyWords(amount)}</td>
      {ages.map(({ at }) => (
        <td key={at} className="num faint">
          {byAge?.[at] && !isZero(byAge[at]) && moneyWords(byAge[at])}
        </td>
      ))}
    </tr>
  );
  return (
    <div className="grow scroll pad match-statement">
      <section className="stack" aria-label="Statement" data-outdated={!isCurrent}>
        <h3>{statementTitle(statement)}</h3>
        {isCurrent ? (
          <Notice tone={conclusion.holds ? 'passed' : 'failed'}>{conclusion.text}.</Notice>
        ) : (
          <Notice>These figures are from before the last change.</Notice>
        )}
        <table>
          {statementSections(statement, names).map(({ side, title, lines }) => (
            <tbody key={side}>
              <tr>
                <th>{title}</th>
                {['Items', 'Of which', 'Amount', ...ages.map(({ label }) => label)].map((label) => (
                  <th key={label} className="num">
                    {label}
                  </th>
                ))}
              </tr>
              {lines.map(lineRow)}
            </tbody>
          ))}
          <tfoot>{lineRow({ kind: 'total', label: 'Unexplained', amount: statement.unexplained })}</tfoot>
        </table>
      </section>
      <section className="stack small" aria-label="Controls">
        {editable && (
          <>
            <Button icon={ArrowRightToLine} disabled={!isCurrent} onClick={() => runCommand('next-period')}>
              Carry into the next period…
            </Button>
            <div className="match-balances">
              {SIDES.flatMap((side) =>
                (['opening', 'closing'] as const).map((end) => <BalanceInput key={side + end} side={side} end={end} />),
              )}
            </div>
            <p className="muted">Balances take {sideSubject(names, 'master')}’s sign.</p>
          </>
        )}
        {allControls(statement, result.leftOut, names).map(({ holds, text }) => (
          <p key={text} className="row top">
            <StatusIcon status={holds ? 'passed' : 'failed'} />
            <span className="grow">{text}.</span>
          </p>
        ))}
        {statementRemarks(statement, names).map((text) => (
          <p key={text} className="muted">
            {text}.
          </p>
        ))}
      </section>
    </div>
  );
}
