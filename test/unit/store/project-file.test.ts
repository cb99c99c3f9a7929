import { truncateSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { projectSchema } from '../../../core/catalogue/registry.ts';
import { withTestIds } from '../../../core/project/ids.ts';
import { repeatedProperty } from '../../../core/project/repeated-property.ts';
import { validated } from '../../../core/project/validate.ts';
import { readProjectFile } from '../../../core/store/project-file.ts';
import { workspace } from '../../support/workspace.ts';

const compare = (options) => ({ tests: [{ type: 'compare', ...options }] });

describe('a project file', () => {
  it.each([
    [{ colums: [] }, 'pairs[0].colums is not a known property'],
    [{ master: { file: 'a.csv', delimeter: ';' } }, 'pairs[0].master.delimeter is not a known property'],
    [{ master: undefined }, 'pairs[0].master is missing'],
    [{ master: { header: 'no' } }, 'pairs[0].master.header: expected boolean'],
    [{ tests: [{ type: 'comapre' }] }, 'pairs[0].tests[0].type is missing or is not a known type'],
    [compare({ fields: { 'net amount': { treshold: {} } } }), 'pairs[0].tests[0].fields["net amount"].treshold is not'],
    [compare({ threshold: { rule: 'high-is-bad', bounds: [0.1] } }), 'threshold.bounds[0] must be in quotes'],
    [compare({ join: 'left' }), 'join must be one of "full", "master", "compared", "inner"'],
  ])('names the place of a fault: %j', async (pair, message) => {
    const { file, project } = workspace();
    await expect(readProjectFile(file('p.json', project({}, pair)))).rejects.toThrow(message);
  });

  it('has no room for a password, and does not repeat one', async () => {
    const { file, project } = workspace();
    const connections = { ledger: { type: 'postgres', host: '127.0.0.1', password: 'hunter2' } };
    const path = file('p.json', project({ connections }));
    const { message } = await readProjectFile(path).catch((error) => error);
    expect(message).toBe(`${path}: connections.ledger.password is not a known property.`);
  });

  it.each([
    ['', 'is not JSON'],
    ['{\n"format": 1,\n}', 'line 3'],
    ['{"pairs": [{"tests": [{"tests": 1}],\n"tests": []}]}', 'line 2: "tests" is given twice'],
    ['null', 'the top level'],
    ['{"format": 2}', 'from a newer Tieout'],
    [Buffer.from('{"name": "Café"}', 'latin1'), 'is not UTF-8'],
    [`${'['.repeat(200_000)}${']'.repeat(200_000)}`, 'the top level'],
  ])('says why it cannot be read (%#)', async (content, message) => {
    await expect(readProjectFile(workspace().file('p.json', content))).rejects.toThrow(message);
  });

  it('has a repeated property only where one object does', () => {
    const property = fc.property(fc.string({ unit: fc.constantFrom(...'"\\{}:a') }), fc.jsonValue(), (name, value) => {
      const member = `${JSON.stringify(name)}: ${JSON.stringify([name, { [name]: value }])}`;
      expect(repeatedProperty(`[{${member}}, {${member}}]`)).toBeUndefined();
      expect(repeatedProperty(`{${member},\n${member}}`)).toEqual({ name, line: 2 });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('is refused unread past the size limit', async () => {
    const path = workspace().file('p.json', '{');
    truncateSync(path, 200 * 2 ** 20);
    await expect(readProjectFile(path)).rejects.toThrow('at most 128 MiB');
  });

  it('reads with a byte order mark, and gets the same ids each time', async () => {
    const { file, project } = workspace();
    const typed = project({ id: undefined }, { id: undefined, tests: [{ type: 'compare' }, { type: 'compare' }] });
    const read = async (name) => (await readProjectFile(file(name, `\uFEFF${JSON.stringify(typed)}`))).project;
    const first = await read('p.json');
    expect(first.pairs).toMatchObject([{ id: 'Invoices', tests: [{ id: 'compare' }, { id: 'compare#2' }] }]);
    expect(await read('p.json')).toEqual(first);
    expect((await read('other.json')).id).not.toBe(first.id);
  });

  it('is accepted or refused with a reason, whatever JSON it holds', () => {
    const sound = workspace().project();
    const place = fc.constantFrom('master', 'compared', 'columns', 'tests', 'accepted', '__proto__');
    const property = fc.property(place, fc.jsonValue(), (key, value) => {
      try {
        validated(projectSchema, { ...sound, pairs: [{ ...sound.pairs[0], [key]: value }] }, 'p.json');
      } catch (error) {
        expect(error).toMatchObject({ code: 'definition', message: expect.stringMatching(/^p\.json: pairs\[0\]/) });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('gives every test an id of its own, and the first to claim one keeps it', () => {
    const name = fc.constantFrom('a', 'a#2', 'a#3', 'b');
    const tests = fc.array(fc.record({ id: fc.option(name, { nil: undefined }), type: name }));
    const property = fc.property(tests, (written) => {
      const ids = withTestIds(written).map(({ id }) => id);
      expect(new Set(ids).size).toBe(ids.length);
      for (const { id } of written.filter(({ id }) => id))
        expect(ids[written.findIndex((test) => test.id === id)]).toBe(id);
    });
    fc.assert(property, { seed: 1 });
  });
});
