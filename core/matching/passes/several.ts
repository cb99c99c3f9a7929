// The pass that puts one row against several. Among many amounts some always add up by chance, so a sum counts only if
// its rows have something else in common, and few enough others were tried.
import { both, SIDES } from '../../base/sides.ts';
import { OpenRows } from './open-rows.ts';
import type { Pass, PassContext } from './pass.ts';
import {
  addsUp,
  batched,
  completed,
  type Finder,
  partOfDay,
  type Search,
  type Sum,
  sharingParty,
  sharingReference,
  wholeDay,
} from './several-sums.ts';

/** Strongest evidence first. Each takes rows away, which leaves the next fewer to choose from. */
const FINDERS: Finder[] = [
  sharingReference,
  completed(1),
  completed(2),
  completed(3),
  completed(5),
  batched,
  wholeDay,
  sharingParty,
];

const MOST_CHANCE = { matched: 0.002, suggested: 0.02 };
/** Where few rows are open, a sum may be likelier by chance, as long as about this many wrong ones are suggested in all. */
const WRONG_SUGGESTIONS = 3;
const MOST_ROUNDS = 3;

/** Within a wide tolerance some rows always add up, so then only a reference on both sides is evidence enough. */
function usefulOf(finders: Finder[], { terms: { tolerance }, mostChance }: Search): Finder[] {
  const isWide = 'over' in tolerance && Number(tolerance.over) / Number(tolerance.under) > mostChance;
  return isWide ? [sharingReference] : finders;
}

function searchOf(context: PassContext): Search {
  return { ...context, open: both((side) => new OpenRows(context, side)), mostChance: MOST_CHANCE.suggested };
}

const rowsOf = ({ one, parts }: Sum): number[] => [one, ...parts].sort((a, b) => a - b);

/** Rows that cancel each other would fit into any sum, and so belong to none. */
function withoutCancelling({ rows }: Search, sum: Sum): Sum {
  const parts: number[] = [];
  for (const row of sum.parts) {
    const opposite = parts.findIndex((other) => rows.amount(other) === -rows.amount(row));
    if (opposite >= 0) parts.splice(opposite, 1);
    else if (rows.amount(row) !== 0n) parts.push(row);
  }
  return { ...sum, parts };
}

/** Each different sum that a finder gives, the least likely by chance first. */
function find(search: Search, finder: Finder): Sum[] {
  const sums = SIDES.flatMap((side) => finder(search, side))
    .map((sum) => withoutCancelling(search, sum))
    .filter((sum) => addsUp(search, sum.one, sum.parts) && search.groups.mayJoin(rowsOf(sum)))
    .sort((a, b) => a.chance - b.chance);
  return [...Map.groupBy(sums, (sum) => String(rowsOf(sum))).values()].map(([best]) => best!);
}

function add(context: PassContext, sum: Sum, status: 'matched' | 'suggested'): boolean {
  return context.add(rowsOf(sum), status, () => context.wording.several(sum.one, sum.parts, sum.evidence));
}

/** Matches the sums that are unlikely by chance, and whose rows are in no other. Gives their number. */
function matchUnrivalled(search: Search, finder: Finder): number {
  const sums = find(search, finder);
  const uses = Map.groupBy(sums.flatMap(rowsOf), (row) => row);
  const isSure = (sum: Sum): boolean =>
    !sum.isGuess && sum.chance <= MOST_CHANCE.matched && rowsOf(sum).every((row) => uses.get(row)!.length === 1);
  return sums.filter(isSure).filter((sum) => add(search, sum, 'matched')).length;
}

export const severalPass: Pass = {
  match(context) {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const search = searchOf(context);
      const made = usefulOf(FINDERS, search).map((finder) => matchUnrivalled(search, finder));
      // What the first finder takes, the others have already done without.
      if (made.slice(1).every((count) => count === 0)) return;
    }
  },
  suggest(context) {
    const search = searchOf(context);
    const openRows = search.open.master.all().length + search.open.compared.all().length;
    const mostChance = Math.max(MOST_CHANCE.suggested, WRONG_SUGGESTIONS / openRows);
    for (const finder of usefulOf([...FINDERS, partOfDay], { ...search, mostChance })) {
      for (const sum of find({ ...search, mostChance }, finder))
        if (sum.chance <= mostChance) add(search, sum, 'suggested');
    }
  },
};
