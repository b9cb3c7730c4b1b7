// The body of a DDL stage in EXPLAIN.
#pragma once

namespace hivec {

struct DDLDesc;
class ExplainNode;
struct ExplainOptions;

/// Stage is the node below "Stage: Stage-0".
void explainDDL(ExplainNode &Stage, const DDLDesc &Desc, const ExplainOptions &Options);

} // namespace hivec
