import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './temporary-folder.ts';

/** A self-signed certificate for this machine. `caFile` holds it until `remove` is called. */
export function createCertificate(names = 'DNS:localhost,IP:127.0.0.1') {
  const { folder, remove } = temporaryFolder('certificate');
  const [keyFile, caFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', keyFile];
  const subject = ['-subj', '/CN=localhost', '-addext', `subjectAltName=${names}`];
  execFileSync('openssl', ['req', '-x509', '-days', '2', ...key, ...subject, '-out', caFile], { stdio: 'ignore' });
  return {
    tls: { key: readFileSync(keyFile, 'utf8'), cert: readFileSync(caFile, 'utf8') },
    caFile,
    remove,
  };
}
