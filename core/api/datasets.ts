// The calls that preview a dataset and save its snapshot.
import * as z from 'zod';
import { Session } from '../base/session.ts';
import { datasetAccess } from '../datasets/open.ts';
import { previewDataset } from '../datasets/preview.ts';
import { saveSnapshot } from '../datasets/save-snapshot.ts';
import { datasetRefSchema } from '../project/dataset.ts';
import { resolveDataset } from '../sources/context.ts';
import { inputsOf } from '../store/project-paths.ts';
import { endpoint, projectInput } from './endpoint.ts';

const datasetInput = z.object({ project: projectInput, dataset: datasetRefSchema });

export const datasetsEndpoints = {
  'datasets.preview': endpoint(datasetInput, async ({ project, dataset }, context) => {
    const scope = context.scope(project);
    const access = await datasetAccess([dataset], scope);
    return Session.with({ ...context, ...access }, (session) =>
      previewDataset(session, resolveDataset(dataset, scope), scope),
    );
  }),

  'datasets.snapshot': endpoint(
    datasetInput.extend({ path: z.string() }),
    async ({ project, dataset, path }, context) => {
      const scope = context.scope(project);
      return { rows: await saveSnapshot(dataset, inputsOf(project, scope.folder), scope, path, context) };
    },
  ),
};
