// Plans for MapReduce. This is the only header of the folder that is for use outside it.
#pragma once

namespace hivec {

class StageGraph;

/// Cuts the optimized operators into stages, and chooses how each join and sort is done. Stages has
/// none before, and afterwards has all but the statement's DDL.
void planMapReduce(StageGraph &Stages);

} // namespace hivec
