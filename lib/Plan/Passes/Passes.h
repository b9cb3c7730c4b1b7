// The passes over operators, in the order in which they run. The file of each says what it does and
// when that is legal.
#pragma once

namespace hivec {

class OperatorGraph;

/// Makes an operator for each clause of the statement's queries. Joins are binary and aggregations
/// are single operators, without their shuffles.
void buildOperators(OperatorGraph &G);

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

} // namespace hivec
