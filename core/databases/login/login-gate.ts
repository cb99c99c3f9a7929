// Sends a wrong password once in a run, however many datasets use it: a few refusals in a row lock an account.
import { LoginRefused } from '../../connectors/connector.ts';
import { DATABASES } from '../../connectors/registry.ts';
import { accountOf, type Connection } from '../../project/connection.ts';
import type { DatasetScope } from '../../sources/context.ts';

/** The logins that were refused when this process last tried them, by the key of their gate. */
const standingRefusals = new Map<string, LoginRefused>();

const NOT_SENT_AGAIN = 'A schedule does not send a refused password again until a run by hand has logged in';

export class LoginGate {
  readonly #key: string;
  #accepted = false;
  #refusal?: LoginRefused;
  /** The attempt that is under way while the password is unproven. It never rejects. */
  #trial?: Promise<unknown>;

  constructor(key: string, refusal?: LoginRefused) {
    this.#key = key;
    this.#refusal = refusal;
  }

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
      standingRefusals.delete(this.#key);
      return result;
    } catch (error) {
      if (error instanceof LoginRefused) {
        this.#refusal = error;
        standingRefusals.set(this.#key, error);
      }
      throw error;
    }
  }
}

/** A run, like a call from the window, has one scope. */
const gates = new WeakMap<DatasetScope, Map<string, LoginGate>>();

function keyOf(connection: Connection, password?: string): string {
  const { type, tls = 'verify', database, sid } = connection;
  const realm = DATABASES[type].accountsPerDatabase ? [database, sid] : [];
  return JSON.stringify([type, accountOf(connection), realm, tls, password]);
}

/**
 * The gate of an account, which connections under several names may share. Without `password`, the stored one is meant.
 * A run that a person starts tries again, since the account may have been unlocked. A schedule does not.
 */
export function gateFor(scope: DatasetScope, connection: Connection, password?: string): LoginGate {
  const key = keyOf(connection, password);
  const known = gates.getOrInsertComputed(scope, () => new Map());
  return known.getOrInsertComputed(key, () => {
    const refusal = scope.isScheduled ? standingRefusals.get(key) : undefined;
    return new LoginGate(key, refusal && new LoginRefused(`${refusal.message.replace(/\.$/, '')}. ${NOT_SENT_AGAIN}`));
  });
}

/** A gate for one try by a person, such as Test connection. */
export function newGate(connection: Connection, password?: string): LoginGate {
  return new LoginGate(keyOf(connection, password));
}

/** Lets schedules try a connection's stored password, which has changed. */
export function forgetRefusal(connection: Connection): void {
  standingRefusals.delete(keyOf(connection));
}
