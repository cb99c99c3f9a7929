import { afterAll } from 'vitest';
import { Session } from '../../core/base/session.ts';
import { list, sql } from '../../core/base/sql.ts';
import { openDataset, withSources } from '../../core/datasets/open.ts';
import { cell, cellText, readWhole } from '../../core/sources/source.ts';
import { temporaryFolder } from './temporary-folder.ts';

/** A source's names, types and every row, as text. */
export async function contentOf(session, source) {
  const texts = list(source.columns.map((column, index) => cellText(cell(index), column)));
  const rows = await readWhole([source], async () => session.arrays(sql`select ${texts} from ${await source.rows()}`));
  return {
    ...source,
    names: source.columns.map(({ name }) => name),
    types: source.columns.map(({ type }) => type),
    rows,
  };
}

/** A temporary folder for a test file, with ways to write files into it and to read them as datasets. */
export function testFolder() {
  const { folder, write, remove } = temporaryFolder('files');
  const scope = { project: {}, variables: {}, folder };
  const shared = Session.open({ folders: [folder] });
  afterAll(async () => {
    await (await shared).close();
    remove();
  });
  return {
    folder,
    scope,
    shared,
    write,
    /** Writes and reads a file, in one session for speed. */
    async read(name, content, settings = {}, variables = {}) {
      const session = await shared;
      const dataset = { file: write(name, content), ...settings };
      return contentOf(session, await openDataset(session, dataset, { ...scope, variables }));
    },
    /** Reads a dataset as a run does: in a session that may touch its files alone. */
    open: (dataset, variables = {}) =>
      withSources([dataset], { ...scope, variables }, {}, (session, [source]) => contentOf(session, source)),
  };
}
