#include "Spark/SparkScript.h"

#include "AST/DDL.h"
#include "AST/Stmt.h"
#include "Basic/Quoting.h"
#include "Basic/TypeParts.h"
#include "Driver/Session.h"
#include "Emit/Spark/SparkQuery.h"
#include "Iceberg/TableView.h"
#include "Jvm/SessionClasses.h"
#include "Metastore/Catalog.h"
#include "Parse/Parser.h"
#include "Sema/DDL/PrintDDL.h"
#include "Sema/DDL/TableKinds.h"
#include "Sema/Sema.h"
#include "Storage/Format.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// Whether Spark reads the statement as Hive does.
bool staysAsWritten(const ast::Stmt &Statement) {
  using ast::AlterAction, ast::ObjectKind;
  if (auto *Drop = dyn_cast<ast::DropStmt>(&Statement))
    return Drop->Object <= ObjectKind::View;
  if (auto *Alter = dyn_cast<ast::AlterTableStmt>(&Statement))
    return llvm::is_contained({AlterAction::Rename, AlterAction::SetProperties,
                               AlterAction::UnsetProperties, AlterAction::SetLocation,
                               AlterAction::AddPartitions, AlterAction::DropPartitions,
                               AlterAction::RenamePartition},
                              Alter->Action) ||
           (Alter->Action == AlterAction::AddColumns && !Alter->Cascade);
  return isa<ast::CreateDatabaseStmt, ast::UseStmt, ast::LoadStmt, ast::TruncateStmt, ast::MsckStmt,
             ast::AnalyzeStmt, ast::ShowStmt, ast::DescribeStmt>(Statement);
}

/// Macros and functions are resolved into the queries that call them.
bool leavesNoTrace(const ast::Stmt &Statement) {
  auto *Drop = dyn_cast<ast::DropStmt>(&Statement);
  return isa<ast::CreateMacroStmt, ast::CreateFunctionStmt>(Statement) ||
         (Drop && Drop->Object >= ast::ObjectKind::Function);
}

std::string nameForSpark(const Table &T) {
  if (T.View && T.View->IsQualified)
    spark::untranslatable("a branch, a tag, an earlier version or a metadata table");
  return printTableName(T);
}

class Translator : public Hook {
public:
  Translator(std::string &Out, const Settings &Conf)
      : Out(Out), Conf(Conf), Queries(Conf, nameForSpark) {
    for (auto [Name, Value] : spark::requiredSettings())
      Out += fmt::format("SET {}={};\n", Name, Value);
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event == HookEvent::SkippedCommand)
      spark::untranslatable("a shell or DFS command");
    if (Event == HookEvent::PostDriverRun &&
        isa<ast::TransactionStmt, ast::ExplainStmt>(Context.Syntax))
      spark::untranslatable("this statement");
    if (Event != HookEvent::PostExecute || leavesNoTrace(*Context.Syntax))
      return;
    // Without its classes, no function was translated that could need them.
    if (Context.TheSession.runsClasses())
      for (const std::string &Jar : Context.TheSession.classes().jars().locations())
        if (AddedJars.insert(Jar).second)
          Out += fmt::format("\n{};", spark::addJarStatement(Jar));
    for (const Entity &Output : Context.Statement->Outputs)
      if (Output.K == Entity::Table)
        if (TablePtr T = Context.TheSession.transaction().catalog().getTable(Output.DatabaseName,
                                                                             Output.Name);
            T && T->isIceberg())
          spark::untranslatable("a change to an Iceberg table");
    if (auto *Create = dyn_cast<ast::CreateTableStmt>(Context.Syntax))
      createTable(*Create, Context);
    else if (auto *View = dyn_cast<ast::CreateViewStmt>(Context.Syntax);
             View && !View->Materialized)
      createView(*View, Context);
    else if (staysAsWritten(*Context.Syntax))
      return emit(Context.Text.Text);
    else if (!isa<ast::QueryStmt, ast::InsertStmt, ast::MultiInsertStmt>(Context.Syntax))
      spark::untranslatable("this statement");
    for (const Destination &To : Context.Statement->Destinations)
      emit(insertClause(To, *Context.Statement) + named(To));
  }

private:
  /// A timestamp without a zone is one in UTC. Hive 2.3's classes know only the zone of the JVM.
  void followZone() {
    Conventions Rules(Conf);
    bool IsZoneless = Rules.has(Feature::ZonelessTimestamps);
    if (!IsZoneless && &Rules.zone() != &TimeZone::ofProcess())
      spark::untranslatable("a session with a time zone of its own");
    if (std::exchange(IsInUtc, IsZoneless) != IsZoneless)
      Out += IsZoneless ? "\nSET spark.sql.session.timeZone=UTC;\n"
                        : "\nRESET spark.sql.session.timeZone;\n";
  }

  /// Parquet and Avro hold instants, which Spark in UTC takes for other times than Hive 3 does.
  void checkStored(const Table &T, const Column &Stored) const {
    FileKind Kind = fileKind(T.Storage.InputFormat);
    if (Conf.dialect().has(Feature::ZonelessTimestamps) &&
        holdsKind(Stored.Ty, TypeKind::Timestamp) &&
        (Kind == FileKind::Parquet || Kind == FileKind::Avro))
      spark::untranslatable(
          fmt::format("the timestamp {} in the files of {}", Stored.Name, T.qualifiedName()));
  }

  void emit(StringRef Statement) {
    followZone();
    for (const std::string &Declaration : Queries.takeDeclarations())
      Out += "\n" + Declaration + ";";
    Out += fmt::format("\n{};\n", Statement);
  }

  static TablePtr find(const ast::TableName &Name, const HookContext &Context) {
    return Context.TheSession.transaction().catalog().getTable(
        Name.Database ? Name.Database.Text : Context.TheSession.state().Database, Name.Table.Text);
  }

  void createTable(const ast::CreateTableStmt &Create, const HookContext &Context) {
    TablePtr T = find(Create.Table, Context);
    if (T->Temporary || T->isNonNative() || T->isTransactional() || !T->Constraints.empty())
      spark::untranslatable("a table that is temporary, transactional, constrained or STORED BY",
                            Create.Table.Range);
    // Spark has no external table whose files go with it, but that is what its managed ones are.
    Table Declared = *T;
    if (Conf.dialect().has(Feature::PurgedExternalTables) && T->isTrue("external.table.purge")) {
      Declared.Kind = TableKind::Managed;
      ddl::eraseExternalProperties(Declared.Params);
      if (Create.Location)
        spark::untranslatable("a table with a LOCATION whose files are dropped with it",
                              Create.Table.Range);
    }
    std::string Text = printCreateTable(Declared, {.Location = bool(Create.Location)});
    if (Create.IfNotExists)
      Text.insert(Text.find("TABLE ") + strlen("TABLE "), "IF NOT EXISTS ");
    emit(Text);
  }

  void createView(const ast::CreateViewStmt &Create, const HookContext &Context) {
    TablePtr View = find(Create.View, Context);
    SourceText Text = SourceText::whole("<view>", "SELECT * FROM " + printTableName(*View));
    ast::ASTContext Syntax;
    QueryContext Ctx(Context.Ctx->Functions);
    SemaContext Analysis{Context.TheSession.settings(),
                         Context.TheSession.diagnostics(),
                         Context.TheSession.transaction().catalog(),
                         Context.TheSession.transaction().files(),
                         Ctx,
                         *Context.TheSession.state().Functions,
                         Text};
    ResolvedStatement Query = analyze(Analysis, *parseStatement(Text, Syntax));
    emit(fmt::format("CREATE {} {} AS\n{}",
                     Create.IfNotExists ? "VIEW IF NOT EXISTS" : "OR REPLACE VIEW",
                     printTableName(*View), named(Query.Destinations[0])));
  }

  /// The query, under the user's names for its columns.
  std::string named(const Destination &To) {
    std::string Query = Queries.write(*To.Query);
    for (auto [Source, Index] : Queries.usedColumns())
      checkStored(*Source, Source->Storage.Columns[Index]);
    if (To.Target)
      for (const Column &Stored : To.Target->Storage.Columns)
        checkStored(*To.Target, Stored);
    if (To.K != Destination::Result)
      return Query;
    std::vector<std::string> Items;
    for (auto [Id, Name] : llvm::zip(To.Query->Outputs, To.ColumnNames))
      Items.push_back(spark::columnName(Id) + " AS " + quoteName(Name.substr(Name.find('.') + 1)));
    return fmt::format("SELECT {}\nFROM ({})", llvm::join(Items, ", "), Query);
  }

  static std::string insertClause(const Destination &To, const ResolvedStatement &Statement) {
    if (To.K == Destination::Result)
      return "";
    if (To.K == Destination::Directory) {
      std::vector<std::string> Properties;
      for (const auto &[Name, Value] : To.Format.Properties)
        Properties.push_back(quoteString(Name) + "=" + quoteString(Value));
      return fmt::format(
          "INSERT OVERWRITE {}DIRECTORY {}\nROW FORMAT SERDE {}{}\nSTORED AS INPUTFORMAT {} "
          "OUTPUTFORMAT {}\n",
          To.IsLocal ? "LOCAL " : "", quoteString(To.Path), quoteString(To.Format.SerDe),
          Properties.empty() ? "" : " WITH SERDEPROPERTIES (" + llvm::join(Properties, ", ") + ")",
          quoteString(To.Format.InputFormat), quoteString(To.Format.OutputFormat));
    }
    const Table &T = *To.Target;
    if (T.Storage.NumBuckets > 0)
      spark::untranslatable("a write to a bucketed table");
    // Each branch of a multi-insert becomes a statement, and would see what the one before wrote.
    auto IsTarget = [&](const Entity &Object) {
      return Object.DatabaseName == T.Database && Object.Name == T.Name;
    };
    if (Statement.Destinations.size() > 1 && llvm::any_of(Statement.Inputs, IsTarget))
      spark::untranslatable("a multi-insert into a table that it reads");
    std::vector<std::string> Keys;
    for (auto [Index, Key] : llvm::enumerate(T.PartitionKeys))
      Keys.push_back(quoteName(Key.Name) + (Index < To.StaticPartition.size()
                                                ? "=" + quoteString(To.StaticPartition[Index])
                                                : ""));
    return fmt::format("INSERT {} TABLE {}{}{}\n", To.Overwrite ? "OVERWRITE" : "INTO",
                       printTableName(T),
                       Keys.empty() ? "" : " PARTITION (" + llvm::join(Keys, ", ") + ")",
                       To.IfNotExists ? " IF NOT EXISTS" : "");
  }

  std::string &Out;
  const Settings &Conf;
  bool IsInUtc = false;
  std::set<std::string> AddedJars;
  spark::QueryWriter Queries;
};

} // namespace

std::shared_ptr<Hook> createSparkTranslator(std::string &Out, const Settings &Conf) {
  return std::make_shared<Translator>(Out, Conf);
}

} // namespace hivec
