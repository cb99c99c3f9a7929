// Sends a wrong password once in a run, however many datasets use it: a few refusals in a row lock an account.
import { remember } from '../../base/remember.ts';
import { LoginRefused } from '../../connectors/connector.ts';
import { DATABASES } from '../../connectors/registry.ts';
import { accountOf, type Connection } from '../../project/connection.ts';
import type { DatasetScope } from '../../sources/context.ts';

export class LoginGate {
  #accepted = false;
  #refusal?: LoginRefused;
  /** The attempt that is under way while the password is unproven. It never rejects. */
  #trial?: Promise<unknown>;

  /** Runs work that logs in: one at a time until one has succeeded, and none after a refusal. */
  async admit<T>(work: () => Promise<T>): Promise<T> {
    while (this.#trial) await this.#trial;
    if (this.#refusal) throw this.#refusal;
    // The whole of the work is the trial, since Trino checks a login only with the first statement.
    const outcome = this.#noting(work());
    if (!this.#accepted) {
      const endTrial = (): void => {
        this.#trial = undefined;
      };
      this.#trial = outcome.then(endTrial, endTrial);
    }
    return outcome;
  }

  async #noting<T>(work: Promise<T>): Promise<T> {
    try {
      const result = await work;
      this.#accepted = true;
      return result;
    } catch (error) {
      if (error instanceof LoginRefused) this.#refusal = error;
      throw error;
    }
  }
}

/** A run, like a call from the window, has one scope. The next one tries again, since the account may have been unlocked. */
const gates = new WeakMap<DatasetScope, Map<string, LoginGate>>();

/** The gate of an account, which connections under several names may share. Without `password`, the stored one is meant. */
export function gateFor(scope: DatasetScope, connection: Connection, password?: string): LoginGate {
  const { type, tls = 'verify', database, sid } = connection;
  const realm = DATABASES[type].accountsPerDatabase ? [database, sid] : [];
  const key = JSON.stringify([type, accountOf(connection), realm, tls, password]);
  const known = remember(gates, scope, () => new Map());
  return remember(known, key, () => new LoginGate());
}
