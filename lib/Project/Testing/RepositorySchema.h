// The tables and functions that a repository's jobs define, for the tests of a job. They are
// learned as a check learns them, once, and a test then copies just those that it needs.
#pragma once

#include "Project/Check/Checker.h"
#include "Project/Testing/SchemaLog.h"

namespace hivec {

class RepositorySchema {
public:
  RepositorySchema(const Repository &Repo, ArrayRef<Script> Init, SessionOptions Options);

  bool hasDatabase(StringRef Name) const { return Databases.contains(Name.str()); }
  const PermanentFunction *findFunction(StringRef Database, StringRef Name) const;
  /// As it is before Tested alters it. Nothing, too, when not all of its types could be told.
  std::optional<Table> findTable(const TableKey &Key, const Job &Tested) const;
  /// A job other than Tested with a statement that creates the table, rightly or not.
  const Job *findCreator(const TableKey &Key, const Job &Tested) const;
  /// The tables and views that a view reads.
  std::vector<TableKey> tablesUnder(const Table &View) const;

private:
  CheckInputs Inputs;
  SchemaLog Log;
  LearnedSchema Learned;
  std::map<std::string, DatabasePtr> Databases;
  std::map<TableKey, TablePtr> Tables;
  std::string HomeDirectory;
};

/// What takes a reading of the whole repository to find out. All threads share it.
class RepositoryCache {
public:
  RepositoryCache(const Repository &Repo, ArrayRef<Script> Init, const SessionOptions &Options)
      : Repo(Repo), Init(Init), Options(Options) {}

  /// Variables are for the jobs that have no value of their own for them.
  const RepositorySchema &schemaWith(const VariableMap &Variables);
  /// As Repository::findJob().
  const Job &findJob(const std::string &Name, const VariableMap &Variables);

private:
  const Repository &Repo;
  ArrayRef<Script> Init;
  const SessionOptions &Options;
  std::map<VariableMap, RepositorySchema> Schemas;
  std::map<std::pair<std::string, VariableMap>, Job> Jobs;
  std::mutex Mutex;
};

} // namespace hivec
