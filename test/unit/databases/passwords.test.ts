import { beforeEach, expect, test, vi } from 'vitest';
import { findPassword, forgetPassword, keepPassword } from '../../../core/databases/login/passwords.ts';

// A stand-in, so that the test never touches the keychain of whoever runs it.
const keychain = vi.hoisted(() => ({ entries: new Map(), locked: false }));
vi.mock('@napi-rs/keyring', () => ({
  AsyncEntry: function AsyncEntry(_, account) {
    if (keychain.locked) throw new Error('No storage access');
    return {
      getPassword: async () => keychain.entries.get(account) ?? null,
      setPassword: async (password) => void keychain.entries.set(account, password),
      deletePassword: async () => keychain.entries.delete(account),
    };
  },
}));

const connection = { type: 'postgres', host: 'db', user: 'ann' };

beforeEach(async () => {
  vi.stubEnv('TIEOUT_KEYCHAIN', undefined);
  keychain.locked = false;
  await forgetPassword(connection);
});

test('a password goes to the keychain under its host, port, user and TLS', async () => {
  expect(await keepPassword(connection, 'pw', 'keychain')).toBe('keychain');
  expect([...keychain.entries]).toEqual([['postgres://ann@db:5432?tls=verify', 'pw']]);
  expect(await findPassword({ ...connection, port: 5432, database: 'other' })).toEqual({
    password: 'pw',
    place: 'keychain',
  });
  expect(await findPassword({ ...connection, port: 5433 })).toBeUndefined();
});

test('with no keychain it is kept in memory', async () => {
  keychain.locked = true;
  expect(await keepPassword(connection, 'pw', 'keychain')).toBe('memory');
  expect(await findPassword(connection)).toEqual({ password: 'pw', place: 'memory' });
});
