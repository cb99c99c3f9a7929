// The window's one way to call the core, typed by the core's contract.
import type { EndpointName, InputOf, OutputOf } from '../core/api/index.ts';
import { TieoutError } from '../core/base/errors.ts';
import type { Progress } from '../core/base/session.ts';
import type { Bridge } from '../electron/bridge.ts';

declare global {
  interface Window {
    tieout: Bridge;
  }
}

export type { InputOf, OutputOf };

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Asks the core. Rejects with a {@link TieoutError}, whose code is `cancelled` if the signal stopped the work. */
export async function call<Name extends EndpointName>(
  name: Name,
  input: InputOf<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<OutputOf<Name>> {
  if (signal?.aborted) throw new TieoutError('cancelled', 'Cancelled');
  const id = crypto.randomUUID();
  const cancel = (): void => window.tieout.cancel(id);
  const stop = onProgress && window.tieout.on('call.progress', (step) => step.call === id && onProgress(step));
  signal?.addEventListener('abort', cancel);
  try {
    const reply = await window.tieout.request(id, name, input);
    if ('problem' in reply) throw new TieoutError(reply.problem.code, reply.problem.message, reply.problem.remedy);
    return reply.value as OutputOf<Name>;
  } finally {
    stop?.();
    signal?.removeEventListener('abort', cancel);
  }
}

/** The content policy admits only the `<style>` elements that carry this. */
export const styleNonce = document.querySelector<HTMLMetaElement>('meta[property="csp-nonce"]')?.nonce ?? '';

// Radix's scroll lock looks for the nonce under this name.
Object.assign(globalThis, { __webpack_nonce__: styleNonce });
