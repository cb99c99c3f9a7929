// The one model of a table and its columns. Opening one reads no row: a column is scanned when it is asked for more than `raw`.

import { must } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { ColumnSetting } from '../project/column.ts';
import { cell, cellText, type Source, type SourceColumn } from '../sources/source.ts';
import { canonical, canonicalKey, KIND } from '../values/canonical.ts';
import type { CellFormat } from '../values/cell-format.ts';
import { DECIMAL_MARK } from '../values/hints.ts';
import type { Ambiguity } from './formats.ts';
import { askToChoose, inferOwnFormats } from './infer-formats.ts';
import { isOneOf, type ParsedInput, parseInput, type Role } from './parse.ts';
import { type ColumnRules, rulesOf } from './rules.ts';
import { isRawText } from './scan-hints.ts';
import { type TypedColumn, type TypedTable, typeTable } from './typed-table.ts';

/** What a pair says about one column of a table. */
export interface ColumnSettings extends Pick<ColumnSetting, 'type' | 'trim' | 'ignoreCase' | 'emptyIsNull'> {
  /** The column that it is compared with, whose type counts in its rules. */
  counterpart?: SourceColumn;
  /** The source that has the counterpart, unless that is a baseline. */
  otherSource?: Source;
  /** Another name that users' SQL may call it by. */
  alias?: string;
}

export class Table {
  readonly session: Session;
  readonly source: Source;
  readonly columns: readonly Column[];
  readonly #allTyped = lazy(() => typeTable(this, this.columns));

  /** `settings` are by the position of the column. */
  constructor(session: Session, source: Source, settings: readonly (ColumnSettings | undefined)[] = []) {
    this.session = session;
    this.source = source;
    this.columns = source.columns.map((_, index) => new Column(this, index, settings[index]));
  }

  /** The relation that `stored`, `raw` and `canonical` read. Use it inside `readWhole`, unless the source is loaded. */
  async rows(needed: readonly Column[] = this.columns): Promise<Sql> {
    const cells = needed.flatMap((column) => column.selectFrom(cell(column.index)));
    return sql`(select ${list(cells)} from ${await this.source.rows(needed.map(({ index }) => index))})`;
  }

  /** Loads the table, and gives native types to the `needed` columns, or once and for all to every column. */
  typed(needed?: readonly Column[]): Promise<TypedTable> {
    return needed ? typeTable(this, [...new Set(needed)]) : this.#allTyped();
  }
}

export class Column {
  readonly table: Table;
  readonly index: number;
  readonly name: string;
  /** What the source says about it. */
  readonly declared: SourceColumn;
  readonly settings: ColumnSettings;
  readonly rules: ColumnRules;
  /** Only its cells can say what type it has: it declares none, or is text that the user has set to another type. */
  readonly guessed: boolean;
  /** The cell in the type that the source gave it. */
  readonly stored: Sql;
  /** The cell as text, the way the source wrote it. */
  readonly raw: Sql;
  readonly #inferred = lazy(async () => {
    const { session, source } = this.table;
    return must((await inferOwnFormats(session, source, [{ ...this.rules, name: this.name, index: this.index }]))[0]);
  });

  constructor(table: Table, index: number, settings: ColumnSettings = {}) {
    this.table = table;
    this.index = index;
    this.declared = must(table.source.columns[index]);
    this.name = this.declared.name;
    this.settings = settings;
    this.rules = rulesOf(settings, [this.declared, settings.counterpart ?? this.declared], [table.source.sourceFormat]);
    const setType = this.rules.typeIsSet ? this.rules.type : undefined;
    this.guessed = setType ? setType !== 'text' && isRawText(this.declared) : this.declared.type === 'untyped';
    this.stored = ident(`tieout stored ${index}`);
    this.raw = this.declared.storage ? ident(`tieout raw ${index}`) : this.stored;
  }

  /** The select items that give a relation `stored` and `raw`, from the source's own column. */
  selectFrom(own: Sql): Sql[] {
    const text = this.raw === this.stored ? [] : [sql`${cellText(own, this.declared)} as ${this.raw}`];
    return [sql`${own} as ${this.stored}`, ...text];
  }

  /** How its cells are parsed. What the settings leave open is inferred from its own cells, and then from the others. */
  async format(): Promise<CellFormat> {
    return (await this.#inferred()).format.master;
  }

  /** The settings that its cells leave open, and that would change their values. */
  async ambiguities(): Promise<readonly Ambiguity[]> {
    return (await this.#inferred()).ambiguities;
  }

  /**
   * One text for all the ways to write a value: of its cells, or of another `text` that is parsed like them. Throws if
   * that depends on a decimal mark which nothing decides.
   */
  async canonical(role: Role, text = this.raw): Promise<Sql> {
    const format = await this.format();
    const ambiguity = (await this.#inferred()).ambiguities.find(({ setting }) => setting === DECIMAL_MARK);
    if (!ambiguity) return role === 'key' ? canonicalKey(text, format) : canonical(text, format);
    // Such a key needs no answer: `1.000` is just that text, and not 1.
    if (role === 'key' && format.type === 'auto') return canonical(text, { ...format, type: 'text' });
    throw await askToChoose(this.table.session, this.table.source, ambiguity);
  }

  /** What a user typed, read as its cells are. Throws if that is a number or a date, and its cells can be read in two ways. */
  async parse(input: string, role: Role = 'value'): Promise<ParsedInput> {
    const { session, source } = this.table;
    const parsed = await parseInput(session, input, await this.format(), role);
    const { ambiguities } = await this.#inferred();
    const ambiguity = ambiguities.find(({ setting }) => parsed.value.startsWith(KIND[setting.type]));
    if (ambiguity) throw await askToChoose(session, source, ambiguity);
    return parsed;
  }

  /** Whether a cell is one of the values that a user typed. */
  async isOneOf(inputs: readonly string[], role: Role): Promise<Sql> {
    const parsed = await Promise.all(inputs.map((input) => this.parse(input, role)));
    return isOneOf(this.raw, parsed, await this.format(), role);
  }

  /** This column alone, typed. To read several in one query, ask the table. */
  async typed(): Promise<TypedColumn> {
    return must((await this.table.typed([this])).columns[0]);
  }
}
