import type { Session } from '../base/session.ts';
import type { Side } from '../base/sides.ts';
import type { Declarations, TestKind, TestWith } from '../catalogue/test-kind.ts';
import type { Mapping } from '../mapping/mapping.ts';
import type { DatasetRef } from '../project/dataset.ts';
import type { Pair, Project, Test } from '../project/project.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { Source } from '../sources/source.ts';
import type { Outcome } from './outcome.ts';

/** A test's outcome in an earlier run. */
export interface PastOutcome extends Omit<Outcome, 'evidence'> {
  /** That run's time, as an ISO instant. */
  asOf: string;
}

/** What the tests of one pair share during a run. */
export interface PairContext {
  session: Session;
  project: Project;
  pair: Pair;
  scope: DatasetScope;
  /** The run's time and business date. */
  asOf: Date;
  /** The run is kept, so evidence should hold the equal rows of small datasets too. */
  recorded: boolean;
  /** No row will be kept or exported, so nobody needs to know where the rows came from. */
  countsOnly?: boolean;
  /** A side's source, opened once. Throws if the pair has no such side. */
  source(side: Side): Promise<Source>;
  /** Any other dataset, opened once. */
  dataset(ref: DatasetRef): Promise<Source>;
  mapping(): Promise<Mapping>;
  /** A value that is made once for the pair; the function that makes it is its key. */
  shared<T>(make: (context: PairContext) => T): T;
  /** A value that is made once for the pair and each `key`, such as a source. `what` names the kind of value. */
  sharedBy<T>(what: string, key: unknown, make: () => T): T;
  /** The test's outcomes in runs of the same series before `asOf`, oldest first. */
  history(test: Test): PastOutcome[];
}

/** How one kind of test runs. */
export interface Runner<T = Test> {
  /** Whether it counts rows and looks for none, so that a filter which leaves none is no fault. */
  expectsNone?: (test: T, context: PairContext) => boolean;
  /** Called for every test of the pair before any runs, to ask for a part in a shared scan. */
  prepare?: (test: T, context: PairContext) => Promise<void>;
  /** Throws if the test cannot run, which makes its status `error`. */
  run: (test: T, context: PairContext) => Promise<Outcome>;
}

/** A runner for each of some declarations. */
export type Runners<Declared extends Declarations> = {
  [Type in keyof Declared]: Runner<TestWith<Declared[Type]['options']>>;
};

export type RunnableKind = TestKind & Runner;
