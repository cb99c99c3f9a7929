// Lists the sheets of a workbook before any of them is chosen.
import { basename } from 'node:path';
import { Archive, type ArchiveFile } from './archive.ts';
import { type SheetSurvey, surveySheets } from './survey.ts';
import { readOutline, readWorkbook } from './workbook.ts';

export function listSheets(session: ArchiveFile['session'], path: string): Promise<SheetSurvey[]> {
  const label = basename(path);
  return Archive.with({ session, path, label }, async (archive) =>
    surveySheets(archive, await readWorkbook(archive, label), label),
  );
}

/** Quick however large the workbook is, since it reads no cell. */
export function countSheets(session: ArchiveFile['session'], path: string): Promise<number> {
  const label = basename(path);
  return Archive.with({ session, path, label }, async (archive) => (await readOutline(archive, label)).sheets.length);
}
