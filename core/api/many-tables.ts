// The calls that pair the tables of two folders or schemas.
import * as z from 'zod';
import { bothAsync } from '../base/sides.ts';
import { type Configured, commonSettingsSchema, configurePair } from '../mapping/common-settings.ts';
import { listLocation, locationSchema, matchTables } from '../mapping/many-tables.ts';
import { endpoint, projectInput } from './endpoint.ts';

export const manyTablesEndpoints = {
  'tables.match': endpoint(
    z.object({ project: projectInput, master: locationSchema, compared: locationSchema }),
    async (input, context) => {
      const scope = context.scope(input.project);
      return matchTables(await bothAsync((side) => listLocation(input[side], scope, context.signal)), input.compared);
    },
  ),
  /** Gives each of the project's pairs with the settings applied. It stores nothing. */
  'tables.configure': endpoint(
    z.object({ project: projectInput, settings: commonSettingsSchema, findKeys: z.boolean() }),
    async ({ project, settings, findKeys }, { scope, signal, onProgress }) => {
      // One scope for all, so that a wrong password is sent once.
      const shared = scope(project);
      const configured: Configured[] = [];
      for (const pair of project.pairs) {
        onProgress({ stage: `Reading ${pair.name}`, fraction: configured.length / project.pairs.length });
        configured.push(await configurePair(pair, settings, { scope: shared, signal, findKey: findKeys }));
      }
      return configured;
    },
  ),
};
