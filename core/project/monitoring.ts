// The parts of a project's schema for monitors and the schedule.
import * as z from 'zod';
import { pathSchema } from './path.ts';

const SENSITIVITIES = ['low', 'medium', 'high'] as const;

export type Sensitivity = (typeof SENSITIVITIES)[number];

/** Settings that a group gives to all its monitors, and that a monitor can change. */
export const monitorSettingsShape = {
  sensitivity: z.enum(SENSITIVITIES).optional().describe('How readily an anomaly is reported; medium by default'),
  zone: z.string().optional().describe('The IANA time zone of days and hours; UTC by default'),
  excludeWeekends: z.boolean().optional().describe('No update is expected on Saturday or Sunday'),
  holidays: z.array(z.iso.date()).optional().describe('Days on which no update is expected'),
};

export type MonitorSettings = z.infer<z.ZodObject<typeof monitorSettingsShape>>;

const scheduleSchema = z.strictObject({
  cron: z.string().describe('Minute, hour, day of the month, month and weekday, as in 0 7 * * 1-5'),
  zone: z.string().optional().describe("An IANA time zone; the computer's by default"),
  enabled: z.boolean().optional(),
});

export type Schedule = z.infer<typeof scheduleSchema>;

/** The properties of a project that watch it over time. */
export function monitoringShape<Test>(test: z.ZodType<Test>) {
  const group = z.strictObject({
    id: z.string().optional(),
    name: z.string(),
    folder: pathSchema.optional().describe('Watch every data file in this folder'),
    connection: z.string().optional().describe('Watch every table in a schema of this connection'),
    schema: z.string().optional(),
    ...monitorSettingsShape,
    tables: z
      .record(z.string(), z.array(test))
      .optional()
      .describe('The monitors of a table that does not have the usual three; none leaves the table out'),
  });
  return {
    monitorGroups: z.array(group).optional(),
    schedule: scheduleSchema.optional().describe('When the open app runs the project'),
  };
}
