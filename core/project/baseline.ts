import * as z from 'zod';

const statistics = z.record(z.string(), z.string().nullable());

/** A dataset's profile, which stands in for the master in the Match tests and Average Shift. */
export const baselineSchema = z
  .strictObject({
    label: z.string().describe('The dataset that was profiled'),
    savedAt: z.iso.datetime(),
    rows: z.int().nonnegative(),
    emptyIsNull: z.boolean().optional().describe('Its format could not tell the empty string from null'),
    spreadsheet: z.boolean().optional().describe("Its numbers were at Excel's 15 digits"),
    key: z.string().optional().describe('The column that the keyed hashes were made with'),
    rowHash: z
      .strictObject({
        columns: z.array(z.string()),
        hashes: z.array(z.string()).describe('The exact one, then those by value and by clock where they apply'),
        withoutEmpty: z.array(z.string()).optional().describe('The same with empty strings taken as null'),
      })
      .optional(),
    columns: z.array(
      z.strictObject({
        name: z.string(),
        type: z.enum(['text', 'number', 'date', 'time', 'boolean', 'other', 'empty']),
        text: z.boolean().optional().describe('It was declared as text'),
        currency: z.string().optional(),
        float: z.boolean().optional(),
        real: z.boolean().optional().describe('Its floats were of single precision'),
        days: z.boolean().optional().describe('Its dates had no time of day'),
        statistics,
        byClock: statistics.optional().describe("The statistics of its timestamps on their zone's clock"),
        byValue: statistics
          .optional()
          .describe('The statistics of its text with one spelling for each number and date'),
        withoutEmpty: statistics.optional().describe('The statistics with empty strings taken as null'),
      }),
    ),
  })
  .meta({ id: 'baseline' });

export type Baseline = z.infer<typeof baselineSchema>;
