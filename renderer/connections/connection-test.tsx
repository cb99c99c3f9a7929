// Test connection, and what it found.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Problem, problemOf } from '../../core/base/errors.ts';
import { listed } from '../../core/base/words.ts';
import { call, type InputOf, type OutputOf } from '../api.ts';
import { Notice } from '../ui/index.ts';

interface TestState {
  busy?: boolean;
  report?: OutputOf<'connections.test'>;
  problem?: Problem;
}

/** Tests a connection on demand. The answer is dropped when the connection changes. */
export function useConnectionTest(input: InputOf<'connections.test'>): TestState & { start(): Promise<void> } {
  const key = JSON.stringify(input);
  const [state, setState] = useState<TestState & { key?: string }>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  async function start(): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ key, busy: true });
    const answer = await call('connections.test', input, { signal }).then(
      (report) => ({ report }),
      (error) => ({ problem: problemOf(error) }),
    );
    if (!signal.aborted) setState({ key, ...answer });
  }
  return { ...(state.key === key ? state : {}), start };
}

export function ConnectionTestResult({ report, problem }: TestState): ReactNode {
  if (problem) return <Notice tone="error">{problem.message}</Notice>;
  if (!report) return null;
  return (
    <div className="stack" role="status">
      <Notice tone="passed">
        <strong>Connected.</strong> These arrived exactly: {listed(report.checked, 10)}.
      </Notice>
      {report.caveat && <Notice tone="warning">{report.caveat}</Notice>}
    </div>
  );
}
