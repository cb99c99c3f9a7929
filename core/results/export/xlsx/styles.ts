// Numbers the styles that a workbook's cells use, and writes its style sheet.
import { type Cell, FILLS, type Fill, type NumberLook } from './cell.ts';
import { attribute, MAIN_NAMESPACE } from './xml.ts';

const FONTS = {
  plain: '<sz val="11"/>',
  bold: '<b/><sz val="11"/>',
  title: '<b/><sz val="16"/>',
  heading: '<b/><sz val="12"/><color rgb="FF1F3864"/>',
  muted: '<sz val="10"/><color rgb="FF545B6A"/>',
};

const BORDERS = {
  none: '<left/>',
  /** Parts a header from the one before it. */
  gap: '<left style="thick"><color rgb="FFFFFFFF"/></left>',
  line: '<left/><right/><top/><bottom style="thin"><color rgb="FFD0D4DC"/></bottom>',
  rule: '<left/><right/><top/><bottom style="thin"><color rgb="FF1F3864"/></bottom>',
};

/** What a cell takes from its place on the sheet. */
export interface Placement {
  /** Tells it from other placements, and is the family of the numbers that name none. */
  id: string;
  font?: keyof typeof FONTS;
  border?: keyof typeof BORDERS;
  /** By default, numbers go to the right and text to the left. */
  align?: 'left' | 'right';
  /** In steps of about a character. */
  indent?: number;
  wrap?: boolean;
}

interface Style extends Omit<Placement, 'id'> {
  fill?: Fill;
  format: Cell['format'];
}

/** A number with more places than this keeps them to itself, so that one long fraction does not stretch its family. */
const MOST_SHARED_PLACES = 4;

/** Excel holds 64,000. Near that, numbers stop sharing their places, which needs far fewer. */
const MANY_STYLES = 50_000;

/** Excel's own format for text, under which nothing that is typed into the cell becomes a formula or a date. */
const TEXT_FORMAT = 49;
const FIRST_CUSTOM_FORMAT = 164;

function formatCode({ signed, grouped, prefix, suffix }: NumberLook, places: number): string {
  const digits = places > 0 ? `#,##0.${'0'.repeat(places)}` : grouped ? '#,##0' : '0';
  const amount = `${prefix ? `"${prefix}"` : ''}${digits}${suffix ? `"${suffix}"` : ''}`;
  return signed ? `+${amount};-${amount};${amount}` : amount;
}

const RECENT_STYLES = 12;

function lookAlike(one: Cell, other: Cell): boolean {
  if (one.fill !== other.fill || one.bold !== other.bold) return false;
  const { format: a } = one;
  const { format: b } = other;
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  const hasSameDigits = a.places === b.places && a.family === b.family && a.grouped === b.grouped;
  return hasSameDigits && a.signed === b.signed && a.prefix === b.prefix && a.suffix === b.suffix;
}

function collection(element: string, children: string[]): string {
  return `<${element} count="${children.length}">${children.join('')}</${element}>`;
}

/** The style sheet is written last, so a family of numbers gets the most places that any of them turned out to have. */
export class Styles {
  readonly #ids = new Map<string, number>();
  readonly #styles: Style[] = [];
  readonly #familyPlaces = new Map<string, number>();
  /** The last few styles of each placement. A column's cells repeat them, and a comparison is quicker than a key. */
  readonly #recent = new WeakMap<Placement, { cell: Cell; id: number }[]>();

  idOf(cell: Cell, placement: Placement): number {
    const recent = this.#recent.get(placement) ?? [];
    for (const other of recent) if (lookAlike(cell, other.cell)) return other.id;
    const id = this.#find(cell, placement);
    this.#recent.set(placement, [{ cell, id }, ...recent.slice(0, RECENT_STYLES - 1)]);
    return id;
  }

  #find({ format, fill, bold }: Cell, placement: Placement): number {
    const shared = typeof format === 'object' ? this.#inFamily(format, placement) : format;
    const formatKey =
      typeof shared === 'object'
        ? `${shared.family ?? shared.places}|${shared.signed}|${shared.grouped}|${shared.prefix}|${shared.suffix}`
        : shared;
    const { font = bold ? 'bold' : undefined, border, align = format ? 'right' : 'left', wrap } = placement;
    // LibreOffice indents only some of a column's numbers, which would leave it ragged.
    const indent = format ? 0 : placement.indent;
    const key = `${fill}|${font}|${border}|${align}|${indent}|${wrap}|${formatKey}`;
    return this.#ids.getOrInsertComputed(key, () =>
      this.#styles.push({ font, border, align, indent, wrap, fill, format: shared }),
    );
  }

  #inFamily(look: NumberLook & { places: number }, placement: Placement): Style['format'] {
    if (look.places > MOST_SHARED_PLACES || this.#styles.length > MANY_STYLES) return { ...look, family: undefined };
    const family = `family ${look.family ?? placement.id}`;
    if (look.places > (this.#familyPlaces.get(family) ?? 0)) this.#familyPlaces.set(family, look.places);
    return { ...look, family };
  }

  #codeOf({ format }: Style): string | undefined {
    if (typeof format !== 'object') return format;
    return formatCode(format, this.#familyPlaces.get(format.family ?? '') ?? format.places);
  }

  xml(): string {
    const codes = [...new Set(this.#styles.flatMap((style) => this.#codeOf(style) ?? []))];
    // The format reserves the first two fills.
    const reservedFills = ['none', 'gray125'].map((type) => `<fill><patternFill patternType="${type}"/></fill>`);
    const fills = Object.values(FILLS).map(
      (rgb) => `<fill><patternFill patternType="solid"><fgColor rgb="FF${rgb}"/></patternFill></fill>`,
    );
    const cellFormats = this.#styles.map((style) => {
      const { fill, font = 'plain', border = 'none', align, indent = 0, wrap } = style;
      const code = this.#codeOf(style);
      const ids = [
        `numFmtId="${code === undefined ? TEXT_FORMAT : FIRST_CUSTOM_FORMAT + codes.indexOf(code)}"`,
        `fontId="${Object.keys(FONTS).indexOf(font)}"`,
        `fillId="${fill ? reservedFills.length + Object.keys(FILLS).indexOf(fill) : 0}"`,
        `borderId="${Object.keys(BORDERS).indexOf(border)}"`,
      ];
      const applied = 'applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"';
      const alignment = `<alignment horizontal="${align}" indent="${indent}" vertical="center"${wrap ? ' wrapText="1"' : ''}/>`;
      return `<xf ${ids.join(' ')} xfId="0" ${applied}>${alignment}</xf>`;
    });
    const numberFormats = codes.map(
      (code, i) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + i}" formatCode="${attribute(code)}"/>`,
    );
    const fonts = Object.values(FONTS).map((font) => `<font>${font}<name val="Calibri"/><family val="2"/></font>`);
    const borders = Object.values(BORDERS).map((edges) => `<border>${edges}</border>`);
    const plain = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>';
    return [
      `<styleSheet xmlns="${MAIN_NAMESPACE}">`,
      codes.length > 0 ? collection('numFmts', numberFormats) : '',
      collection('fonts', fonts),
      collection('fills', [...reservedFills, ...fills]),
      collection('borders', borders),
      collection('cellStyleXfs', [plain]),
      collection('cellXfs', [plain, ...cellFormats]),
      collection('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
      '</styleSheet>',
    ].join('');
  }
}
