import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { SIDES } from '../../base/sides.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import { readWhole } from '../../sources/source.ts';
import { checksumOf, conclude, type Remainder, remainderOf, surveyRemainder } from './attempt.ts';
import type { Comparison, ComparisonRequest } from './comparison.ts';
import type { Field } from './field.ts';
import { fieldsOf, knowledgeOf, type Plan, planComparison, surveyWhole, watchEverything } from './plan.ts';
import { mustReadAlike, type OpenChoice } from './readings.ts';
import { compareByServer } from './server-route.ts';
import { askToChoose } from './settled-readings.ts';
import type { Sifted } from './sift.ts';
import { siftAsPlanned } from './sift-plan.ts';

/** Whether a key can change with the decimal mark or date order. One that a lean `auto` reading took cannot. */
function dependsOnReading({ key, type }: MappedColumn, { leanKeys }: Sifted): boolean {
  return key && !(leanKeys && type === 'auto');
}

/** Keeps the last sift and pairing, and does either again only if something that it relied on has changed. */
function remainders(session: Session, plan: Plan): (fields: readonly Field[]) => Promise<Remainder> {
  let last: { sift: string; pairing: string; remainder: Remainder } | undefined;
  return async (fields) => {
    const basisOf = (sifted: Sifted): string => {
      const relied = fields.map(({ column, position, trustsText, reading }) => {
        if (!trustsText || plan.respelled.has(position)) return [trustsText, reading];
        return dependsOnReading(column, sifted) && reading;
      });
      return JSON.stringify([plan.byKey, [...plan.respelled], relied]);
    };
    const pairing = JSON.stringify(fields.map(({ reading }) => reading));
    const isCurrent =
      last && last.sift === basisOf(last.remainder.sifted) && SIDES.every((side) => plan.watched[side].size === 0);
    if (last && isCurrent && (!last.remainder.sifted.loose || last.pairing === pairing)) return last.remainder;
    const sifted = last && isCurrent ? last.remainder.sifted : await siftAsPlanned(session, plan, fields);
    last = { sift: basisOf(sifted), pairing, remainder: await remainderOf(session, sifted, fields) };
    return last.remainder;
  };
}

/** The other ways to answer the open questions: for one side at a time, and for both. */
function alternatives(open: readonly OpenChoice[]): OpenChoice[][] {
  const alone = SIDES.map((side) => open.filter(({ sides }) => sides.length === 1 && sides[0] === side));
  return [[...open], ...alone.filter((choices) => choices.length < open.length)].filter(
    (choices) => choices.length > 0,
  );
}

function countsOf({ columns }: Comparison, name: string): string {
  const { failed, warned, tolerated } = must(columns.find((column) => column.name === name));
  return `${failed} ${warned} ${tolerated}`;
}

async function comparePlanned(session: Session, plan: Plan): Promise<Comparison> {
  const { columns, sources } = plan.request;
  const remainderFor = remainders(session, plan);

  /** An open question on which some record's status depends. */
  const findDecisive = async (comparison: Comparison, open: readonly OpenChoice[]): Promise<OpenChoice | undefined> => {
    for (const reversed of alternatives(open)) {
      const { fields } = fieldsOf(plan, reversed);
      const other = await conclude(session, await remainderFor(fields), fields);
      const moved = reversed.find(({ column }) => countsOf(comparison, column.name) !== countsOf(other, column.name));
      if (moved) return moved;
      const keys = fields.filter(({ column }) => column.key);
      const doubtful = keys.length > 0 ? keys : fields;
      const [before, after] = [
        await checksumOf(session, comparison, doubtful),
        await checksumOf(session, other, doubtful),
      ];
      const duplicatesMove = JSON.stringify(comparison.duplicates) !== JSON.stringify(other.duplicates);
      if (before !== after || duplicatesMove) return reversed.find(({ column }) => column.key) ?? reversed[0];
    }
    return undefined;
  };

  // Each further round has more clues, more columns surveyed or a plainer route than the last, so the rounds end.
  for (;;) {
    const guessed = fieldsOf(plan).fields;
    const first = await remainderFor(guessed);
    // Rows that were set aside still count among the duplicates.
    await surveyWhole(
      session,
      plan,
      columns.filter((column) => dependsOnReading(column, first.sifted)),
    );
    await surveyRemainder(session, first, guessed, plan.clues, (side, i) => !knowledgeOf(plan).isSurveyed(side, i));
    const { fields, open } = fieldsOf(plan);
    const guessShows = fields.some(({ isGuessed, position }) => isGuessed && first.cells.positions.has(position));
    if ((guessShows || !mustReadAlike(columns, knowledgeOf(plan))) && watchEverything(plan)) continue;

    const remainder = await remainderFor(fields);
    // Under other readings other rows are left, and theirs may be new clues.
    if (remainder !== first) continue;
    const comparison = await conclude(session, remainder, fields);
    const counts = (position: number): Comparison['columns'][number] => must(comparison.columns[position]);
    if (fields.some(({ column, position }) => column.key && counts(position).failed > 0) && plan.byKey) {
      // Two keys had the same hash, or differ only in their currency.
      plan.byKey = false;
      continue;
    }
    const lacksExample = ([position, count]: [number, number]): boolean => count > 0 && !counts(position).respelled;
    if ([...remainder.sifted.respelled].some(lacksExample)) {
      plan.byKey = false;
      continue;
    }

    const decisive = await findDecisive(comparison, open);
    if (!decisive) return comparison;
    if (watchEverything(plan)) continue;
    throw await askToChoose(session, sources, decisive);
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
