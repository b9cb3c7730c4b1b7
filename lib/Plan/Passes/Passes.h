// The passes, in the order in which they run. docs/optimizer.md says when each is legal.
#pragma once

namespace hivec {

class OperatorGraph;
class StageGraph;

// On binary joins and single aggregations, when planning by cost.
void pushPredicatesForCosting(OperatorGraph &G);
void reorderJoins(OperatorGraph &G);

// These give joins and aggregations their shuffles, so they always run.
void lowerJoins(OperatorGraph &G);
void lowerAggregations(OperatorGraph &G);
/// Fixes the N of each _colN, before any column is pruned.
void numberColumns(OperatorGraph &G);

// Hive's logical optimizer.
void propagateJoinFilters(OperatorGraph &G);
void propagateConstants(OperatorGraph &G);
void pushPredicates(OperatorGraph &G);
/// Chooses each scan's partitions; all of them when passes are off.
void choosePartitions(OperatorGraph &G);
/// Checks and records what is read, and drops the conditions that all chosen partitions meet.
void prunePartitions(OperatorGraph &G);
void useSortedBuckets(OperatorGraph &G);
void pruneColumns(OperatorGraph &G);
void pruneSamples(OperatorGraph &G);
/// Refuses a hinted map join in a place where Hive cannot run one.
void checkMapJoinHints(OperatorGraph &G);
void dropBucketingShuffles(OperatorGraph &G);
void deduplicateShuffles(OperatorGraph &G);
void mergeSelectsAndFilters(OperatorGraph &G);
void removeIdentitySelects(OperatorGraph &G);
void mergeCorrelatedShuffles(OperatorGraph &G);
void pushLimits(OperatorGraph &G);
/// Makes the whole query one fetch stage if it can be, and says whether it did.
bool convertToFetch(StageGraph &Stages);

// Hive's physical optimizer.
void applyMapJoinHints(StageGraph &Stages);
void resolveSortMergeJoins(StageGraph &Stages);
void resolveCommonJoins(StageGraph &Stages);
void resolveMapJoins(StageGraph &Stages);
void sampleOrderBy(StageGraph &Stages);
void inferLayouts(StageGraph &Stages);

} // namespace hivec
