// The hook through which components read from the core.
import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import type { EndpointName } from '../../core/api/index.ts';
import { type Problem, problemOf } from '../../core/base/errors.ts';
import { call, type InputOf, type OutputOf } from '../api.ts';

export interface Called<T> {
  data?: T;
  problem?: Problem;
  loading: boolean;
  reload(): void;
}

interface Options {
  /** Go on giving the last answer while the next one loads. */
  keep?: boolean;
  /** Milliseconds for which a changed input must rest before it is sent. */
  delay?: number;
}

/**
 * Calls an endpoint whenever the content of `input` changes, and cancels the call that it replaces.
 * A null input asks nothing.
 */
export function useCall<Name extends EndpointName>(
  name: Name,
  input: InputOf<Name> | null,
  { keep, delay = 0 }: Options = {},
): Called<OutputOf<Name>> {
  const key = input === null ? undefined : name + JSON.stringify(input);
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ key?: string; round?: number; data?: OutputOf<Name>; problem?: Problem }>({});
  const ask = useEffectEvent((signal: AbortSignal) => call(name, input as InputOf<Name>, { signal }));
  const wait = useEffectEvent(() => (answer.key === undefined ? 0 : delay));

  useEffect(() => {
    if (key === undefined) return;
    const controller = new AbortController();
    const timer = setTimeout(async () => {
      const reply = await ask(controller.signal).then(
        (data) => ({ data }),
        (error) => ({ problem: problemOf(error) }),
      );
      if (!controller.signal.aborted) setAnswer({ key, round, ...reply });
    }, wait());
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, round]);

  const reload = useCallback(() => setRound((last) => last + 1), []);
  if (key === undefined) return { loading: false, reload };
  const loading = answer.key !== key || answer.round !== round;
  return {
    data: keep || answer.key === key ? answer.data : undefined,
    problem: loading ? undefined : answer.problem,
    loading,
    reload,
  };
}
