// The table of schedules in format 1, which is released and so never changes.

export const SCHEDULE_TABLES = `
  create table schedules (
    project_id text primary key references projects on delete cascade,
    schedule text not null,
    -- Every time of the schedule up to this one has been dealt with.
    handled_until text not null
  ) strict;
`;
