// Keeps passwords out of messages, for when a URL or a connection string is typed where a name or a path belongs.

/** The first group of each is what comes before the secret. */
const SECRETS = [
  // scheme://user:password@host. A resolved path keeps one slash of the two, and a pasted password may hold anything.
  /((?<![\w+.-])[\w+.-]{2,40}:[\\/]{1,2}[^\s:/]*:)(?:\S+|[^@\n]+)(?=@)/g,
  // Password=secret; and password='secret', as ODBC, JDBC and libpq write them.
  /((?:password|passwd|pwd)\s*=\s*)(?:\{(?:[^}]|\}\})*\}|'[^']*'|"[^"]*"|[^;\n]+(?=;)|[^\s;]+)/gi,
  // Oracle's user/password@//host and user/password@host:port, also after jdbc:oracle:thin:
  /(\w\/)[^\s/]+(?=@(?:\/\/|\(\s*description|[\w.-]+:\d))/gi,
  // user:password@host with no scheme. `@Name;` is a variable.
  /((?<![^\s'"=])[\w.-]{2,}:)(?![\\/])\S+(?=@(?![\p{L}\p{N}_]+;))/gu,
];

export function maskPasswords(text: string): string {
  return SECRETS.reduce((masked, secret) => masked.replace(secret, '$1•••'), text);
}
