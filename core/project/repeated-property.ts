// Finds a property that a project file gives twice.

/** The position just past the string that opens at `start`. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** The first property that one object of valid JSON has twice. `JSON.parse` would keep the last without a word. */
export function repeatedProperty(json: string): { name: string; line: number } | undefined {
  const open: Set<string>[] = [];
  let [start, end] = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '{') open.push(new Set());
    else if (mark === '}') open.pop();
    else if (mark === '"') {
      [start, end] = [at, endOfString(json, at)];
      at = end - 1;
    } else if (mark === ':') {
      const name: string = JSON.parse(json.slice(start, end));
      if (open.at(-1)?.has(name)) return { name, line: json.slice(0, start).split('\n').length };
      open.at(-1)?.add(name);
    }
  }
  return undefined;
}
