// The call that sets up the sample project.
import { join } from 'node:path';
import * as z from 'zod';
import { findProject, saveProject } from '../store/projects.ts';
import { endpoint } from './endpoint.ts';
import { startRun } from './runs.ts';

export const sampleEndpoints = {
  /** Makes the sample project, with a run of its first load. Gives the pair to show if the project is new. */
  'sample.prepare': endpoint(z.object({}), async (_, context): Promise<{ id: string; pairId?: string }> => {
    const { SAMPLE_PROJECT: project, writeSampleFiles } = await import('../sample/sample.ts');
    const folder = join(context.store.home, 'sample');
    await writeSampleFiles(folder);
    if (findProject(context.store, project.id)) return { id: project.id };
    saveProject(context.store, project, { folder });
    const firstLoad = { ...project, variables: { ...project.variables, Load: '1' } };
    await startRun(context, { project: firstLoad, trigger: 'window' }, { signal: context.signal });
    return { id: project.id, pairId: project.pairs[0]?.id };
  }),
};
