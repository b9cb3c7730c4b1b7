// What the files that analyze DDL share: the statement being built, and the look-up of its objects.
#pragma once

#include "Basic/Dialect.h"
#include "Sema/DDL/Descriptors.h"
#include "Sema/Sema.h"

namespace hivec::ddl {

struct QualifiedName {
  std::string Database, Name; ///< In lower case.

  std::string str() const { return Database + "." + Name; }
};

class DDLAnalyzer {
public:
  explicit DDLAnalyzer(SemaContext &Sema) : Sema(Sema) {}

  /// Gives the statement its operation and a new descriptor.
  template <typename D> D &make(Operation Kind) {
    D *Desc = Sema.Ctx.make<D>();
    Desc->Caller = &Sema.Ctx.Functions;
    Result.Kind = Kind;
    Result.DDL = Desc;
    return *Desc;
  }
  /// As make(), for a statement about T, which it names as Written.
  template <typename D> D &make(Operation Kind, const Table *T, const ast::TableName &Written) {
    D &Desc = make<D>(Kind);
    Desc.Target = T;
    Desc.WrittenName = spell(Written);
    return Desc;
  }

  // Names. As in Hive, `db.name` in one pair of back quotes has two parts too.
  static ast::TableName split(ast::TableName Name);
  static std::string spell(const ast::TableName &Name);
  QualifiedName qualify(const ast::TableName &Name) const;
  /// As qualify(), for a table that is to be made: the name is valid and its database exists.
  QualifiedName newTableName(const ast::TableName &Name);

  // Look-up. The get functions fail with Hive's code.
  DatabasePtr getDatabase(StringRef Name, SourceRange Range);
  const Table *findTable(const ast::TableName &Name);
  const Table &getTable(const ast::TableName &Name);
  /// The values that Spec gives, by key. Empty when there is no Spec.
  PartialSpec resolveSpec(const Table &T, const ast::PartitionSpec &Spec);
  /// Fails unless Spec gives every key a value.
  std::vector<std::string> resolveFullSpec(const Table &T, const ast::PartitionSpec &Spec);
  PartitionPtr getPartition(const Table &T, const ast::PartitionSpec &Spec);
  /// The partitions that match, of which a Spec with values must have one; or, for a table without
  /// partition keys, one null pointer.
  std::vector<PartitionPtr> getPartitions(const Table &T, const PartialSpec &Spec,
                                          SourceRange Range);

  /// Reports, rather than throws, a name of a query's column that a table cannot have.
  void checkResultNames(ArrayRef<Column> Columns);

  bool has(Feature Wanted) const;
  /// Fails with a syntax error unless the version has the syntax that What names.
  void require(Feature Wanted, StringRef What, SourceRange Range) const;

  // Inputs and outputs.
  void reads(const Table &T, const Partition *P = nullptr);
  void writes(const Table &T, const Partition *P = nullptr);
  void writes(const Table &T, ArrayRef<PartitionPtr> Partitions);
  void readsDatabase(StringRef Name);
  void writesDatabase(StringRef Name, bool Exclusive);
  void readsDirectory(StringRef Location);
  void writesDirectory(StringRef Location);

  // For a check; in Unknowns.cpp.
  /// Whether Text holds a variable that has no value.
  bool isUnknown(StringRef Text) const;
  /// Whether T may have partitions, on a cluster, that the catalog lacks.
  bool mayLackPartitions(const Table &T) const;
  /// The statement is taken to be right, but what it does is not known.
  void takeNoEffect();
  bool UsesOpenTable = false;
  Table *NewTable = nullptr; ///< What the statement creates, once its name has passed.

  const std::string &user() const { return Sema.Ctx.Functions.User; }

  SemaContext &Sema;
  ResolvedStatement Result;
};

/// The values of Spec, when it has them all.
std::optional<std::vector<std::string>> completeValues(const PartialSpec &Spec);
/// The values of Spec up to its first gap. Fails with Code when a value follows the gap.
std::vector<std::string> leadingValues(const PartialSpec &Spec, ErrorMsg Code, SourceRange Range);
/// Fails for a value that Hive reserves, or that the metastore's whitelist refuses.
void checkPartitionValues(DDLAnalyzer &Analyzer, ArrayRef<std::string> Values, SourceRange Range);
/// The position of a column. Fails with Code, and suggests a name.
size_t getColumn(ArrayRef<Column> Columns, const ast::Name &Name, ErrorMsg Code, StringRef Owner);
void addProperties(Parameters &To, ArrayRef<ast::Property> Properties);
/// The value of a statistic, which is a whole number.
int64_t parseCount(const ast::Property &P);
Principal resolvePrincipal(const ast::Principal &Written);
/// String columns with these comma-separated names.
std::vector<Field> textColumns(StringRef Names);

// A function for each kind of statement.
void analyze(DDLAnalyzer &Analyzer, const ast::CreateDatabaseStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::AlterDatabaseStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::UseStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::CreateTableStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::CreateViewStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::CreateIndexStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::AlterIndexStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::CreateFunctionStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::CreateMacroStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::TruncateStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::AlterTableStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::ShowStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::DescribeStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::LoadStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::ExportStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::ImportStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::AnalyzeStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::MsckStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::LockStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::RoleStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::GrantRoleStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::GrantStmt &Stmt);
void analyze(DDLAnalyzer &Analyzer, const ast::ShowGrantStmt &Stmt);

// The forms of DROP.
void dropDatabase(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt);
void dropTable(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt);
void dropIndex(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt);
void dropFunction(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt);
void dropMacro(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt);
/// Whether dropping what does not exist is no error.
bool ignoresMissing(DDLAnalyzer &Analyzer, bool IfExists);

/// The forms of ALTER TABLE that only edit the record of T, or of some of its partitions.
void editRecords(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
/// Whether it is ADD, REPLACE or CHANGE of columns.
bool changesColumns(ast::AlterAction What);
/// Makes the constraints, indexes and grants of New follow a column that was renamed or dropped.
void followColumnChange(Table &New, const ast::AlterTableStmt &Stmt);

// The forms of ALTER TABLE that do more than edit T's record.
void addPartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void dropPartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void renamePartition(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void exchangePartitions(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void touch(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void archive(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void concatenate(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void compact(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void updateStatistics(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);
void rebuildView(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);

// For a check.
/// Calls Analyze, and drops an error that is due to something unknown.
void analyzeWithUnknowns(DDLAnalyzer &Analyzer, const ast::Stmt &Statement,
                         function_ref<void()> Analyze);
/// Whether Stmt's variables may hold more columns or partition keys.
bool mayDeclareMore(const DDLAnalyzer &Analyzer, const ast::CreateTableStmt &Stmt);
/// ALTER of a table that is open, or that is only assumed to be the one meant.
void alterOpenTable(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt);

/// Analyzes the query that fills Desc's new table, and gives the table its columns.
void fillFromQuery(DDLAnalyzer &Analyzer, CreateTableDesc &Desc, const ast::Query &Query);

} // namespace hivec::ddl
