// Searching and sorting by numbers, without a call for each comparison where that can be avoided.

/** The first position of a span at which `isBefore` stops holding. */
export function firstNotBefore(from: number, to: number, isBefore: (position: number) => boolean): number {
  let low = from;
  for (let high = to; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first position of a span of sorted values that holds at least `least`. */
export function firstAtLeast(values: Int32Array | Float64Array, from: number, to: number, least: number): number {
  let low = from;
  for (let high = to; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `tied` says, at the first place of each key, how many have it. */
function placeByKey(keys: Float64Array): { order: Int32Array; tied: Int32Array } {
  const sorted = keys.toSorted();
  const placed = { order: new Int32Array(keys.length), tied: new Int32Array(keys.length) };
  const { order, tied } = placed;
  for (let at = 0; at < keys.length; at++) {
    const first = firstAtLeast(sorted, 0, sorted.length, keys[at]!);
    order[first + tied[first]!++] = at;
  }
  return placed;
}

/** The positions of some keys, lowest key first. `compareTied` orders the positions of equal keys. */
export function orderOf(keys: Float64Array, compareTied: (a: number, b: number) => number): Int32Array {
  const { order, tied } = placeByKey(keys);
  for (let first = 0; first < order.length; first += tied[first]!) {
    if (tied[first]! > 1) order.subarray(first, first + tied[first]!).sort(compareTied);
  }
  return order;
}
