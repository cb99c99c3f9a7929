// The call that turns two workbooks into a pair for each sheet.
import * as z from 'zod';
import { pairSheets } from '../mapping/workbooks.ts';
import { datasetSchema } from '../project/dataset.ts';
import { endpoint } from './endpoint.ts';

export const workbooksEndpoints = {
  /** Null if the datasets are to be compared as one pair. */
  'workbooks.pairSheets': endpoint(
    z.object({ master: datasetSchema, compared: datasetSchema }),
    async (datasets, { scope, signal }) => (await pairSheets(datasets, scope({}), signal)) ?? null,
  ),
};
