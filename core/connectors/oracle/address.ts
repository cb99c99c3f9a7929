// Oracle's connect strings, and its TLS with a private authority.
import { AsyncLocalStorage } from 'node:async_hooks';
import { createRequire } from 'node:module';
import { createSecureContext } from 'node:tls';
import { TieoutError } from '../../base/errors.ts';
import type { Login } from '../connector.ts';
import { portOf } from '../registry.ts';

/** The connect string of a login. It uses TLS unless that is off: nothing falls back to plain text. */
export function connectStringOf({ name, connection }: Login): string {
  const { host, database, sid, connectString, tls = 'verify' } = connection;
  const refuse = (cause: string, setting: string): TieoutError =>
    new TieoutError('definition', `The connection ${name} ${cause}`, { setting, connection: name });
  if (tls === 'trust')
    throw refuse("cannot trust any certificate: Oracle's driver always checks. Give a CA file.", 'tls');
  if (connectString) {
    const protocols = [
      ...connectString.matchAll(
        /^\s*(\w+):\/\/|\(\s*address\s*=(?:(?:\s*\([^()]*\))*?\s*\(\s*protocol\s*=\s*(\w+))?/gi,
      ),
    ];
    const secure =
      protocols.length > 0 && protocols.every(([, scheme, protocol]) => /^tcps$/i.test(scheme ?? protocol ?? ''));
    if (tls === 'verify' && !secure)
      throw refuse('has a connect string without TCPS. Use TCPS, or set TLS to off.', 'tls');
    return connectString;
  }
  const target = sid || database || '';
  if (!/^[\w.$#-]+$/.test(target)) throw refuse('needs a service name or a SID, such as FREEPDB1.', 'database');
  const address = `(PROTOCOL=${tls === 'off' ? 'tcp' : 'tcps'})(HOST=${host})(PORT=${portOf(connection)})`;
  return `(DESCRIPTION=(ADDRESS=${address})(CONNECT_DATA=(${sid ? 'SID' : 'SERVICE_NAME'}=${target})))`;
}

/** The CA file of the connection that is being made. */
export const authority = new AsyncLocalStorage<string | undefined>();

// The driver takes an authority only as part of a wallet that also holds a client's key, so its handshake is wrapped.
const transport = createRequire(import.meta.url)('oracledb/lib/thin/sqlnet/ntTcp.js').prototype;
const { tlsConnect } = transport;
transport.tlsConnect = function (context: unknown, ...rest: unknown[]): unknown {
  const ca = authority.getStore();
  return tlsConnect.call(this, ca ? createSecureContext({ ca }) : context, ...rest);
};
