import type { Descriptor } from '../descriptor.ts';

export const postgres: Descriptor<typeof import('./connector.ts')> = {
  name: 'PostgreSQL',
  schemes: ['postgres', 'postgresql'],
  defaultPort: 5432,
  databaseLabel: 'Database',
  extraProperties: [],
  editor: { grammar: 'PostgreSQL', bareName: /^[a-z_][a-z\d_]*$/ },
};
