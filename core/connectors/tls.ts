// Which certificates a connection trusts.
import tls from 'node:tls';
import type { Login } from './connector.ts';

let hasSystemAuthorities = false;

/** Node knows only the public authorities, and a company's own is in the system's store. */
export function trustSystemAuthorities(): void {
  if (hasSystemAuthorities) return;
  hasSystemAuthorities = true;
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]);
}

/**
 * Trusts the certificates in a CA file as they are. Otherwise an intermediate authority would not do without its root,
 * and Electron would refuse a self-signed certificate that may not sign others.
 */
export function authorityOptions(ca: string | undefined): tls.SecureContextOptions {
  return ca ? { ca, allowPartialTrustChain: true } : {};
}

/** Node's TLS options for a login. */
export function tlsOptions({ connection, ca }: Login): tls.ConnectionOptions {
  return { rejectUnauthorized: connection.tls !== 'trust', ...authorityOptions(ca) };
}
