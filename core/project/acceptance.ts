import * as z from 'zod';

/** Differences that someone has looked at and accepted. It covers the rows and values that were seen, and no others. */
export const acceptanceSchema = z
  .strictObject({
    id: z.string(),
    by: z.string().min(1),
    why: z.string().min(1),
    at: z.iso.datetime(),
    expires: z.iso.date().optional().describe('The last day, in UTC, on which it holds'),
    what: z.string().describe('What was chosen, in words'),
    testType: z.string().optional().describe('The type of test in which it was given; compare by default'),
    rows: z.int().nonnegative(),
    digests: z
      .string()
      .regex(/^[\w+/]*={0,2}$/)
      .describe('Base64 of a 128-bit digest for each accepted cell or one-sided row'),
  })
  .meta({ id: 'acceptance' });

export type Acceptance = z.infer<typeof acceptanceSchema>;

export function hasExpired({ expires }: Pick<Acceptance, 'expires'>, asOf: Date): boolean {
  return expires !== undefined && asOf.toISOString().slice(0, 10) > expires;
}
