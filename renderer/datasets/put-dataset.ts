// Gives a side of a pair its dataset, in the open project.
import type { Side } from '../../core/base/sides.ts';
import { type Dataset, datasetOf } from '../../core/project/dataset.ts';
import { replaceWorkbook } from '../../core/project/sheets.ts';
import { editProject } from '../project/store.ts';

/**
 * A side that refers to a named dataset changes that dataset, for every pair that uses it. Another file
 * for one sheet of a whole workbook is the file for all its sheets.
 */
export function putDataset(pairId: string, side: Side, dataset: Dataset): void {
  editProject(({ pairs, datasets }) => {
    const pair = pairs.find(({ id }) => id === pairId);
    const ref = pair?.[side];
    replaceWorkbook({ pairs, datasets }, side, datasetOf({ datasets }, ref), dataset);
    if (typeof ref === 'string' && datasets?.[ref]) datasets[ref] = dataset;
    else if (pair) pair[side] = dataset;
  });
}
