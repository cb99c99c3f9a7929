// Reads and writes project files, whose paths are relative to the file.
import { createHash } from 'node:crypto';
import { readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { writeWhole } from '../base/deliver.ts';
import { problemOf, TieoutError } from '../base/errors.ts';
import { refuseInput } from '../base/inputs.ts';
import { projectSchema } from '../catalogue/registry.ts';
import { refuseAddress } from '../formats/locate.ts';
import { type IdentifiedProject, withIds } from '../project/ids.ts';
import { lineOfJsonFault } from '../project/json-fault.ts';
import { mapPaths } from '../project/path.ts';
import type { Project } from '../project/project.ts';
import { repeatedProperty } from '../project/repeated-property.ts';
import { checkProjectSize } from '../project/size-limit.ts';
import { validated } from '../project/validate.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';
import { filledPath, inputsOf, pathsOf } from './project-paths.ts';

function parsed(bytes: Buffer, path: string): { text: string; json: unknown } {
  let text: string | undefined;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return { text, json: JSON.parse(text) };
  } catch {
    if (text === undefined) throw new TieoutError('definition', `${path} is not UTF-8. Save it as UTF-8.`);
    const advice = 'Check the quotes, commas and brackets there.';
    throw new TieoutError(
      'definition',
      `${path} is not JSON: the fault is on line ${lineOfJsonFault(text)}. ${advice}`,
    );
  }
}

async function readJson(path: string): Promise<unknown> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new TieoutError('definition', `${path} ${found ? 'is not a file' : 'does not exist'}.`);
  checkProjectSize(found.size, path);
  const bytes = await readFile(path).catch((error) => {
    throw new TieoutError('definition', `${path} could not be read: ${problemOf(error).message}`);
  });
  const { text, json } = parsed(bytes, path);
  const repeated = repeatedProperty(text);
  if (!repeated) return json;
  throw new TieoutError('definition', `${path}, line ${repeated.line}: "${repeated.name}" is given twice. Keep one.`);
}

/** A path that starts with a variable may stand for an absolute one, so nothing can be put before it. */
function startsWithVariable(path: string): boolean {
  return path.search(VARIABLE_REFERENCE) === 0;
}

/** Reads and checks a project file. Its paths come back absolute; `folder` is where those in variables start. */
export async function readProjectFile(path: string): Promise<{ project: IdentifiedProject; folder: string }> {
  const json = await readJson(path);
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > 1) {
    throw new TieoutError('definition', `${path} is in format ${format}, from a newer Tieout. Update to open it.`);
  }
  const folder = dirname(resolve(path));
  const given = validated(projectSchema, json, path);
  const project = mapPaths(projectSchema, given, (file) => {
    // Once it is resolved it would look like a path, and be stored with its password.
    refuseAddress(file, folder);
    return startsWithVariable(file) ? file : resolve(folder, file);
  });
  // With no id of its own, the file's path is what its runs have in common.
  const pathHash = createHash('sha256').update(await realpath(path));
  return { project: withIds(project, `file-${pathHash.digest('hex').slice(0, 32)}`), folder };
}

/** `path`, which starts from the folder `from`, as written in a project file in the folder `to`. */
function rebased(path: string, from: string, to: string, variables?: Variables): string {
  if (startsWithVariable(path) && isAbsolute(filledPath(path, variables) ?? '/')) return path;
  return relative(to, resolve(from, path)).replaceAll(sep, '/') || '.';
}

/** Writes a project whose relative paths start from `folder`. Properties take the order of the schema. */
export async function writeProjectFile(project: Project, folder: string, target: string): Promise<void> {
  const checked = validated(projectSchema, project, `${project.name} cannot be exported yet`);
  for (const path of pathsOf(checked)) refuseAddress(path, folder);
  const portable = mapPaths(projectSchema, checked, (path) =>
    rebased(path, folder, dirname(resolve(target)), project.variables),
  );
  await refuseInput(target, inputsOf(checked, folder));
  await writeWhole(target, (temporary) =>
    writeFile(temporary, `${JSON.stringify(portable, null, 2)}\n`, { flush: true }),
  );
}
