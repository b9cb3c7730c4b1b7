// The passes over operators, in the order in which they run. The file of each says what it does and
// when that is legal.
#pragma once

namespace hivec {

class OperatorGraph;
struct GroupByOp;
struct Operator;

/// Makes an operator for each clause of the statement's queries. Joins are binary and aggregations
/// are single operators, without their shuffles.
void buildOperators(OperatorGraph &Graph);

// On binary joins and single aggregations, when planning by cost.
void shapeNotIn(OperatorGraph &Graph);
void pushPredicatesForCosting(OperatorGraph &Graph);
void simplifyUnions(OperatorGraph &Graph);
void convertToSemiJoins(OperatorGraph &Graph);
void reorderJoins(OperatorGraph &Graph);
void expandDistinctAggregates(OperatorGraph &Graph);
void removeNeedlessShuffles(OperatorGraph &Graph);
void alignGroupKeys(OperatorGraph &Graph);

// These give joins and aggregations their shuffles, so they always run.
void lowerJoins(OperatorGraph &Graph);
void lowerAggregations(OperatorGraph &Graph);
/// Fixes the N of each _colN, before any column is pruned.
void numberColumns(OperatorGraph &Graph);
// The last two again, for an operator that a later pass adds.
void lowerAggregation(OperatorGraph &Graph, GroupByOp &Op);
void numberColumnsOf(Operator &Op);

// Hive's logical optimizer.
void propagateJoinFilters(OperatorGraph &Graph);
void propagateConstants(OperatorGraph &Graph);
void pushPredicates(OperatorGraph &Graph);
void dropConstantKeys(OperatorGraph &Graph);
/// Chooses each scan's partitions; all of them when passes are off.
void choosePartitions(OperatorGraph &Graph);
/// Checks and records what is read, and drops the conditions that all chosen partitions meet.
void prunePartitions(OperatorGraph &Graph);
void pruneFiles(OperatorGraph &Graph);
void useSortedBuckets(OperatorGraph &Graph);
void pruneColumns(OperatorGraph &Graph);
void pruneSamples(OperatorGraph &Graph);
/// Refuses a hinted map join in a place where Hive cannot run one.
void checkMapJoinHints(OperatorGraph &Graph);
void dropBucketingShuffles(OperatorGraph &Graph);
void gatherColumnStatistics(OperatorGraph &Graph);
void deduplicateShuffles(OperatorGraph &Graph);
void mergeSelectsAndFilters(OperatorGraph &Graph);
void removeIdentitySelects(OperatorGraph &Graph);
void mergeCorrelatedShuffles(OperatorGraph &Graph);
void pushLimits(OperatorGraph &Graph);
/// Needs the estimates.
void sortDynamicPartitions(OperatorGraph &Graph);

} // namespace hivec
