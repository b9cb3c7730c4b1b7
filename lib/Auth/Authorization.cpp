#include "Auth/Authorization.h"

#include "AST/Stmt.h"
#include "Auth/Identity.h"
#include "Basic/Settings.h"
#include "Sema/Statement.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

using namespace ddl;

namespace {

/// What an operation needs on each of its inputs and outputs: privileges between spaces. OWNER is
/// ownership, ADMIN the administrator's role, and a trailing + the grant option.
struct Requirement {
  /// One that ends in * stands for all that start so. The first row that matches counts.
  llvm::StringLiteral Operation;
  llvm::StringLiteral StandardInput, StandardOutput, LegacyInput, LegacyOutput;
};

// clang-format off
constexpr Requirement Requirements[] = {
    {"QUERY",                        "SELECT",        "INSERT",        "SELECT", "UPDATE CREATE"},
    {"LOAD",                         "",              "INSERT DELETE", "",       "UPDATE"},
    {"EXPORT",                       "SELECT",        "",              "SELECT", ""},
    {"IMPORT",                       "",              "INSERT",        "",       "ALTER UPDATE"},
    {"ANALYZE_TABLE",                "SELECT",        "INSERT",        "SELECT", "UPDATE CREATE"},
    {"MSCK",                         "INSERT",        "INSERT",        "",       ""},
    {"TRUNCATETABLE",                "",              "OWNER",         "",       "DROP"},
    {"CREATEDATABASE",               "",              "",              "",       "CREATE"},
    {"DROPDATABASE",                 "",              "OWNER",         "",       "DROP"},
    {"ALTERDATABASE*",               "",              "ADMIN",         "",       ""},
    {"CREATETABLE",                  "",              "OWNER",         "",       "CREATE"},
    {"CREATETABLE_AS_SELECT",        "SELECT",        "OWNER",         "SELECT", "CREATE"},
    {"CREATEVIEW",                   "SELECT+",       "OWNER",         "SELECT", "CREATE"},
    {"CREATE_MATERIALIZED_VIEW",     "SELECT+",       "OWNER",         "SELECT", "CREATE"},
    {"ALTERVIEW_AS",                 "SELECT+",       "OWNER",         "SELECT", "ALTER"},
    {"ALTER_MATERIALIZED_VIEW_REBUILD", "SELECT",     "OWNER",         "SELECT", "UPDATE"},
    {"CREATEFUNCTION",               "",              "ADMIN",         "",       ""},
    {"DROPFUNCTION",                 "",              "ADMIN",         "",       ""},
    {"CREATEMACRO",                  "",              "ADMIN",         "",       ""},
    {"DROPMACRO",                    "",              "ADMIN",         "",       ""},
    {"CREATEINDEX",                  "OWNER",         "",              "INDEX",  ""},
    {"DROPINDEX",                    "OWNER",         "",              "INDEX",  ""},
    {"DROP*",                        "OWNER",         "",              "",       "DROP"},
    {"ALTERTABLE_ADDPARTS",          "",              "INSERT",        "",       "CREATE"},
    {"ALTERTABLE_DROPPARTS",         "DELETE",        "",              "DROP",   ""},
    {"ALTERTABLE_RENAMEPART",        "OWNER",         "",              "DROP",   "CREATE"},
    {"ALTERTABLE_EXCHANGEPARTITION", "SELECT DELETE", "INSERT",        "SELECT DROP", "UPDATE"},
    {"ALTERTABLE_TOUCH",             "OWNER",         "",              "",       ""},
    {"ALTERTABLE_ARCHIVE",           "OWNER",         "",              "UPDATE", ""},
    {"ALTERTABLE_UNARCHIVE",         "OWNER",         "",              "UPDATE", ""},
    {"ALTERTABLE_COMPACT",           "OWNER",         "",              "SELECT", "UPDATE"},
    {"ALTER_TABLE_MERGE",            "OWNER",         "",              "SELECT", "UPDATE"},
    {"ALTER_PARTITION_MERGE",        "OWNER",         "",              "SELECT", "UPDATE"},
    {"ALTER*",                       "OWNER",         "OWNER",         "ALTER",  ""},
    {"SHOW_CREATETABLE",             "SELECT+",       "",              "SELECT", ""},
    {"SHOW_TABLESTATUS",             "SELECT",        "",              "",       ""},
    {"SHOWCOLUMNS",                  "SELECT",        "",              "",       ""},
    {"SHOWPARTITIONS",               "SELECT",        "",              "",       ""},
    {"DESCTABLE",                    "SELECT",        "",              "",       ""},
};
// clang-format on

class PrivilegeCheck {
public:
  PrivilegeCheck(const AccessContext &C, const ResolvedStatement &Statement)
      : Txn(C.Txn), Me(C), Statement(Statement) {}

  std::vector<std::string> run();

private:
  void checkStandard(const Requirement &Needs);
  void checkStandard(const Entity &Object, StringRef Privilege);
  std::string standardWritePrivileges(const Entity &Object) const;
  void checkLegacy(const Entity &Object, StringRef Privilege, bool IsInput);
  bool holdsLegacy(const Entity &Object, const Table &T, StringRef Privilege, StringRef Column,
                   bool IsInput);
  void lacks(StringRef Privilege, StringRef Object);
  /// Null for what is not there yet, or belongs to the session alone.
  TablePtr tableOf(const Entity &Object);

  Transaction &Txn;
  Identity Me;
  const ResolvedStatement &Statement;
  std::vector<std::string> Missing;
};

} // namespace

static auto words(StringRef Text) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  return Words;
}

static bool isTableOrPartition(const Entity &Object) {
  return Object.K == Entity::Table || Object.K == Entity::Partition;
}

static bool isPartOf(const Entity &Object, const Table &T) {
  return isTableOrPartition(Object) && Object.DatabaseName == T.Database && Object.Name == T.Name;
}

static bool runsScript(const Relation *R) {
  return isa<ScriptRelation>(R) || llvm::any_of(R->Inputs, runsScript);
}

void PrivilegeCheck::lacks(StringRef Privilege, StringRef Object) {
  std::string What = Privilege == "OWNER"   ? "ownership of"
                     : Privilege == "ADMIN" ? "the role admin for"
                     : Privilege.ends_with("+")
                         ? Privilege.drop_back().str() + " WITH GRANT OPTION on"
                         : Privilege.str() + " on";
  std::string Sentence = fmt::format("user {} needs {} {}", Me.user(), What, Object);
  if (!llvm::is_contained(Missing, Sentence))
    Missing.push_back(std::move(Sentence));
}

TablePtr PrivilegeCheck::tableOf(const Entity &Object) {
  TablePtr T =
      isTableOrPartition(Object) ? Txn.getTable(Object.DatabaseName, Object.Name) : nullptr;
  return T && !T->Temporary ? T : nullptr;
}

void PrivilegeCheck::checkStandard(const Entity &Object, StringRef Privilege) {
  if (Object.K == Entity::Database) {
    // Adding a table to a database, as IMPORT may, is its owner's right.
    DatabasePtr D = Txn.getDatabase(Object.DatabaseName);
    if (D && !Me.actsAs(D->Owner) && Statement.Operation != "ALTERVIEW_AS")
      lacks("OWNER", "database " + D->Name);
    return;
  }
  TablePtr T = tableOf(Object);
  if (T && !(Privilege == "OWNER"
                 ? T->Owner == Me.user()
                 : Me.holds(Me.grantsOn(*T), Privilege.rtrim('+'), "", Privilege.ends_with("+"))))
    lacks(Privilege, "table " + T->qualifiedName());
}

std::string PrivilegeCheck::standardWritePrivileges(const Entity &Object) const {
  if (isa<ast::UpdateStmt>(Statement.Syntax))
    return "UPDATE";
  if (isa<ast::DeleteStmt>(Statement.Syntax))
    return "DELETE";
  if (const auto *Merge = dyn_cast<ast::MergeStmt>(Statement.Syntax)) {
    static constexpr const char *Privileges[] = {" UPDATE", " DELETE", " INSERT"};
    std::string Needed;
    for (const ast::MergeClause &Clause : Merge->Clauses)
      Needed += Privileges[Clause.Action];
    return Needed;
  }
  bool Overwrites = llvm::any_of(Statement.Destinations, [&](const Destination &To) {
    return To.Overwrite && To.Target && isPartOf(Object, *To.Target);
  });
  return Overwrites ? "INSERT DELETE" : "INSERT";
}

void PrivilegeCheck::checkStandard(const Requirement &Needs) {
  if (llvm::any_of(Statement.Destinations,
                   [](const Destination &To) { return runsScript(To.Query); }))
    Missing.emplace_back("TRANSFORM is not allowed under SQL-standard authorization");
  if (Me.isAdmin())
    return;
  if (Needs.StandardOutput == "ADMIN")
    return lacks("ADMIN", Statement.Operation);

  // The table that UPDATE or DELETE changes needs no SELECT, and EXCHANGE's source no INSERT.
  bool ChangesRows = isa<ast::UpdateStmt, ast::DeleteStmt>(Statement.Syntax);
  bool Exchanges = Statement.Operation == "ALTERTABLE_EXCHANGEPARTITION";
  auto IsAmong = [](const Entity &Object, ArrayRef<Entity> Others) {
    return llvm::any_of(Others, [&](const Entity &Other) {
      return Other.DatabaseName == Object.DatabaseName && Other.Name == Object.Name;
    });
  };
  for (const Entity &Input : Statement.Inputs)
    if (!Input.ThroughView && isTableOrPartition(Input) &&
        !(ChangesRows && IsAmong(Input, Statement.Outputs)))
      for (StringRef Privilege : words(Needs.StandardInput))
        checkStandard(Input, Privilege);
  for (const Entity &Output : Statement.Outputs) {
    std::string Privileges =
        Needs.Operation == "QUERY" ? standardWritePrivileges(Output) : Needs.StandardOutput.str();
    if (!(Exchanges && IsAmong(Output, Statement.Inputs)))
      for (StringRef Privilege : words(Privileges))
        checkStandard(Output, Privilege);
  }
}

/// A privilege on a database covers its tables, and one on a table its partitions; unless the table
/// has PARTITION_LEVEL_PRIVILEGE, when each partition that exists answers for itself.
bool PrivilegeCheck::holdsLegacy(const Entity &Object, const Table &T, StringRef Privilege,
                                 StringRef Column, bool IsInput) {
  if (!T.isPartitioned() || !T.isTrue("PARTITION_LEVEL_PRIVILEGE"))
    return Me.holds(T.Grants, Privilege, Column);
  std::vector<PartitionPtr> Partitions;
  for (const Entity &Other : IsInput ? ArrayRef(Statement.Inputs) : ArrayRef(Object))
    if (Other.K == Entity::Partition && isPartOf(Other, T) &&
        partitionValues(Other.PartitionName).size() == T.PartitionKeys.size())
      if (PartitionPtr P = Txn.getPartitionByName(T, Other.PartitionName))
        Partitions.push_back(std::move(P));
  if (Partitions.empty())
    return Me.holds(T.Grants, Privilege, Column);
  return llvm::all_of(
      Partitions, [&](const PartitionPtr &P) { return Me.holds(P->Grants, Privilege, Column); });
}

void PrivilegeCheck::checkLegacy(const Entity &Object, StringRef Privilege, bool IsInput) {
  if (Object.ThroughView || Me.holds(Me.policy().GlobalGrants, Privilege) ||
      (Object.K != Entity::Database && !isTableOrPartition(Object)))
    return;
  DatabasePtr D = Txn.getDatabase(Object.DatabaseName);
  if (D && Me.holds(D->Grants, Privilege))
    return;
  if (Object.K == Entity::Database)
    return lacks(Privilege, "database " + Object.DatabaseName);
  TablePtr T = tableOf(Object);
  // A partition that is read is checked with its table, whose entity has the columns.
  if (!T || (IsInput && Object.K == Entity::Partition) ||
      holdsLegacy(Object, *T, Privilege, "", IsInput))
    return;
  bool ByColumns = false;
  for (const std::string &Column : Object.Columns) {
    if (!findColumn(T->Storage.Columns, Column))
      continue;
    ByColumns = true;
    if (!holdsLegacy(Object, *T, Privilege, Column, IsInput))
      lacks(Privilege, fmt::format("column {} of table {}", Column, T->qualifiedName()));
  }
  if (!ByColumns)
    lacks(Privilege, "table " + T->qualifiedName());
}

std::vector<std::string> PrivilegeCheck::run() {
  const Requirement *Needs = llvm::find_if(Requirements, [&](const Requirement &Row) {
    return Row.Operation.ends_with("*") ? Statement.Operation.starts_with(Row.Operation.drop_back())
                                        : Statement.Operation == Row.Operation;
  });
  if (Needs == std::end(Requirements))
    return {};
  if (!Me.isLegacy()) {
    checkStandard(*Needs);
    return Missing;
  }
  for (const Entity &Output : Statement.Outputs)
    for (StringRef Privilege : words(Needs->LegacyOutput))
      checkLegacy(Output, Privilege, /*IsInput=*/false);
  for (const Entity &Input : Statement.Inputs)
    for (StringRef Privilege : words(Needs->LegacyInput))
      checkLegacy(Input, Privilege, /*IsInput=*/true);
  return Missing;
}

static bool isEnabled(const AccessContext &C) {
  // Hive's ConfOnly manager prepares tables for the check, and leaves making it to a server.
  return C.Conf.get(setting::SecurityAuthorizationEnabled) &&
         !C.Conf.get(setting::SecurityAuthorizationManager).contains("SQLStdConfOnly");
}

std::vector<std::string> missingPrivileges(const AccessContext &C,
                                           const ResolvedStatement &Statement) {
  return PrivilegeCheck(C, Statement).run();
}

void authorize(const AccessContext &C, const ResolvedStatement &Statement) {
  if (!isEnabled(C))
    return;
  std::vector<std::string> Missing = missingPrivileges(C, Statement);
  if (Missing.empty())
    return;
  Error Denied(ErrorMsg::ACCESS_DENIED, {}, "permission denied: " + Missing.front());
  Denied.Notes.assign(Missing.begin() + 1, Missing.end());
  throw Denied;
}

void authorizeCommand(const AccessContext &C, StringRef Command) {
  if (isEnabled(C))
    Identity(C).requireAdmin("run " + Command.str());
}

} // namespace hivec
