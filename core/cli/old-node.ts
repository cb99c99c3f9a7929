// `compare` and `catalogue` work on Node 20. The store does not: its native module crashes there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { TieoutError } from '../base/errors.ts';

/** Where the set-up script puts a newer Node, from the bundle's place in a checkout. */
const CHECKOUT_NODE = '../../.toolchain/node/bin/node';

/** Adds what ES2024 has and Node 20 lacks. */
export function fillInLanguage(): void {
  Map.groupBy ??= <Key, Item>(items: Iterable<Item>, keyOf: (item: Item, index: number) => Key): Map<Key, Item[]> => {
    const groups = new Map<Key, Item[]>();
    for (const [index, item] of [...items].entries()) {
      const key = keyOf(item, index);
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
    return groups;
  };
  Object.groupBy ??= (items, keyOf) =>
    Object.assign(Object.create(null), Object.fromEntries(Map.groupBy(items, keyOf)));
  Promise.withResolvers ??= <T>(): PromiseWithResolvers<T> => {
    const parts = {} as PromiseWithResolvers<T>;
    parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  };
}

/** Runs this same command under the checkout's newer Node, and gives its exit status. */
export async function rerunOnNewerNode(signal: AbortSignal): Promise<number> {
  const node = fileURLToPath(new URL(CHECKOUT_NODE, import.meta.url));
  if (!existsSync(node) || node === process.execPath) {
    throw new TieoutError(
      'limit',
      `"tieout run" needs Node 22.12 or later to keep its history, and this is Node ${process.versions.node}. Install a newer one from https://nodejs.org, or use the desktop app's command line.`,
    );
  }
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit' });
  signal.addEventListener('abort', () => child.kill());
  const [status] = await once(child, 'exit');
  return status ?? 2;
}
