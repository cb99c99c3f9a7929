// Maximum bipartite matching, by augmenting paths.

/**
 * As many one-to-one pairs as the candidates allow. Rows are taken in the order given, and each prefers its earlier
 * candidates, so the same input always gives the same pairs.
 */
export function largestMatching<Left, Right>(candidates: ReadonlyMap<Left, readonly Right[]>): Map<Right, Left> {
  const matched = new Map<Right, Left>();
  const place = (left: Left, tried: Set<Right>): boolean => {
    const options = candidates.get(left) ?? [];
    const displaces = (right: Right): boolean =>
      !tried.has(right) && place(matched.get(right) as Left, tried.add(right));
    const right = options.find((option) => !matched.has(option)) ?? options.find(displaces);
    if (right !== undefined) matched.set(right, left);
    return right !== undefined;
  };
  let tried = new Set<Right>();
  // Rows that were tried in vain stay useless until a pair changes.
  for (const left of candidates.keys()) if (place(left, tried)) tried = new Set();
  return matched;
}
