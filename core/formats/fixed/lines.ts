// Splits text into numbered lines, and tells those that a program prints round its rows.
import { checkLimit } from '../limits.ts';

/** A filled line, without the spaces at its end. */
export interface TextLine {
  text: string;
  number: number;
  afterBlank: boolean;
}

/** A page break, the byte order mark of a file that was joined on, or the mark that DOS put at the end of a file. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is that mark
const MARKS = /^[\f\ufeff\x1a]+/;

export class LineSplitter {
  readonly #label: string;
  readonly #take: (line: TextLine) => void;
  #rest = '';
  #number = 0;
  #afterBlank = false;

  constructor(label: string, take: (line: TextLine) => void) {
    this.#label = label;
    this.#take = take;
  }

  push(chunk: string): void {
    // A CR at the very end may be half of a line end.
    const lines = (this.#rest + chunk).split(/\r\n|\n|\r(?!$)/);
    this.#rest = lines.pop() ?? '';
    for (const line of lines) this.#line(line);
    checkLimit('record', this.#rest.length, `${this.#label}, line ${this.#number + 1}`);
  }

  end(): void {
    this.#line(this.#rest);
  }

  #line(written: string): void {
    // Mail programs keep text lined up with no-break spaces.
    const spaced = /\u00a0\u00a0|-\u00a0-/.test(written) ? written.replaceAll('\u00a0', ' ') : written;
    const text = spaced.replace(MARKS, '').trimEnd();
    this.#number++;
    if (text !== '') this.#take({ text, number: this.#number, afterBlank: this.#afterBlank || written[0] === '\f' });
    this.#afterBlank = text === '';
  }
}

/** A line that is drawn, with dashes or equals signs. */
export function isRule(text: string): boolean {
  return /^[\s|+:,;*=-]+$/.test(text) && /[-=]{3}|:--|--:|^-- -/.test(text);
}

/** What a SQL client says of its own work. */
export function isClientMessage(text: string): boolean {
  return /^(SQL>|Elapsed: \d|Completion time: \d|Time: [\d.]+ ms|Changed database context to )/.test(text);
}

/** How Oracle's clients, sqlcmd, psql, mysql and Db2 start to say that a query failed. */
export function isClientError(text: string): boolean {
  return /^(ERROR:( {2}|$)|ERROR at line \d|Error report -|ORA-\d{5}: |ERROR \d+ \(|Msg \d+, Level (1[1-9]|2\d),|SQL\d{4,5}N )/.test(
    text,
  );
}

const ROW_COUNT =
  /^\s*(?:\((\d+) (?:rows?|row\(s\))(?: affected)?\)|(\d+) (?:rows?|record\(s\)) (?:selected\.?|in set\b.*)|no rows selected)$/;

/** The number of rows that a SQL client says it has printed. */
export function rowCountIn(text: string): number | undefined {
  const match = ROW_COUNT.exec(text);
  return match ? Number(match[1] ?? match[2] ?? 0) : undefined;
}

/** A line's parts between bars or wide gaps, for a line that is not cut by the table's columns. */
export function looseCells(text: string): string[] {
  return text.split(/\s{2,}|[\t|]/).flatMap((part) => part.trim() || []);
}
