// Prints a statement as the tree of TOK_ nodes that Hive's parser builds.
#pragma once

#include "AST/Node.h"

namespace hivec::ast {

struct TreeStyle {
  /// CREATE TABLE's name without TOK_TABNAME around it, as early Hive printed it.
  bool BareCreateTableName = false;
  /// A node on each line, as EXPLAIN AST prints it, rather than (TOK_A (TOK_B c)) on one.
  bool Indented = false;
};

/// Text is what Statement was parsed from. Only the indented form ends with a line break.
std::string printTree(const Stmt &Statement, StringRef Text, TreeStyle Style = {});

std::string printTree(const Expr &Written, StringRef Text);

} // namespace hivec::ast
