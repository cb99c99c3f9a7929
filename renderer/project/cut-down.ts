// A call is repeated whenever its input changes, so each is given only the part of the project that it depends on.
import type { Project } from '../../core/project/project.ts';

export function connectionsOnly({ id, connections }: Project): Project {
  return { format: 1, id, name: '', connections, pairs: [] };
}

/** What any dataset may refer to, and the given pairs in place of the project's own. */
export function withPairs({ id, variables, connections, datasets }: Project, pairs: Project['pairs'] = []): Project {
  return { format: 1, id, name: '', variables, connections, datasets, pairs };
}
