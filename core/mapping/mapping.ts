// The outcome of mapping: which columns are compared, and under which rules.
import type { Both } from '../base/sides.ts';
import type { ColumnRules } from '../table/rules.ts';

/** Two columns that are compared with each other. */
export interface MappedColumn extends ColumnRules {
  /** The master's name for it, which is what tests call it. */
  name: string;
  /** Its position in each source. */
  index: Both<number>;
  key: boolean;
}

export interface Mapping {
  /** Key parts first, in the order that the pair lists them; then the rest, in the master's order. */
  columns: MappedColumn[];
  /** Names of the columns that the user set aside. */
  ignored: Both<string[]>;
  /** Names of the columns that are neither paired nor ignored. */
  notCompared: Both<string[]>;
}
