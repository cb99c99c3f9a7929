// The store's formats, in order.
import { PROJECT_AND_RUN_TABLES } from './format-1/runs.ts';
import { SCHEDULE_TABLES } from './format-1/schedules.ts';

/** Entry `n - 1` holds the statements that bring a store to format `n`. Once released, an entry never changes. */
export const MIGRATIONS: readonly (readonly string[])[] = [
  [
    // Format 1
    PROJECT_AND_RUN_TABLES,
    SCHEDULE_TABLES,
  ],
];
