// A dataset as a project holds it: where its rows come from, and how they are parsed and shaped.
import * as z from 'zod';
import { databaseDatasetShape } from './connection.ts';
import { fileDatasetShape } from './file-dataset.ts';

const name = z.string().min(1).describe('A new name adds a column; the name of an existing column replaces it');

const computedSchema = z.union([
  z.strictObject({ name, sql: z.string().describe("An expression in DuckDB's SQL") }),
  z.strictObject({ name, column: z.string(), times: z.string().describe('An exact factor: -1 flips the sign') }),
  z.strictObject({ name, join: z.array(z.string()), separator: z.string().optional() }),
  z.strictObject({
    name,
    column: z.string(),
    codes: z.array(z.tuple([z.string(), z.string()])).describe('Pairs of a code and what it becomes; others are kept'),
  }),
]);

export type Computed = z.infer<typeof computedSchema>;

export const AGGREGATES = ['sum', 'count', 'min', 'max'] as const;

const totalSchema = z.strictObject({
  take: z.enum(AGGREGATES),
  column: z.string().optional().describe('Left out to count rows'),
  name: z.string().optional().describe("The column's own name by default"),
});

export type Total = z.infer<typeof totalSchema>;

const groupSchema = z.strictObject({ by: z.array(z.string()), totals: z.array(totalSchema) });

export type Grouping = z.infer<typeof groupSchema>;

export const datasetSchema = z
  .strictObject({
    ...fileDatasetShape,
    ...databaseDatasetShape,
    leaveOut: z
      .array(z.string())
      .optional()
      .describe('Parts that are left out on purpose and give no Warning, such as titles or sheet:Notes'),
    filter: z.string().optional().describe("A condition in the database's own SQL, or for a file in DuckDB's"),
    computed: z.array(computedSchema).optional().describe('Worked out in order, after the filter'),
    group: groupSchema.optional().describe('One row for each combination of the `by` columns, made last'),
    decimalMark: z.enum(['.', ',']).optional(),
    dateOrder: z.enum(['dmy', 'mdy', 'ymd']).optional(),
    negativeSide: z.enum(['cr', 'dr']).optional().describe('Which of CR and DR after an amount is a minus'),
    zone: z.string().optional().describe('The IANA time zone of timestamps that carry none; UTC by default'),
    nullMarkers: z.array(z.string()).optional().describe('Cells that mean null, such as NA'),
  })
  .meta({ id: 'dataset' });

export type Dataset = z.infer<typeof datasetSchema>;

/** The filter, unless it is left to a database. */
export function localFilter({ connection, filter }: Dataset): string | undefined {
  return connection === undefined && filter?.trim() ? filter : undefined;
}

/** Whether the rows differ from those that the file or database gives. */
export function isShaped(dataset: Dataset): boolean {
  return Boolean(localFilter(dataset) || dataset.computed?.length || dataset.group);
}

/** A dataset written in place, or the name of one under the project's `datasets`. */
export const datasetRefSchema = z.union([z.string(), datasetSchema]);

export type DatasetRef = z.infer<typeof datasetRefSchema>;

/** The dataset that a reference stands for, or an empty one if it names none. A run uses `resolveDataset`. */
export function datasetOf({ datasets }: { datasets?: Record<string, Dataset> }, ref: DatasetRef | undefined): Dataset {
  return (typeof ref === 'string' ? datasets?.[ref] : ref) ?? {};
}
