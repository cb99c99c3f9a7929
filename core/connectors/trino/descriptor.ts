import { ANY_CASE_NAME, type Descriptor } from '../descriptor.ts';

export const trino: Descriptor<typeof import('./connector.ts')> = {
  name: 'Trino',
  schemes: ['trino'],
  defaultPort: 443,
  plainPort: 8080,
  databaseLabel: 'Catalogue',
  extraProperties: [],
  editor: { grammar: 'StandardSQL', bareName: ANY_CASE_NAME },
};
