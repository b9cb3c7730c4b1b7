// Chooses the datasets to draw of a repository that has too many.
import type { Lineage } from "../server/protocol";

/** The subject and then, the nearest first, all that it comes from or goes to. */
export function neighboursOf({ flows }: Lineage, subject: number): number[] {
  const distances = new Map([[subject, 0]]);
  for (const [near, far] of [
    ["from", "to"],
    ["to", "from"],
  ] as const) {
    const onward = Map.groupBy(flows, (flow) => flow[near]);
    const reached = new Map([[subject, 0]]);
    for (const [dataset, distance] of reached) {
      distances.set(dataset, Math.min(distance, distances.get(dataset) ?? distance));
      for (const flow of onward.get(dataset) ?? []) if (!reached.has(flow[far])) reached.set(flow[far], distance + 1);
    }
  }
  return [...distances].sort(([, one], [, other]) => one - other).map(([dataset]) => dataset);
}

/** The dataset with the most arrows. */
export function busiestOf({ flows }: Lineage): number {
  const ends = Map.groupBy(
    flows.flatMap(({ from, to }) => [from, to]),
    (dataset) => dataset,
  );
  return [...ends].reduce((best, each) => (each[1].length > best[1].length ? each : best))[0];
}
