#include "Project/Lineage/Collector.h"

#include "Driver/Secrets.h"
#include "Emit/Lineage/Trace.h"
#include "Metastore/Catalog.h"
#include "Project/Lineage/Locations.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec::lineage {
namespace {

/// A hidden setting's value may have been substituted into it.
std::string shownStatement(const HookContext &Context) {
  std::string Text = withoutCredentials(StringRef(Context.Text.Text).trim());
  return redactSecrets(withSecretsMasked(Context.TheSession.settings(), Text).value_or(Text));
}

class Collector : public JobObserver {
public:
  explicit Collector(TablesToKeep Keep) : NeedsCatalog(Keep == TablesToKeep::All) {}

  void beginJob(const Job &TheJob) override {
    endJob();
    Current = {.Name = TheJob.Name};
  }
  void run(HookEvent Event, const HookContext &Context) override;
  void endStatement(const Outcome &Ended) override;
  RepositoryLineage finish();

private:
  void endJob();
  unsigned scopeOfJob();
  void addFlow(Flow Traced);
  void addUndefinedViews();

  RepositoryLineage Result;
  bool NeedsCatalog, Compiled = false;
  SourcePlace Unfinished; ///< The SQL statement that has begun, and not yet come to its end.
  PlaceFinder Finder;
  std::map<Dataset, Flow> ViewsRead;
  TableLocations Locations;
  std::multimap<std::pair<Place, Dataset>, size_t> FlowIndices;
  std::map<std::pair<Place, std::string>, size_t> MissingIndices;
  /// By the place of the first, the flows that each scope has; and the scope.
  std::multimap<Place, std::pair<std::vector<Flow>, unsigned>> Scopes;

  TracedJob Current;
  std::vector<Flow> Flows;
  std::map<Dataset, Table> Tables;
  TableLocations LocationsOfJob;
};

} // namespace

/// Jobs may meet one table in several shapes, and it then has the columns of all.
static void addTable(std::map<Dataset, Table> &Tables, const Dataset &Name, const Table &T) {
  auto [Entry, IsNew] = Tables.try_emplace(Name, T);
  Table &Known = Entry->second;
  if (IsNew || Known.Storage.Columns == T.Storage.Columns)
    return;
  std::set<std::string> Names;
  for (const Column &Each : Known.allColumns())
    Names.insert(Each.Name);
  llvm::copy_if(T.Storage.Columns, std::back_inserter(Known.Storage.Columns),
                [&](const Column &Each) { return !Names.contains(Each.Name); });
}

static void addJobName(std::vector<std::string> &Jobs, const std::string &Name) {
  if (Jobs.empty() || Jobs.back() != Name)
    Jobs.push_back(Name);
}

void Collector::run(HookEvent Event, const HookContext &Context) {
  if (std::exchange(NeedsCatalog, false)) {
    Transaction &Txn = Context.TheSession.transaction();
    Catalog &Metadata = Txn.catalog();
    // A live catalog's tables come as statements name them.
    for (const std::string &Database : Metadata.listDatabases())
      for (const std::string &Name : Txn.homeCatalog().permanent().listTables(Database))
        if (TablePtr T = Metadata.getTable(Database, Name))
          addTable(Result.Tables, datasetOf(*T), *T);
  }
  if (Event == HookEvent::PreDriverRun)
    Unfinished = Context.Text.written({0, 1});
  else if (Event == HookEvent::PostDriverRun)
    Unfinished = {};
  if (Event != HookEvent::PostExecute)
    return;
  Compiled = true;
  TracedStatement Traced = traceStatement(*Context.Statement, *Context.Ctx, {Context.Text, Finder});
  for (const auto &[Name, T] : Traced.Tables)
    addTable(Tables, Name, *T);
  LocationsOfJob.insert(Traced.Locations.begin(), Traced.Locations.end());
  ViewsRead.merge(Traced.Views);
  std::erase_if(Traced.Flows,
                [](const Flow &Each) { return Each.Kind == FlowKind::Query && Each.Uses.empty(); });
  if (!Traced.Flows.empty())
    Current.Statements.push_back(shownStatement(Context));
  llvm::move(Traced.Flows, std::back_inserter(Flows));
}

void Collector::endStatement(const Outcome &Ended) {
  SourcePlace Stopped = std::exchange(Unfinished, {});
  if (std::exchange(Compiled, false) || !(Ended.Failure || Stopped))
    return;
  // Only a statement that could not be parsed stops without an error.
  Diagnostic Failure = Ended.Failure.value_or(Diagnostic{
      .Message = "not checked: the statement cannot be read without the values of its variables",
      .File = Stopped.File,
      .Range = Stopped.Range});
  Place At = Failure.File && Failure.Range.isValid() ? Finder.find({Failure.File, Failure.Range})
                                                     : Place();
  auto [Entry, IsNew] = MissingIndices.try_emplace({At, Failure.Message}, Result.Missing.size());
  if (IsNew)
    Result.Missing.push_back({At, {}, Failure.Message});
  addJobName(Result.Missing[Entry->second].Jobs, Current.Name);
}

/// Jobs that do the very same with their own tables share a scope, so that their flows merge.
unsigned Collector::scopeOfJob() {
  std::vector<Flow> Local;
  for (Flow &Each : Flows) {
    bool IsLocal = false;
    Each.forEachDataset([&](const Dataset &Which) { IsLocal |= Which.Scope != 0; });
    if (IsLocal)
      Local.push_back(Each);
  }
  Place First = Local.empty() ? Place() : Local.front().At;
  for (const auto &[At, Known] : llvm::make_range(Scopes.equal_range(First)))
    if (Known.first == Local)
      return Known.second;
  return Scopes.emplace(First, std::pair(std::move(Local), Scopes.size() + 1))->second.second;
}

void Collector::addFlow(Flow Traced) {
  std::pair Key(Traced.At, Traced.Target);
  size_t Index = Result.Flows.size();
  for (const auto &Entry : llvm::make_range(FlowIndices.equal_range(Key)))
    if (Result.Flows[Entry.second] == Traced)
      Index = Entry.second;
  if (Index == Result.Flows.size()) {
    FlowIndices.emplace(Key, Index);
    Result.Flows.push_back({std::move(Traced)});
  }
  addJobName(Result.Flows[Index].Jobs, Current.Name);
  Current.Flows.push_back(Index);
}

void Collector::endJob() {
  unsigned Scope = scopeOfJob();
  auto Enclose = [&](Dataset &Which) { Which.Scope = Which.Scope ? Scope : 0; };
  for (const auto &[Key, T] : std::exchange(Tables, {})) {
    Dataset Name = Key;
    Enclose(Name);
    addTable(Result.Tables, Name, T);
  }
  for (std::pair<Dataset, Dataset> Each : std::exchange(LocationsOfJob, {})) {
    Enclose(Each.first);
    Enclose(Each.second);
    Locations.insert(std::move(Each));
  }
  if (Flows.empty())
    return;
  Current.File = Flows.front().At.File;
  for (Flow &Each : std::exchange(Flows, {})) {
    Each.forEachDataset(Enclose);
    addFlow(std::move(Each));
  }
  Result.Jobs.push_back(std::move(Current));
}

void Collector::addUndefinedViews() {
  for (const Flow &Each : Result.Flows)
    ViewsRead.erase(Each.Target);
  for (Flow &Definition : llvm::make_second_range(ViewsRead))
    Result.Flows.push_back({std::move(Definition)});
}

RepositoryLineage Collector::finish() {
  endJob();
  addUndefinedViews();
  connectThroughFiles(Result, std::move(Locations));
  return std::move(Result);
}

TracedRepository traceRepository(SessionOptions Options, const CheckInputs &Inputs,
                                 TablesToKeep Keep) {
  auto Observer = std::make_shared<Collector>(Keep);
  Options.CreatesAnew = true;
  CheckReport Report = checkJobs(std::move(Options), Inputs, Observer);
  return {Observer->finish(), std::move(Report)};
}

} // namespace hivec::lineage
