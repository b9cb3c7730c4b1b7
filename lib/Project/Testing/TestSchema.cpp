#include "Project/Testing/TestSchema.h"

#include "Basic/Quoting.h"
#include "Metastore/Catalog.h"
#include "Project/JobStart.h"
#include "Project/Testing/InferredColumns.h"
#include "Project/Testing/TestInputs.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

std::string describeDiagnostic(const Diagnostic &Finding) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Finding.print(OS);
  return Text;
}

/// Whether a CREATE failed only as its columns come from a schema or a class on the cluster.
static bool lacksOnlyColumns(const SchemaLog::Entry &Statement, const Diagnostic &Cause) {
  return Cause.Code == ErrorMsg::UNMAPPED_LOCATION ||
         (Cause.Code == ErrorMsg::INVALID_TBL_DDL_SERDE &&
          StringRef(Statement.Text).contains_insensitive("serde"));
}

TableKey TestSchema::keyOf(const TableSpec &Given) const {
  auto [Database, Name] =
      splitTableName(Given.Name, Tested.Database ? StringRef(Tested.Database->Value)
                                                 : StringRef(DefaultDatabaseName));
  return {Database.lower(), Name.lower()};
}

bool TestSchema::define(Session &NewSession, SchemaLog &Client) {
  TheSession = &NewSession;
  Log = &Client;
  createMissingDatabases(NewSession, Databases);
  for (const Table &Each : llvm::make_second_range(Tables))
    install(Each);
  for (const auto &[Key, Each] : Functions)
    install(Key.Database, Each);

  std::vector<Job> Declarations;
  for (const Script &Each : Spec.Schema)
    Declarations.emplace_back(jobOfScript(Each)).Database = Tested.Database;
  llvm::append_range(Declarations, Suite.Schema);
  // The scripts under test make their own tables.
  for (const Script &Own : Tested.Scripts)
    llvm::erase_if(Declarations,
                   [&](const Job &Each) { return Each.Scripts[0]->text() == Own->text(); });
  SchemaSources Sources{Suite.Init, Declarations, {}, Suite.Repo.config().Databases};
  llvm::append_range(Sources.Others, llvm::make_pointer_range(Creators));
  // A test's own variables hold over those of hivec.yaml.
  for (Job &Each : llvm::concat<Job>(Declarations, Creators))
    llvm::erase_if(Each.Variables, [](const JobValue &Value) { return Value.IsForAllJobs; });
  Client.learn(NewSession, Sources);
  if (Tested.Database)
    createMissingDatabases(NewSession, Tested.Database->Value);
  return checkInlineSchema();
}

/// A file of DDL serves many tests, but what is written in a test is all meant for it.
bool TestSchema::checkInlineSchema() {
  for (const SchemaLog::Entry &Each : Log->entries()) {
    if (Each.HasRun || Each.File->name() != File.path() ||
        !llvm::is_contained(Spec.Schema, Each.File))
      continue;
    if (const Diagnostic *Cause = Log->causeOf(Each)) {
      if (lacksOnlyColumns(Each, *Cause)) // An input may still define the table.
        continue;
      if (Cause->Missing && supply(*Cause->Missing, Asker::Script) != Supply::None)
        return false;
      fail(ErrorMsg::INVALID_SETTING, "{}", describeDiagnostic(*Cause) + explain(*Cause));
    }
    if (Each.IsSql && !StringRef(Each.Text).starts_with_insensitive("drop"))
      fail(ErrorMsg::INVALID_SETTING,
           "{}: 'schema' runs only definitions; give rows under 'inputs', and other statements "
           "under 'scripts' or 'sql'",
           Each.Written.describe());
  }
  return true;
}

const TestInput *TestSchema::findInput(const TableKey &Key) const {
  auto Found =
      llvm::find_if(Spec.Inputs, [&](const TestInput &Each) { return keyOf(Each) == Key; });
  return Found == Spec.Inputs.end() ? nullptr : &*Found;
}

const TableSpec *TestSchema::findTypedColumns(const TableKey &Key) const {
  if (const TestInput *Input = findInput(Key); Input && !Input->Columns.empty())
    return Input;
  for (const Expectation &Each : Spec.Expectations)
    if (keyOf(Each) == Key && !Each.Columns.empty())
      return &Each;
  return nullptr;
}

/// Most names do not depend on the test's variables, and so all tests share one schema for them.
template <typename F>
std::invoke_result_t<F, const RepositorySchema &> TestSchema::askRepository(F Ask) {
  if (!Spec.JobName)
    return {};
  auto Answer = Ask(Cache.schemaWith({}));
  return Answer ? Answer : Ask(Cache.schemaWith(Spec.Variables));
}

TestSchema::Supply TestSchema::supply(const MissingName &Missing, Asker Who) {
  if (Missing.K == MissingName::Database)
    return supplyDatabase(Missing.DatabaseName);
  if (Missing.K == MissingName::Function)
    return supplyFunction(Missing);
  return supplyTable({Missing.DatabaseName, Missing.Name}, Who);
}

TestSchema::Supply TestSchema::supplyDatabase(const std::string &Name) {
  auto IsIn = [&](const TableSpec &Each) { return keyOf(Each).Database == Name; };
  if (llvm::is_contained(Databases, Name) ||
      !(llvm::any_of(Spec.Inputs, IsIn) || llvm::any_of(Spec.Expectations, IsIn) ||
        askRepository([&](const RepositorySchema &All) { return All.hasDatabase(Name); })))
    return Supply::None;
  createMissingDatabases(*TheSession, Databases.emplace_back(Name));
  return Supply::Now;
}

TestSchema::Supply TestSchema::supplyFunction(const MissingName &Missing) {
  auto [First, Second] = StringRef(Missing.Name).split('.');
  TableKey Key{Second.empty() ? Missing.DatabaseName : First.str(),
               (Second.empty() ? First : Second).str()};
  if (Functions.contains(Key))
    return Supply::None;
  // With such a class, a binding may name the function with its database too.
  PermanentFunction New{Key.Name, Key.qualifiedName()};
  if (llvm::none_of(TheSession->options().Providers, [&](const auto &Each) {
        return !Each->runsCodeToCompile() && Each->find({New.Name, New.ClassName});
      })) {
    const PermanentFunction *Declared = askRepository(
        [&](const RepositorySchema &All) { return All.findFunction(Key.Database, Key.Name); });
    if (!Declared)
      return Supply::None;
    New = *Declared;
  }
  install(Key.Database, Functions[Key] = New);
  return Supply::Now;
}

TestSchema::Supply TestSchema::supplyTable(const TableKey &Key, Asker Who) {
  if (Tables.contains(Key) || !BeingSupplied.insert(Key).second)
    return Supply::None;
  llvm::scope_exit Done([&] { BeingSupplied.erase(Key); });
  const TestInput *Input = Who == Asker::Script ? findInput(Key) : nullptr;
  const TableSpec *Typed = Who == Asker::Script ? findTypedColumns(Key) : nullptr;

  bool HasBrokenDefinition = false;
  for (auto [Statement, IsView] : Log->creationsOf(Key))
    if (const Diagnostic *Cause = Log->causeOf(*Statement)) {
      if (Cause->Missing && supply(*Cause->Missing, Asker::Script) != Supply::None)
        return Supply::NextAttempt;
      // These are right where the scripts are deployed.
      HasBrokenDefinition |= !(IsView && Cause->Missing) && !lacksOnlyColumns(*Statement, *Cause);
    }
  if (!HasBrokenDefinition)
    if (Supply Found = supplyFromRepository(Key); Found != Supply::None)
      return Found;
  if (Typed && Typed != Input)
    return add(Key, Typed->Columns, {});
  if (!Input || (HasBrokenDefinition && !Typed))
    return Supply::None;
  TableShape Shape = shapeOfInput(File, *Input);
  if (!Typed)
    Inferred.insert(Key);
  return add(Key, Shape.Columns, Shape.PartitionKeys);
}

TestSchema::Supply TestSchema::supplyFromRepository(const TableKey &Key) {
  std::vector<TableKey> Under;
  std::optional<Table> Found = askRepository([&](const RepositorySchema &All) {
    std::optional<Table> T = All.findTable(Key, Tested);
    if (T && T->isView())
      Under = All.tablesUnder(*T);
    return T;
  });
  if (Found) {
    for (const TableKey &Each : Under)
      if (!TheSession->transaction().catalog().getTable(Each.Database, Each.Name))
        supplyTable(Each, Asker::Script);
    return add(std::move(*Found));
  }
  // Its definition may need the test's inputs or functions; and if it is wrong, that shows how.
  const Job *Creator =
      askRepository([&](const RepositorySchema &All) { return All.findCreator(Key, Tested); });
  if (!Creator || llvm::any_of(Creators, [&](const Job &Old) { return Old.Name == Creator->Name; }))
    return Supply::None;
  Creators.push_back(*Creator);
  return Supply::NextAttempt;
}

TestSchema::Supply TestSchema::add(const TableKey &Key, ArrayRef<Field> Columns,
                                   ArrayRef<Field> PartitionKeys) {
  return add(plainTable(Key, Columns, PartitionKeys));
}

TestSchema::Supply TestSchema::add(Table New) {
  TableKey Key{New.Database, New.Name};
  install(Tables[Key] = std::move(New));
  return Supply::Now;
}

void TestSchema::install(const Table &New) {
  createMissingDatabases(*TheSession, New.Database);
  TheSession->transaction().editor().createTable(New);
  TheSession->transaction().commit();
}

void TestSchema::install(const std::string &Database, const PermanentFunction &New) {
  createMissingDatabases(*TheSession, Database);
  Transaction &Txn = TheSession->transaction();
  if (DatabasePtr Old = Txn.catalog().getDatabase(Database)) {
    hivec::Database Changed = *Old;
    Changed.Functions.push_back(New);
    Txn.editor().alterDatabase(std::move(Changed));
    Txn.commit();
  }
}

std::string TestSchema::explainAbsence(const TableKey &First) const {
  std::string Text;
  std::set<TableKey> Seen;
  for (TableKey Key = First; Seen.insert(Key).second;)
    for (auto [Statement, IsView] : Log->creationsOf(Key))
      if (const Diagnostic *Cause = Log->causeOf(*Statement)) {
        Text += fmt::format("the schema did not define {}.{}, because of this:\n{}", Key.Database,
                            Key.Name, describeDiagnostic(*Cause));
        if (Cause->Missing && Cause->Missing->K == MissingName::Table)
          Key = {Cause->Missing->DatabaseName, Cause->Missing->Name};
        break;
      }
  return Text;
}

std::string TestSchema::explain(const Diagnostic &Failure) const {
  if (Failure.Missing && Failure.Missing->K == MissingName::Table) {
    std::string Cause = explainAbsence({Failure.Missing->DatabaseName, Failure.Missing->Name});
    return !Cause.empty() ? Cause
                          : "note: a test defines a table in 'schema', or by its 'columns' or rows "
                            "under 'inputs'\n";
  }
  std::string Text;
  if (Failure.Code == ErrorMsg::INVALID_COLUMN || Failure.Code == ErrorMsg::INVALID_TABLE_OR_COLUMN)
    for (const SchemaLog::Entry &Each : Log->entries())
      if (!Each.HasRun && Each.Failure && StringRef(Each.Text).starts_with_insensitive("alter"))
        Text += "this part of the schema failed:\n" + describeDiagnostic(*Each.Failure);
  for (const TableKey &Key : Inferred) {
    std::vector<std::string> Columns;
    for (const Column &Each : Tables.at(Key).allColumns())
      Columns.push_back(Each.Name + " " + Each.Ty->name());
    Text += fmt::format("note: {}.{} is ({}), as its input shows; 'columns' can say otherwise\n",
                        Key.Database, Key.Name, llvm::join(Columns, ", "));
  }
  return Text;
}

} // namespace hivec
