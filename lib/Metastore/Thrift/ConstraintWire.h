// A table's constraints as the Hive Metastore protocol carries them: a list for each kind.
#pragma once

#include "Metastore/Model.h"

#include <HiveMetastore_types.h>

namespace hivec {

std::vector<hms::PrimaryKey> primaryKeysOf(const Table &T);
std::vector<hms::ForeignKey> foreignKeysOf(const Table &T);
std::vector<hms::UniqueKey> uniqueKeysOf(const Table &T);
std::vector<hms::NotNull> notNullsOf(const Table &T);
/// Kind is Default or Check.
std::vector<hms::ExpressionRule> expressionRulesOf(const Table &T, ConstraintKind Kind);

void addConstraints(Table &T, std::vector<hms::PrimaryKey> Keys);
void addConstraints(Table &T, std::vector<hms::ForeignKey> Keys);
void addConstraints(Table &T, std::vector<hms::UniqueKey> Keys);
void addConstraints(Table &T, std::vector<hms::NotNull> Rules);
void addConstraints(Table &T, std::vector<hms::ExpressionRule> Rules, ConstraintKind Kind);

} // namespace hivec
