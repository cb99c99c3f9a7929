import type { Descriptor } from '../descriptor.ts';

export const oracle: Descriptor<typeof import('./connector.ts')> = {
  name: 'Oracle',
  schemes: ['oracle'],
  defaultPort: 1521,
  databaseLabel: 'Service name',
  extraProperties: ['sid', 'connectString'],
  alwaysChecksCertificate: true,
  accountsPerDatabase: true,
  editor: { grammar: 'PLSQL', bareName: /^[A-Z][A-Z\d_]*$/ },
};
