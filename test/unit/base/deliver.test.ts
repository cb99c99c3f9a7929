import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { writeWhole } from '../../../core/base/deliver.ts';
import { workspace } from '../../support/workspace.ts';

const save = (target) => writeWhole(target, (temporary) => writeFile(temporary, 'new'));

describe.skipIf(process.platform === 'win32')('writing over a file', () => {
  it('keeps a private file private, and a link a link', async () => {
    const { file, path } = workspace();
    const target = file('share/rows.csv', 'old');
    chmodSync(target, 0o600);
    symlinkSync(target, path('link.csv'));
    await save(path('link.csv'));
    expect([readFileSync(target, 'utf8'), statSync(target).mode & 0o777]).toEqual(['new', 0o600]);
  });

  it('lets no one else read the new file while it is written', async () => {
    await writeWhole(workspace().file('rows.csv', 'old'), async (temporary) => {
      await writeFile(temporary, 'new');
      expect(statSync(temporary).mode & 0o077).toBe(0);
    });
  });

  it('never replaces a pipe', async () => {
    const pipe = workspace().path('pipe');
    execFileSync('mkfifo', [pipe]);
    await expect(save(pipe)).rejects.toThrow('it is a pipe or a device');
    expect(statSync(pipe).isFIFO()).toBe(true);
  });

  it('leaves only the old file if writing fails', async () => {
    const { file, path } = workspace();
    const target = file('out/rows.csv', 'old');
    const failing = (temporary) => writeFile(temporary, 'half').then(() => Promise.reject(new Error('stopped')));
    await expect(writeWhole(target, failing)).rejects.toThrow('stopped');
    expect([readdirSync(path('out')), readFileSync(target, 'utf8')]).toEqual([['rows.csv'], 'old']);
  });
});
