/** Leaves out what was not chosen, so that a project file holds only what was. */
export function withoutBlanks<T extends object>(options: T): T {
  const chosen = Object.entries(options).filter(([, value]) => value !== undefined && value?.length !== 0);
  return Object.fromEntries(chosen) as T;
}
