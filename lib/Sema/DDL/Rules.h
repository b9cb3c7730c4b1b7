// The rules that every object in a catalog keeps, whether a statement or a call of the metastore
// protocol makes it. Sema applies them clause by clause, to point at the offending text. Each fails
// with Hive's code, at Range where there is one.
#pragma once

#include "Basic/Source.h"
#include "Metastore/Model.h"

namespace hivec {
class Catalog;
class Settings;
} // namespace hivec

namespace hivec::ddl {

void checkDatabaseName(const Settings &Conf, StringRef Name, SourceRange Range = {});
/// Refuses the default database, and without Cascade one that is not empty.
void checkDatabaseDroppable(Catalog &Metadata, const Database &Old, bool Cascade,
                            SourceRange Range = {});

void checkTableName(const Settings &Conf, StringRef Name, SourceRange Range = {});
/// Refuses a name that repeats or is a virtual column's. Places has a range for each, or none.
void checkColumnNames(ArrayRef<Column> Columns, ArrayRef<SourceRange> Places = {});
/// Refuses a key that is a column too, or is not primitive.
void checkPartitionKeys(const Table &T, ArrayRef<SourceRange> Places = {});
/// Refuses to give Old's columns the types that they have in New, where its files could not be read
/// as those.
void checkTypeChanges(const Settings &Conf, const Table &Old, const Table &New,
                      SourceRange Range = {});
/// All of the above, and those of TableKinds.h, for a whole definition that comes without a
/// statement. Old is the one that it replaces, or null.
void checkDefinition(const Settings &Conf, const Database &Holder, Table &New, const Table *Old);
/// An index and its table stay together.
void checkRenamable(const Table &T, StringRef NewDatabase, SourceRange Range = {});
void checkTableDroppable(const Table &T, SourceRange Range = {});
/// Forces is for an external table, whose files are otherwise not the catalog's to remove.
void checkTruncatable(const Table &T, bool Forces, SourceRange Range = {});

/// These keep T's constraints, indexes and grants in step with its columns.
void followRenamedColumn(Table &T, const std::string &From, const std::string &To);
void dropConstraintsOfMissingColumns(Table &T);

/// Refuses to move partitions between tables that differ in their columns, or in their kind.
void checkExchangeable(const Settings &Conf, const Table &Source, const Table &Target,
                       SourceRange SourcePlace = {}, SourceRange TargetPlace = {});
/// Refuses a value that hive.metastore.partition.name.whitelist.pattern does not match.
void checkWhitelist(const Settings &Conf, ArrayRef<std::string> Values, SourceRange Range = {});

/// Whether the class may run is asked when it is called.
void checkFunctionClass(StringRef Class, SourceRange Range = {});

/// Forgets the statistics of columns that are gone, or have another type.
void dropStaleStatistics(std::map<std::string, ColumnStatistics> &Statistics, Parameters &Params,
                         ArrayRef<Column> Before, ArrayRef<Column> After);
/// P once CASCADE has given it the columns of its table, Owner.
Partition withColumnsOf(const Table &Owner, Partition P);

} // namespace hivec::ddl
