// EXPLAIN, in all its forms.
#pragma once

#include "Plan/Plan.h"

namespace hivec {

struct ExplainOptions {
  enum Form : uint8_t { Stages, Dependency, Logical, Authorization, SyntaxTree };
  enum Style : uint8_t { Classic, Hive2 };
  /// How much EXPLAIN VECTORIZATION says; each level adds to the one before.
  enum VectorLevel : uint8_t {
    NoVectors,
    VectorSummary,
    VectorOperator,
    VectorExpression,
    VectorDetail
  };

  /// What an operator did when the plan ran.
  struct Actual {
    uint64_t Rows = 0;
    double Seconds = 0;
    size_t Parts = 0; ///< The buckets or key ranges that it worked through, if any.
  };

  Form Shows = Stages;
  Style Layout = Classic;
  bool Extended = false;
  bool WithStageKinds = false; ///< Among the dependencies.
  bool Formatted = false;      ///< One line of JSON.
  VectorLevel Vectorization = NoVectors;
  bool OnlyVectorization = false;
  std::string Tree; ///< The statement as "(TOK_...)", for the classic style and for EXPLAIN AST.
  std::vector<std::string> MissingPrivileges; ///< For EXPLAIN AUTHORIZATION.
  /// Set for EXPLAIN ANALYZE.
  std::optional<std::map<const Operator *, Actual>> Actuals;
};

/// The style that hivec.explain.style names.
ExplainOptions::Style explainStyle(const Settings &Conf);

/// Whole lines, each of which ends in a newline.
std::string explain(const Plan &ThePlan, const ExplainOptions &Options);

} // namespace hivec
