// Patterns of paths, with `*`, `?` and `**`. They are matched a name at a time, so a search opens only what may match.
import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';

const ANY_DEPTH = '**';
const WILDCARDS: Record<string, string> = { '*': '.*', '?': '.' };

/** One name of a pattern. */
interface Step {
  text: string;
  form: RegExp;
}

export function hasWildcard(path: string): boolean {
  return /[*?]/.test(path);
}

function stepOf(text: string): Step {
  const source = text.replace(/\*+|\?|[^*?]+/g, (part) => WILDCARDS[part.charAt(0)] ?? RegExp.escape(part));
  // Case is ignored, since *.csv must not leave out JAN.CSV.
  return { text, form: new RegExp(`^${source}$`, 'isu') };
}

/** What a pattern asks of the names in one folder. */
export class PathPattern {
  readonly #steps: readonly Step[];
  /** The steps that the next name may match. `**` makes them several, since it can also stand for no folder. */
  readonly #positions: readonly number[];

  private constructor(steps: readonly Step[], positions: readonly number[]) {
    const open = new Set(positions);
    for (const position of open) if (steps[position]?.text === ANY_DEPTH) open.add(position + 1);
    this.#steps = steps;
    this.#positions = [...open].filter((position) => position < steps.length).sort((a, b) => a - b);
  }

  static of(...names: string[]): PathPattern {
    return new PathPattern(names.map(stepOf), [0]);
  }

  /** Equal for two stages of one pattern that ask the same. */
  get key(): string {
    return this.#positions.join();
  }

  #matching(name: string): number[] {
    return this.#positions.filter((position) => this.#steps[position]?.form.test(name));
  }

  matchesFile(name: string): boolean {
    return this.#matching(name).includes(this.#steps.length - 1);
  }

  /** What is asked of the names in a subfolder, or nothing if no file under it can match. */
  within(name: string): PathPattern | undefined {
    const isAnyDepth = (position: number): boolean => this.#steps[position]?.text === ANY_DEPTH;
    const next = this.#matching(name).map((position) => (isAnyDepth(position) ? position : position + 1));
    const pattern = new PathPattern(this.#steps, next);
    return pattern.#positions.length > 0 ? pattern : undefined;
  }

  /** Whether a file matches, given the names that lead to it. */
  matchesPath([name = '', ...rest]: readonly string[]): boolean {
    return rest.length === 0 ? this.matchesFile(name) : (this.within(name)?.matchesPath(rest) ?? false);
  }

  /** Whether the pattern asks for this name with its first character, as `.*.csv` asks for a hidden file. */
  spellsStartOf(name: string): boolean {
    return this.#matching(name).some((position) => this.#steps[position]?.text[0] === name[0]);
  }
}

/** A path that exists is taken as written, so a folder may have a wildcard in its name. */
function startOf(path: string): string {
  return hasWildcard(path) && !existsSync(path) ? startOf(dirname(path)) : path;
}

/** Splits the absolute path of a folder or a pattern into where to start, and what to look for. A folder is `**`. */
export function searchOf(path: string): { folder: string; pattern: PathPattern } {
  const folder = startOf(path);
  const names = folder === path ? [ANY_DEPTH] : relative(folder, path).split(sep);
  return { folder, pattern: PathPattern.of(...names) };
}

/** DuckDB takes every path as a pattern. */
export function escapeGlob(path: string): string {
  return path.replace(/[[*?]/g, '[$&]');
}
