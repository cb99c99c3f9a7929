import { TieoutError } from '../../base/errors.ts';
import { checkLimit, LIMITS } from '../limits.ts';
import { countLineEnds } from '../text.ts';

/** A number as it was written, since JSON.parse would round it to a double. */
export class JsonNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Json = null | boolean | string | JsonNumber | Json[] | Map<string, Json>;

/** Thrown inside a step that has run out of text, to have it repeated with more. */
const MORE = Symbol('more');

/** Python writes NaN and the infinities, though JSON has none. */
const NUMBER = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|NaN|-?Infinity)$/;
const WORD = /[-+.\w]*/y;
const WORDS = new Map<string, Json>([
  ['null', null],
  ['true', true],
  ['false', false],
]);

/** Parses JSON as its text arrives, a step at a time, so that only one record is held at once. */
export class Cursor {
  readonly #chunks: AsyncIterator<string>;
  readonly #label: string;
  #text = '';
  #at = 0;
  #stepStart = 0;
  #linesDropped = 0;
  #ended = false;

  constructor(chunks: AsyncIterator<string>, label: string) {
    this.#chunks = chunks;
    this.#label = label;
  }

  /** Runs `parse`, which calls the methods below, from its start until the text suffices. */
  async step<T>(parse: () => T): Promise<T> {
    for (;;) {
      this.#stepStart = this.#at;
      try {
        return parse();
      } catch (thrown) {
        if (thrown !== MORE) throw thrown;
      }
      await this.#extend();
    }
  }

  async #extend(): Promise<void> {
    this.#linesDropped += countLineEnds(this.#text.slice(0, this.#stepStart));
    this.#text = this.#text.slice(this.#stepStart);
    this.#at = this.#stepStart = 0;
    checkLimit('record', this.#text.length, this.#place());
    // Doubling keeps the repeated parsing of a long record linear.
    const wanted = 2 * this.#text.length;
    while (this.#text.length <= wanted && !this.#ended) {
      const { done, value } = await this.#chunks.next();
      if (done) this.#ended = true;
      else this.#text += value;
    }
  }

  #place(): string {
    const start = this.#stepStart + Math.max(this.#text.slice(this.#stepStart).search(/\S/), 0);
    return `${this.#label}, line ${this.#linesDropped + countLineEnds(this.#text.slice(0, start)) + 1}`;
  }

  fault(cause: string): TieoutError {
    return new TieoutError('source', `${this.#place()}: ${cause}`, { setting: 'file' });
  }

  #unexpected(wanted: string): TieoutError {
    const found = this.#text.slice(this.#at, this.#at + 20).split(/[\r\n]/)[0];
    return this.fault(found ? `the JSON has ${found} where ${wanted} should be` : 'the JSON stops short');
  }

  /** The next character that is not space, or the empty string at the end. */
  peek(): string {
    const text = this.#text;
    for (; this.#at < text.length; this.#at++) {
      const code = text.charCodeAt(this.#at);
      if (code !== 32 && code !== 10 && code !== 13 && code !== 9) return text.charAt(this.#at);
    }
    if (!this.#ended) throw MORE;
    return '';
  }

  /** Whether an array is next whose first item is an object. Nothing is passed over. */
  opensObjects(): boolean {
    const start = this.#at;
    const opens = this.take('[') && this.peek() === '{';
    this.#at = start;
    return opens;
  }

  /** Passes over `mark` if it is next. */
  take(mark: string): boolean {
    const found = this.peek() === mark;
    if (found) this.#at++;
    return found;
  }

  /** After an item, passes over a comma and gives true, or over the `closing` bracket. */
  continues(closing: string): boolean {
    if (this.take(',')) return true;
    if (this.take(closing)) return false;
    throw this.#unexpected(`a comma or ${closing}`);
  }

  /** A member's name and its colon. */
  name(): string {
    if (this.peek() !== '"') throw this.#unexpected('a name in double quotes');
    const name = this.#string();
    if (!this.take(':')) throw this.#unexpected('a colon');
    return name;
  }

  #string(): string {
    const text = this.#text;
    const start = this.#at;
    let plain = true;
    for (let at = start + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 34) {
        this.#at = at + 1;
        return plain ? text.slice(start + 1, at) : this.#unescaped(text.slice(start, at + 1));
      }
      if (code === 92 || code < 32) plain = false;
      if (code === 92) at++;
    }
    throw this.#ended ? this.fault('the JSON stops short, inside a string') : MORE;
  }

  #unescaped(quoted: string): string {
    let text: string;
    try {
      text = JSON.parse(quoted);
    } catch {
      throw this.fault('a JSON string holds a line break or a wrong escape');
    }
    if (!text.isWellFormed()) throw this.fault('a JSON string holds half of a character');
    return text;
  }

  checkDepth(depth: number): void {
    if (depth > LIMITS.nesting.most) checkLimit('nesting', depth, this.#place());
  }

  value(depth = 0): Json {
    if (this.peek() === '"') return this.#string();
    if (this.take('[')) {
      this.checkDepth(depth);
      const items: Json[] = [];
      for (let more = !this.take(']'); more; more = this.continues(']')) items.push(this.value(depth + 1));
      return items;
    }
    if (this.take('{')) {
      this.checkDepth(depth);
      const members = new Map<string, Json>();
      for (let more = !this.take('}'); more; more = this.continues('}')) {
        const written = this.name();
        let name = written;
        for (let count = 2; members.has(name); count++) {
          name = `${written}#${count}`;
          if (count > 100) throw this.fault(`a JSON object repeats the name ${written} over 100 times`);
        }
        members.set(name, this.value(depth + 1));
      }
      return members;
    }
    WORD.lastIndex = this.#at;
    const word = WORD.exec(this.#text)?.[0] ?? '';
    if (this.#at + word.length === this.#text.length && !this.#ended) throw MORE;
    const value = NUMBER.test(word) ? new JsonNumber(word) : WORDS.get(word);
    if (value === undefined) throw this.#unexpected('a value');
    this.#at += word.length;
    return value;
  }
}
