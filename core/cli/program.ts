// The command line's commands and options.
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { keyword, logError, logTo } from '../base/log.ts';
import { logStart, logToFile } from '../base/log-file.ts';
import { maskPasswords } from '../base/secrets.ts';
import { homeFolder } from '../store/home.ts';
import { assignment, repeated, timestamp, tolerances } from './arguments.ts';
import { startThreadsFor } from './head-start.ts';
import { EXIT_STATUS, print, printFailure, say } from './output.ts';
import { addReaderOptions } from './reader-options.ts';

const EXIT_HELP = '\nExit status: 0 Passed, 1 Failed, 2 Error or wrong usage, 3 Warning.';

/** Runs a command's work, which Ctrl+C cancels, and gives the exit status. */
async function perform(json: boolean | undefined, work: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
  try {
    // It is made on another core, while the command's own code loads.
    (await import('../base/database.ts')).expectDatabase();
    return await work(stop.signal);
  } catch (error) {
    printFailure(error, json);
    return EXIT_STATUS.error;
  }
}

const VERBOSE = ['--verbose', 'print stages, counts and times to standard error'] as const;

function startLog(command: Command): void {
  if (command.opts().verbose) logTo(say);
  // The other commands keep no history, and leave the data folder alone.
  if (command.name() === 'run') logToFile(homeFolder());
  logStart('command-line');
}

function withResultOptions(command: Command): Command {
  return command
    .option('--explain', 'group the differences by cause')
    .option('--report <file.html>', 'write a report that stands alone')
    .option('--json', 'print the result as JSON')
    .option(...VERBOSE)
    .addHelpText('after', EXIT_HELP);
}

function compareCommand(program: Command): Command {
  const names = repeated(String);
  return withResultOptions(
    program
      .command('compare')
      .description('compare two files, tables or queries, keeping no history')
      .argument('<master>', 'the file that is taken as right')
      .argument('<compared>', 'the file to check against it')
      .option('--connection <name>', 'each side is a table, such as sales.invoices, or a SELECT on this connection')
      .option('--master-connection <name>', 'the same for the master only')
      .option('--compared-connection <name>', 'the same for the compared side only')
      .option('--project <project>', 'the project that has the connections (default: TIEOUT_CONNECTION_<NAME>)')
      .option(
        '--key <column>',
        'pair rows by this column; repeat it for a key of several (default: the key is found)',
        names,
      )
      .option('--no-key', 'compare whole rows, and look for no key')
      .option('--map <master=compared>', 'pair two columns whose names differ', repeated(assignment))
      .option('--ignore <column>', 'leave a column out', names)
      .option('--show <column>', 'put a column of either file in the export, without comparing it', names)
      .option('--missing-is-zero <column>', 'take a blank cell, or a missing row, for 0', names)
      .option('--derived <column>', 'explain a total, such as net pay, by the differences in its parts', names)
      .option('--master-name <name>', 'what to call the master, such as Ledger')
      .option('--compared-name <name>', 'what to call the compared file, such as Bank')
      .option(
        '--tolerance <column=amount>',
        'allow a difference of up to 0.01, 1%, 2d, 1h, 5m or 30s; * is all amounts',
        tolerances,
      )
      .option('--trim', 'ignore outer spaces')
      .option('--ignore-case', 'ignore upper and lower case')
      .option('--allow-empty', 'with --profile, let the tests pass when a filter leaves no row')
      .addOption(
        new Option('--profile', 'run the Table Comparison tests instead of comparing rows').conflicts([
          'tolerance',
          'export',
          'by',
          'notes',
        ]),
      )
      .option('--by <column>', 'break the mismatches and their amounts down by this column')
      .option('--notes <file.xlsx>', 'take the notes that were typed into an earlier workbook')
      .option('--export <file>', 'write every mismatch as .csv, or as an .xlsx workbook with a summary'),
  );
}

function matchCommand(program: Command): Command {
  return program
    .command('match')
    .description('match the rows of two files that share no key, keeping no history')
    .argument('<master>', 'the first file, such as a ledger')
    .argument('<compared>', 'the second file, such as a bank statement')
    .option(
      '--amount <column>',
      'NAME or MASTER_NAME=COMPARED_NAME; a name may be "Debit - Credit" (default: proposed)',
    )
    .option('--date <column>', 'the date column (default: proposed)')
    .option('--text <column>', 'a column with references or names; repeatable (default: proposed)', repeated(String))
    .addOption(new Option('--sign <sign>', 'of the compared amounts (default: proposed)').choices(['same', 'opposite']))
    .option('--within <from..to>', 'the compared date less the master’s, in days, such as 0..5 (default: proposed)')
    .option('--tolerance <amount>', 'how far a group may be from netting to zero, such as 0.01 or 15%')
    .option('--master-name <name>', 'what to call the master, such as Ledger')
    .option('--compared-name <name>', 'what to call the compared file, such as Bank')
    .option(
      '--opening <master=compared>',
      'the opening balances, with the master’s sign, if the files do not state them',
    )
    .option('--closing <master=compared>', 'the closing balances, in the same way')
    .option('--carry-in <file.json>', 'take in the open items of the period before')
    .option('--carry-out <file.json>', 'write the open items, for the next period')
    .option('--notes <file.xlsx>', 'take the notes that were typed into an earlier workbook')
    .option('--export <file>', 'write every row with its status as .csv, or as an .xlsx workbook with the statement')
    .option('--report <file.html>', 'write a report that stands alone')
    .option('--json', 'print the result as JSON')
    .option(...VERBOSE)
    .addHelpText('after', EXIT_HELP);
}

function runCommand(program: Command): Command {
  return withResultOptions(
    program
      .command('run')
      .description('run a project, and record the run')
      .argument('<project>', 'a project file, or the name of a saved project')
      .option('--var <name=value>', "set one of the project's variables", repeated(assignment))
      .option('--as-of <timestamp>', "the run's time and business date", timestamp)
      .option('--pair <name>', 'run only this pair; repeatable', repeated(String))
      .option('--export <folder|file.xlsx>', "write each test's mismatches to a CSV file, or all to one workbook"),
  );
}

function snapshotCommand(program: Command): Command {
  return program
    .command('snapshot')
    .description('save a file as Parquet, to compare against later')
    .argument('<file>')
    .argument('<snapshot.parquet>')
    .option(...VERBOSE);
}

/** Carries out a command line, and gives its exit status. Each command loads its own code, to start quickly. */
export async function main(args: string[]): Promise<number> {
  // Node ends with status 1 on an uncaught error, which a script would take for Failed.
  process.on('uncaughtException', (error) => {
    logError(keyword('uncaught'), error);
    console.error(error);
    process.exit(EXIT_STATUS.error);
  });
  let status = 0;
  const program = new Command('tieout')
    .description('Compare data exactly.')
    .version(version)
    // A usage error repeats the argument that is at fault.
    .configureOutput({ outputError: (message, write) => write(maskPasswords(message)) })
    .showHelpAfterError('Add --help to see the options.')
    .hook('preAction', (_, command) => startLog(command))
    .exitOverride();

  addReaderOptions(compareCommand(program)).action(async (master, compared, options) => {
    startThreadsFor([master, compared]);
    status = await perform(options.json, async (signal) =>
      (await import('./compare.ts')).compareFiles({ master, compared }, options, signal),
    );
  });
  addReaderOptions(matchCommand(program)).action(async (master, compared, options) => {
    status = await perform(options.json, async (signal) =>
      (await import('./match.ts')).matchFiles({ master, compared }, options, signal),
    );
  });
  runCommand(program).action(async (project, options) => {
    status = await perform(options.json, async (signal) =>
      (await import('./run.ts')).runProject(project, options, signal),
    );
  });
  addReaderOptions(snapshotCommand(program), []).action(async (file, target, options) => {
    status = await perform(false, async (signal) =>
      (await import('./snapshot.ts')).snapshotFile(file, target, options, signal),
    );
  });
  program
    .command('notes')
    .description('take the notes that were typed into an exported workbook into its project')
    .argument('<project>', 'a project file, or the name of a saved project')
    .argument('<workbook.xlsx>', 'a workbook that was exported from a run of that project')
    .action(async (project, workbook) => {
      status = await perform(false, async (signal) =>
        (await import('./notes.ts')).readNotes(project, workbook, signal),
      );
    });
  program
    .command('catalogue')
    .description('list every kind of test')
    .option('--json', 'print the list as JSON')
    .action(async ({ json }) => {
      const { catalogueEntries, catalogueText } = await import('../catalogue/describe.ts');
      print(json ? JSON.stringify(catalogueEntries(), null, 2) : catalogueText());
    });
  program
    .command('schema')
    .description('print the JSON Schema of project files')
    .action(async () => print((await import('./schema.ts')).projectJsonSchema()));

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? 0 : EXIT_STATUS.error;
  }
}
