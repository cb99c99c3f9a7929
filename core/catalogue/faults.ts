// What is wrong with a test whose options fit its schema. The form and the run both ask here.
// These rules are not in the schema, so that a project with a faulty test still opens and its other tests run.
import { must, problemOf, TieoutError } from '../base/errors.ts';
import type { Test } from '../project/project.ts';
import { inputs } from './options.ts';
import { findKind } from './registry.ts';
import type { CheckScope, TestKind } from './test-kind.ts';

/** A sentence for each faulty option, by its name. */
export function optionFaults({ options, checks = {} }: TestKind, test: Test, scope: CheckScope): Map<string, string> {
  const faults = new Map<string, string>();
  for (const [name, schema] of Object.entries(options)) {
    try {
      if (test[name] !== undefined) inputs.get(schema)?.check?.(test[name] as never, scope.variables);
      checks[name]?.(test as never, scope);
    } catch (error) {
      const { message } = problemOf(error);
      // A check that reads another option would say that one's fault again.
      if (![...faults.values()].includes(message)) faults.set(name, message);
    }
  }
  return faults;
}

export function refuseFaults(test: Test, scope: CheckScope): void {
  const [first] = optionFaults(must(findKind(test.type)), test, scope).values();
  if (first) throw new TieoutError('definition', first);
}
