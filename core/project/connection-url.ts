// Reads a connection from a URL, as pasted into the form or set in the environment.
import { TieoutError } from '../base/errors.ts';
import { alternatives } from '../base/words.ts';
import { DATABASE_TYPES, DATABASES } from '../connectors/registry.ts';
import { type Connection, connectionSchema } from './connection.ts';

/** Parameters that name a property, in lower case, by libpq's and JDBC's names too. */
const PROPERTIES: Record<string, keyof Connection | 'password'> = {
  user: 'user',
  username: 'user',
  password: 'password',
  database: 'database',
  databasename: 'database',
  tls: 'tls',
  cafile: 'caFile',
  sslrootcert: 'caFile',
  instance: 'instance',
  instancename: 'instance',
  domain: 'domain',
  sid: 'sid',
  connectstring: 'connectString',
};

/** Other tools' TLS parameters. A mode that leaves the choice open, such as `prefer`, gets the default. */
const TLS_PARAMETERS: Record<string, Record<string, Connection['tls']>> = {
  sslmode: { disable: 'off', require: 'trust' },
  ssl: { false: 'off' },
  encrypt: { false: 'off' },
  trustservercertificate: { true: 'trust' },
};

const IGNORED = new Set(['application_name', 'applicationname', 'connect_timeout', 'logintimeout', 'channel_binding']);

// Not `new URL`: people paste passwords with a bare `/`, `#` or `@`, named instances, and JDBC's semicolons.
const ADDRESS = String.raw`(?:\[(?<ipv6>[\da-f:.]+)\]|(?<host>[^\s:/\\?;@]*))(?:\\(?<instance>[^:/?;@]+))?(?::(?<port>\d+))?`;
const REST = '(?:/(?<database>[^?;@]*))?(?:(?<separator>[?;])(?<parameters>(?:\\w+=.*)?))?';
const URL_FORM = new RegExp(
  `^(?:jdbc:)?(?<scheme>\\w+)://(?:(?<user>[^:/?;]*)(?::(?<password>.*?))?@)??${ADDRESS}${REST}$`,
  'is',
);

/** A `%` that starts no escape stands for itself. */
function decoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Reads `postgres://user:password@host:5432/db?tls=off`. No message repeats any of the URL, which holds a secret. */
export function parseConnectionUrl(url: string, context = 'The URL'): { connection: Connection; password?: string } {
  const refuse = (cause: string): TieoutError => new TieoutError('definition', `${context} ${cause}`);
  const parts = URL_FORM.exec(url.trim())?.groups;
  const scheme = parts?.scheme?.toLowerCase() ?? '';
  const type = DATABASE_TYPES.find((each) => DATABASES[each].schemes.includes(scheme));
  if (!parts || !type) {
    const others = DATABASE_TYPES.filter((each) => each !== 'postgres').map((each) => DATABASES[each].schemes[0]);
    throw refuse(`is not like postgres://user:password@host:5432/database. It may also start ${alternatives(others)}.`);
  }
  const found: Record<string, string | number | undefined> = { type, host: parts.ipv6 ?? (parts.host || undefined) };
  if (parts.port) found.port = Number(parts.port);
  for (const name of ['instance', 'database', 'user', 'password']) {
    if (parts[name]) found[name] = decoded(parts[name]);
  }
  const jdbc = parts.separator === ';';
  for (const parameter of (parts.parameters ?? '').split(jdbc ? ';' : '&').filter(Boolean)) {
    const [key = '', ...rest] = parameter.split('=');
    const name = key.toLowerCase();
    const value = jdbc ? rest.join('=') : decoded(rest.join('='));
    if (Object.hasOwn(PROPERTIES, name)) found[String(PROPERTIES[name])] = value;
    else if (Object.hasOwn(TLS_PARAMETERS, name)) found.tls ??= TLS_PARAMETERS[name]?.[value.toLowerCase()];
    else if (!IGNORED.has(name)) {
      throw refuse('has a parameter that is not one of tls, caFile, instance, domain, sid and connectString.');
    }
  }
  if (found.caFile && found.tls === 'trust') found.tls = 'verify';
  const { password, ...properties } = found;
  const parsed = connectionSchema.safeParse(
    Object.fromEntries(Object.entries(properties).filter(([, v]) => v !== undefined)),
  );
  if (!parsed.success) throw refuse('needs a port from 1 to 65535, and tls of verify, trust or off.');
  return { connection: parsed.data, password: password?.toString() };
}
