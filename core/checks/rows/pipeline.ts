import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { sql } from '../../base/sql.ts';
import { readWhole } from '../../sources/source.ts';
import { decisiveChoice } from './ambiguity.ts';
import type { Comparison, ComparisonRequest } from './comparison.ts';
import { mustReadAlike } from './formats.ts';
import { askToChoose } from './infer-formats.ts';
import type { Sifted } from './join-job.ts';
import { compareByServer } from './on-server.ts';
import { dependsOnReading, type RemainderFor, remainders } from './pair.ts';
import { fieldsOf, knowledgeOf, type Plan, planComparison, surveyWhole, watchEverything } from './plan.ts';
import { conclude, type Remainder, surveyRemainder } from './summarise.ts';

/**
 * Sifts under the readings that the clues so far give, and adds the clues in what is left. Gives nothing if those call
 * for another sift.
 */
async function settledRemainder(
  session: Session,
  plan: Plan,
  remainderFor: RemainderFor,
): Promise<Remainder | undefined> {
  const { columns } = plan.request;
  const guessed = fieldsOf(plan).fields;
  const first = await remainderFor(guessed);
  // Rows that were set aside still count among the duplicates.
  const doubtfulKeys = columns.filter((column) => dependsOnReading(column, first.sifted));
  await surveyWhole(session, plan, doubtfulKeys);
  await surveyRemainder(session, first, guessed, plan.clues, (side, i) => !knowledgeOf(plan).isSurveyed(side, i));
  const { fields } = fieldsOf(plan);
  const guessShows = fields.some(({ isGuessed, position }) => isGuessed && first.cells.positions.has(position));
  if ((guessShows || !mustReadAlike(columns, knowledgeOf(plan))) && watchEverything(plan)) return undefined;
  // Under other readings other rows are left, and theirs may be new clues.
  return (await remainderFor(fields)) === first ? first : undefined;
}

/** Whether a join on the key's hash has paired two keys, or has kept no example of cells that it counted as respelled. */
function joinFellShort({ request }: Plan, { respelled }: Sifted, { columns }: Comparison): boolean {
  return columns.some(
    (counts, position) =>
      (request.columns[position]?.key && counts.failed > 0) || (respelled.get(position) && !counts.respelled),
  );
}

async function comparePlanned(session: Session, plan: Plan): Promise<Comparison> {
  const remainderFor = remainders(session, plan);
  // Each further round has more clues, more columns surveyed or a plainer route than the last, so the rounds end.
  for (;;) {
    const remainder = await settledRemainder(session, plan, remainderFor);
    if (!remainder) continue;
    const comparison = await conclude(session, remainder, fieldsOf(plan).fields);
    if (plan.byKey && joinFellShort(plan, remainder.sifted, comparison)) {
      plan.byKey = false;
      continue;
    }
    const decisive = await decisiveChoice(session, plan, remainderFor, [remainder, comparison]);
    if (!decisive) {
      // Sorting the records is next, and needs the room.
      await session.run(sql`drop table ${remainder.cells.table}`);
      return comparison;
    }
    if (!watchEverything(plan)) throw await askToChoose(session, plan.request.sources, decisive);
  }
}

function compareHere(session: Session, request: ComparisonRequest, adjust?: (plan: Plan) => void): Promise<Comparison> {
  return readWhole([request.sources.master, request.sources.compared], async () => {
    const plan = await planComparison(session, request);
    adjust?.(plan);
    const comparison = await comparePlanned(session, plan);
    for (const [position, column] of comparison.evidence.layout.columns.entries()) {
      const written = request.thresholds?.get(column.name);
      const bounds = must(plan.bands[position]).bounds.map((bound) => bound.toFixed());
      if (written) column.threshold = { ...written, bounds };
    }
    return comparison;
  });
}

/** Pairs the rows of two sources and judges every pair. With `adjust`, a test takes the routes of large inputs. */
export async function compareRows(
  session: Session,
  request: ComparisonRequest,
  adjust?: (plan: Plan) => void,
): Promise<Comparison> {
  const here = (rest: ComparisonRequest): Promise<Comparison> => compareHere(session, rest, adjust);
  return (await compareByServer(session, request, here)) ?? here(request);
}
