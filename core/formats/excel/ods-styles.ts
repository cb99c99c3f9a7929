// Gathers the styles of an OpenDocument spreadsheet. Number styles become Excel's patterns, so that both are read alike.
import { type NumberReader, numberReader } from './numbers.ts';
import type { Attributes } from './xml.ts';

interface NumberStyle {
  pattern: string;
  /** The styles that take its place under a condition, such as `>=0`. */
  sections: { condition: string; style: string }[];
}

const NUMBER_STYLE = /^(number|currency|percentage|date|time|boolean|text)-style$/;
const MOST_PARENTS = 20;
const MOST_DIGITS = 100;

const quoted = (text: string): string => `"${text.replaceAll('"', '')}"`;
const zeros = (count: string | undefined): string => '0'.repeat(Math.min(Math.max(Number(count ?? 0), 0), MOST_DIGITS));

export class OdsStyles {
  readonly #numberStyles = new Map<string, NumberStyle>();
  readonly #cellStyles = new Map<string, { numberStyle?: string; parent?: string }>();
  readonly #hiddenTables = new Set<string>();
  readonly #readers = new Map<string, NumberReader>();
  #name = '';
  #open?: NumberStyle;
  /** Takes the text of the element that is open. */
  #takeText?: (text: string) => void;
  /** The digits of the number that is open, each with the text that is set before it. */
  #digits: string[] = [];
  #fraction = '';

  open(element: string, attributes: Attributes): void {
    const { name = '', display } = attributes;
    if (NUMBER_STYLE.test(element)) {
      const isElapsed = attributes['truncate-on-overflow'] === 'false';
      const time = isElapsed ? '[h]:mm' : 'h:mm';
      this.#open = { pattern: { 'date-style': 'yyyy-mm-dd', 'time-style': time }[element] ?? '', sections: [] };
      this.#numberStyles.set(name, this.#open);
      // Which parts of a date or a time are shown does not matter.
      if (this.#open.pattern) this.#open = undefined;
    } else if (element === 'style') {
      this.#name = name;
      this.#cellStyles.set(name, {
        numberStyle: attributes['data-style-name'],
        parent: attributes['parent-style-name'],
      });
    } else if (element === 'table-properties' && display === 'false') this.#hiddenTables.add(this.#name);
    else if (this.#open) this.#openPart(this.#open, element, attributes);
  }

  #openPart(style: NumberStyle, element: string, attributes: Attributes): void {
    const append = (text: string): void => {
      style.pattern += text;
    };
    if (element === 'number') {
      this.#digits = [
        ...(attributes.grouping === 'true' ? '#,##' : ''),
        ...(zeros(attributes['min-integer-digits']) || '#'),
      ];
      const places = zeros(attributes['decimal-places']);
      this.#fraction = places && `.${places}`;
    } else if (element === 'embedded-text') {
      const at = this.#digits.length - Number(attributes.position);
      this.#takeText = (text) => {
        if (this.#digits[at]) this.#digits[at] = (/^[- ()]+$/.test(text) ? text : quoted(text)) + this.#digits[at];
      };
    } else if (element === 'text') this.#takeText = (text) => append(/^[- ()%]+$/.test(text) ? text : quoted(text));
    else if (element === 'currency-symbol') this.#takeText = (text) => append(`[$${text}]`);
    else if (element === 'scientific-number' || element === 'fraction') append('General');
    else if (element === 'map') {
      const condition = attributes.condition?.replace(/^value\(\)\s*/, '').replace('!=', '<>') ?? '';
      style.sections.push({ condition, style: attributes['apply-style-name'] ?? '' });
    }
  }

  text(text: string): void {
    this.#takeText?.(text);
  }

  close(element: string): void {
    this.#takeText = undefined;
    if (element === 'number' && this.#open) this.#open.pattern += this.#digits.join('') + this.#fraction;
    else if (NUMBER_STYLE.test(element)) this.#open = undefined;
  }

  isHidden(tableStyle = ''): boolean {
    return this.#hiddenTables.has(tableStyle);
  }

  /** The pattern of a cell style's number format. */
  patternOf(cellStyle: string): string {
    let style = this.#cellStyles.get(cellStyle);
    for (let step = 0; style?.parent && !style.numberStyle && step < MOST_PARENTS; step++)
      style = this.#cellStyles.get(style.parent);
    const { pattern = '', sections = [] } = this.#numberStyles.get(style?.numberStyle ?? '') ?? {};
    // Excel's sections are for positive numbers, negative ones and zero, unless they say otherwise.
    const areUsual = /^(>=0|>0,<0(,=0)?)$/.test(sections.map(({ condition }) => condition).join());
    const conditional = sections.map(
      ({ condition, style }) => (areUsual ? '' : `[${condition}]`) + (this.#numberStyles.get(style)?.pattern ?? ''),
    );
    return [...conditional, pattern || 'General'].join(';');
  }

  readerOf(cellStyle: string): NumberReader {
    return this.#readers.getOrInsertComputed(cellStyle, () => numberReader(this.patternOf(cellStyle), false));
  }
}
