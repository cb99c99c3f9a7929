// Keeps the window's exports off the inputs of every pair, whether or not it was in the run.
import { refuseInput } from '../base/inputs.ts';
import { libraryOf } from '../results/library.ts';
import { inputsOf } from '../store/project-paths.ts';
import { findProject } from '../store/projects.ts';
import type { Store } from '../store/store.ts';

/** Refuses a target that the run's project read then, or reads now. A pack's project is not in the store. */
export async function refuseProjectInput(store: Store, runId: string, target: string): Promise<void> {
  const { run } = libraryOf(store).run(runId);
  const current = findProject(store, run.projectId);
  const definitions = current ? [run, current] : [run];
  const inputs = definitions.flatMap(({ project, folder }) => inputsOf(project, folder, run.variables));
  await refuseInput(target, inputs);
}
