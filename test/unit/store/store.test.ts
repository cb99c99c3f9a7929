import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { homeFolder } from '../../../core/store/home.ts';
import { MIGRATIONS } from '../../../core/store/migrations.ts';
import { listProjects, readProject, saveProject } from '../../../core/store/projects.ts';
import { openStore, STORE_FILE } from '../../../core/store/store.ts';
import { workspace } from '../../support/workspace.ts';

/** A closed store that holds one project. */
function setUp() {
  const space = workspace();
  const store = openStore(space.home);
  saveProject(store, space.project());
  store.close();
  const inHome = (prefix) =>
    join(
      space.home,
      readdirSync(space.home).find((name) => name.startsWith(prefix)),
    );
  return { ...space, inHome, stored: join(space.home, STORE_FILE) };
}

function names(home, migrations) {
  const store = openStore(home, migrations);
  const found = listProjects(store).map(({ name }) => name);
  store.close();
  return found;
}

describe('the store', () => {
  it('is backed up before a migration', () => {
    const { home, inHome } = setUp();
    expect(names(home, [...MIGRATIONS, ["update projects set name = 'Migrated'"]])).toEqual(['Migrated']);
    expect(names(inHome(`backup-format-${MIGRATIONS.length}-`))).toEqual(['Month end']);
  });

  it('is left as it was by a migration that fails', () => {
    const { home } = setUp();
    expect(() => openStore(home, [...MIGRATIONS, ['delete from projects', 'not sql']])).toThrow('syntax error');
    expect(names(home)).toEqual(['Month end']);
  });

  it('is refused untouched if a newer release wrote it', () => {
    const { home, stored } = setUp();
    const db = new Database(stored);
    db.pragma(`user_version = ${MIGRATIONS.length + 1}`);
    db.close();
    const before = readFileSync(stored);
    expect(() => openStore(home)).toThrow('written by a newer Tieout');
    expect(readFileSync(stored).equals(before)).toBe(true);
  });

  it.each([
    ['its header is overwritten', (bytes) => bytes.fill('x', 0, 100)],
    ['a page is overwritten', (bytes) => bytes.fill('x', 4096, 8192)],
    ['it is cut short', (bytes) => bytes.subarray(0, 10_000)],
    ['it is emptied', (bytes) => bytes.subarray(0, 0)],
  ])('is kept aside with its evidence when %s', (_, damage) => {
    const { home, stored, file, inHome } = setUp();
    file('home/evidence/run/0/layout.json', '{}');
    const damaged = damage(readFileSync(stored));
    writeFileSync(stored, damaged);
    const store = openStore(home);
    expect(store.notice).toContain(inHome('damaged-'));
    expect(listProjects(store)).toEqual([]);
    store.close();
    expect(readFileSync(join(inHome('damaged-'), STORE_FILE)).equals(damaged)).toBe(true);
    expect(readFileSync(join(inHome('damaged-'), 'evidence/run/0/layout.json'), 'utf8')).toBe('{}');
  });

  it('says that the disk is full, and keeps what was saved', () => {
    const { home, project } = setUp();
    const store = openStore(home);
    store.db.pragma(`max_page_count = ${store.db.pragma('page_count', { simple: true })}`);
    expect(() => saveProject(store, project({ name: 'x'.repeat(100_000) }))).toThrow('the disk is full');
    expect(readProject(store, 'month-end').saved).toEqual(project());
    store.close();
  });

  it('says when its place is not a folder', () => {
    expect(() => openStore(workspace().file('plain', ''))).toThrow('that is not a folder');
  });

  it("is in the user's data folder unless it is moved", () => {
    expect(homeFolder({ platform: 'linux', env: { XDG_DATA_HOME: '/data' } })).toBe(join('/data', 'tieout'));
    expect(homeFolder({ platform: 'win32', env: { LOCALAPPDATA: '/local' } })).toBe(join('/local', 'Tieout'));
    expect(homeFolder({ platform: 'darwin', env: { TIEOUT_HOME: 'here' } })).toBe(join(process.cwd(), 'here'));
  });
});
