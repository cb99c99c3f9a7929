// The error for a sheet that one of two whole workbooks lacks. A run makes a Warning of it.
import { TieoutError } from '../base/errors.ts';

export class AbsentSheet extends TieoutError {
  readonly sheet: string;

  constructor(label: string, sheet: string, names: string[]) {
    const fault = names.includes(sheet) ? `has nothing on its sheet ${sheet}` : `has no sheet named ${sheet}`;
    super('definition', `${label} ${fault}`, { setting: 'sheet', examples: names });
    this.sheet = sheet;
  }
}
