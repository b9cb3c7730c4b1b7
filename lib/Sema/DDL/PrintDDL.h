// Prints the catalog's objects as the statements that create them. None ends in a semicolon or a
// newline.
#pragma once

#include "Basic/Settings.h"
#include "Metastore/Model.h"

namespace hivec {

class Settings;

struct PrintOptions {
  DDLDialect Dialect = DDLDialect::Hive;
  bool Qualified = true; ///< Whether a name has its database in front.
  bool Location = true;
  /// As SHOW CREATE TABLE of Version has it: with times, and without what that leaves out.
  bool AsShown = false;
  std::string Name; ///< When not empty, the name to print, in one pair of back quotes.
  const hivec::Dialect *Version = &hivec::Dialect::standard();

  bool showsWith(Feature Rule) const { return AsShown && Version->has(Rule); }
};

/// CREATE TABLE, CREATE VIEW or CREATE MATERIALIZED VIEW.
std::string printCreateTable(const Table &T, const PrintOptions &Options = {});
std::string printCreateDatabase(const Database &D, const PrintOptions &Options = {});
/// `db`.`name`, or `name`.
std::string printTableName(const Table &T, const PrintOptions &Options = {});
/// `name` type COMMENT 'text'
std::string printColumn(const Column &C);
/// Whether it is written as a part of its column's definition.
bool belongsToColumn(const Constraint &C);
/// CONSTRAINT `name` PRIMARY KEY (a) DISABLE NOVALIDATE NORELY
std::string printConstraint(const Constraint &C);
/// PARTITION (`ds`='1', `hr`='2')
std::string printPartitionSpec(const Table &T, ArrayRef<std::string> Values);

/// Whether a table's or partition's property is a statistic or a time that the catalog keeps.
bool isBookkeepingProperty(StringRef Key);

/// Removes the properties for which isBookkeepingProperty() holds.
void forgetBookkeeping(Parameters &Params);
/// T's properties without those, and without what an Iceberg table's metadata keeps up to date.
Parameters declaredProperties(const Table &T);

} // namespace hivec
