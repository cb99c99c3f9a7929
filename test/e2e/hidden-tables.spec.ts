// Pairing schemas as a user who may not see everything.
import { postgresMissing, startPostgres } from '../support/postgres.ts';
import { expect, test } from './app.ts';
import { button, expectVerdict } from './steps.ts';

let server: Awaited<ReturnType<typeof startPostgres>>;
test.afterAll(() => server?.stop());

(postgresMissing ? test.skip : test)('names tables without a grant, and warns of row security', async ({ app }) => {
  server = await startPostgres();
  await server.run("create role reader login password 'reader-secret'");
  for (const schema of ['legacy', 'target']) {
    await server.run(`create schema ${schema}; grant usage on schema ${schema} to reader;
      create table ${schema}.orders as select 1 as id; create table ${schema}.pay as select 1 as id;
      grant select on ${schema}.orders to reader`);
  }
  await server.run(
    'alter table target.orders enable row level security; create policy own on target.orders using (id = 1)',
  );
  const { page } = app;
  const dialog = page.getByRole('dialog').last();

  await button(page, /^Many tables/).click();
  for (const [side, schema] of Object.entries({ Master: 'legacy', Compared: 'target' })) {
    const group = page.getByRole('group', { name: side });
    await group.getByRole('radio', { name: 'Schema' }).click();
    if (side === 'Master') {
      await button(group, 'New connection…').click();
      await dialog.getByLabel('Paste a URL').fill(server.url.replace(/\/\/.*@/, '//reader:reader-secret@'));
      await page.keyboard.press('Enter');
      await button(dialog, 'Save').click();
    }
    await group.getByLabel('Schema name').selectOption(schema);
  }
  await expect(dialog).toContainText('No right to read: pay.');
  await app.screenshot('hidden-tables');
  await dialog.getByLabel('pay', { exact: true }).uncheck();
  await button(page, 'Add and run').click();
  await expectVerdict(page, 'orders', 'Warning');
  await button(page, '2 tables not compared').click();
  await app.screenshot('hidden-tables-overview');
  await page.getByLabel('Stop listing pay').first().click();
  await expect(button(page, '1 table not compared')).toBeVisible();
});
