// The tables of projects and runs in format 1, which is released and so never changes.

export const PROJECT_AND_RUN_TABLES = `
  create table projects (
    id text primary key,
    name text not null,
    pairs integer not null,
    folder text not null,
    -- The definition came from a project file and has not been edited here, so that file may replace it.
    follows_file integer not null default 0,
    updated_at text not null,
    saved text,
    draft text,
    check (saved is not null or draft is not null)
  ) strict;

  -- Most runs repeat an earlier run's definition, so each is held once.
  create table definitions (digest text primary key, project text not null) strict;

  create table runs (
    id text primary key,
    project_id text not null references projects on delete cascade,
    definition text not null references definitions,
    pid integer not null,
    state text not null,
    started_by text not null,
    as_of text not null,
    started_at text not null,
    finished_at text,
    status text,
    counts text not null default '{}',
    partial integer not null,
    settled integer not null default 0,
    signature text,
    variables text not null,
    folder text not null,
    inputs text not null default '[]',
    sources text not null default '[]'
  ) strict;
  create index runs_of_project on runs (project_id, started_at);
  create index runs_of_definition on runs (definition);

  create table results (
    run_id text not null references runs on delete cascade,
    position integer not null,
    pair_id text not null,
    test_id text not null,
    result text not null,
    primary key (run_id, position)
  ) strict;
  create index results_of_test on results (pair_id, test_id);

  -- Evidence folders that are to be removed. Listing them here lets the removal outlast a crash.
  create table discarded_evidence (run_id text primary key) strict;

  create trigger run_deleted after delete on runs begin
    insert or ignore into discarded_evidence values (old.id);
    delete from definitions where digest = old.definition
      and not exists (select 1 from runs where definition = old.definition);
  end;

  create trigger run_abandoned after update of state on runs when new.state in ('cancelled', 'interrupted') begin
    insert or ignore into discarded_evidence values (new.id);
  end;
`;
