// Gives a table constraints that come without a statement, by the rules of those that a statement
// declares.
#pragma once

#include "Metastore/Model.h"

namespace hivec {
class Transaction;
} // namespace hivec

namespace hivec::ddl {

/// One without a name gets one. This stores nothing.
void declareConstraints(Transaction &Txn, Table &T, std::vector<Constraint> Wanted);

} // namespace hivec::ddl
