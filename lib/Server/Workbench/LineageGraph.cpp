// The lineage of the server's repository: a graph of its datasets, and then, for the column that
// the user picks, what `hivec impact` finds in both directions. A dataset goes by its index.
#include "Emit/Lineage/Formats.h"
#include "Project/Lineage/Collector.h"
#include "Project/Lineage/Impact.h"
#include "Project/Repository.h"
#include "Server/Workbench/Calls.h"

#include <llvm/ADT/MapVector.h>

namespace hivec::workbench {
namespace {

using lineage::Dataset;
using lineage::RepositoryLineage;

/// Those that any flow touches, in order, each with the names and types of its columns.
class DatasetList {
public:
  explicit DatasetList(const RepositoryLineage &Lineage) {
    for (const lineage::JobFlow &Each : Lineage.Flows) {
      add(Lineage, Each.Target);
      for (const lineage::WrittenColumn &Written : Each.Columns)
        addColumn(Each.Target, Written.Name, Written.Ty);
    }
    for (const lineage::JobFlow &Each : Lineage.Flows)
      Each.forEachLink([&](const lineage::Link &Source) {
        if (Source.BehindView)
          return;
        add(Lineage, Source.From.Of);
        addColumn(Source.From.Of, Source.From.Column, Type::unknown());
      });
    for (auto [Index, Entry] : llvm::enumerate(Datasets))
      Entry.second.Index = Index;
  }

  size_t indexOf(const Dataset &Which) const { return Datasets.at(Which).Index; }
  const Dataset &at(size_t Index) const {
    if (Index >= Datasets.size())
      fail(ErrorMsg::GENERIC_ERROR, "the lineage has no such dataset");
    return std::next(Datasets.begin(), ptrdiff_t(Index))->first;
  }

  json::Array encode() const {
    json::Array Encoded;
    for (const auto &[Which, Known] : Datasets) {
      json::Array Columns;
      for (const auto &[Name, Ty] : Known.Columns)
        Columns.push_back(
            json::Object{{"name", jsonText(Name)},
                         {"type", Ty->is(TypeKind::Unknown) ? "" : jsonText(Ty->name())}});
      Encoded.push_back(json::Object{{"name", jsonText(Which.Name)},
                                     {"kind", lineage::datasetKindName(Which.K)},
                                     {"isLocal", Which.Scope != 0},
                                     {"columns", std::move(Columns)}});
    }
    return Encoded;
  }

private:
  struct Entry {
    size_t Index = 0;
    llvm::MapVector<std::string, const Type *, std::map<std::string, unsigned>> Columns;
  };

  void add(const RepositoryLineage &Lineage, const Dataset &Which) {
    auto Declared = Lineage.Tables.find(Which);
    if (Datasets.try_emplace(Which).second && Declared != Lineage.Tables.end())
      for (const Column &Each : Declared->second.allColumns())
        addColumn(Which, Each.Name, Each.Ty);
  }
  void addColumn(const Dataset &Which, const std::string &Name, const Type *Ty) {
    if (!Name.empty())
      Datasets[Which].Columns.try_emplace(Name, Ty);
  }

  std::map<Dataset, Entry> Datasets;
};

json::Array encodeFlows(const RepositoryLineage &Lineage, const DatasetList &Datasets) {
  std::map<std::pair<size_t, size_t>, std::set<std::string>> Places;
  for (const lineage::JobFlow &Each : Lineage.Flows)
    Each.forEachLink([&](const lineage::Link &Source) {
      if (!Source.BehindView)
        Places[{Datasets.indexOf(Source.From.Of), Datasets.indexOf(Each.Target)}].insert(
            jsonText(Each.At.describe()));
    });
  json::Array Flows;
  for (const auto &[Ends, Written] : Places)
    Flows.push_back(
        json::Object{{"from", Ends.first}, {"to", Ends.second}, {"places", json::Array(Written)}});
  return Flows;
}

json::Array encodeSteps(ArrayRef<lineage::Dependency> Steps, const DatasetList &Datasets) {
  auto EncodePart = [&](const lineage::Part &Which) {
    return json::Object{{"dataset", Datasets.indexOf(Which.Of)},
                        {"column", jsonText(Which.Column)},
                        {"name", jsonText(Which.name())}};
  };
  json::Array Encoded;
  for (const lineage::Dependency &Step : Steps)
    Encoded.push_back(
        json::Object{{"reached", EncodePart(Step.Reached)},
                     {"from", EncodePart(Step.From)},
                     {"depth", Step.Depth},
                     {"roles", json::Array(llvm::map_range(Step.Roles, lineage::roleName))},
                     {"place", jsonText(Step.At.describe())}});
  return Encoded;
}

} // namespace

json::Object traceLineage(const Call &Asked) {
  const Service &Server = Asked.Server;
  std::shared_ptr<Tab> Own = Asked.tab();
  if (!Server.Repository.Root)
    return json::Object{{"hasRepository", false}};
  if (!seesAllTables(Asked.Server, *Own->image()))
    fail(ErrorMsg::ACCESS_DENIED,
         "lineage names every table and column, so it needs the role admin: run SET ROLE admin");

  const Repository Repo(Server.Repository, {*Server.Repository.Root});
  auto Traced = std::make_shared<RepositoryLineage>(
      lineage::traceRepository(Server.CheckOptions, inputsOf(Repo, Server.Init),
                               lineage::TablesToKeep::Used)
          .Lineage);
  Own->setLineage(Traced);
  DatasetList Datasets(*Traced);
  return json::Object{{"hasRepository", true},
                      {"datasets", Datasets.encode()},
                      {"flows", encodeFlows(*Traced, Datasets)},
                      {"leftOut", lineage::leftOutAsJson(Traced->Missing)}};
}

json::Object traceImpact(const Call &Asked) {
  std::shared_ptr<const RepositoryLineage> Traced = Asked.tab()->lineage();
  DatasetList Datasets(*Traced);
  const lineage::Part Subject{Datasets.at(Asked.In.number("dataset")),
                              Asked.In.textOr("column", "").str()};
  auto Follow = [&](lineage::Direction Way) {
    lineage::Impact Found = lineage::findImpact(*Traced, Subject, Way);
    return json::Object{
        {"values", encodeSteps(Subject.Column.empty() ? Found.Datasets : Found.Values, Datasets)},
        {"rows", encodeSteps(Found.Rows, Datasets)}};
  };
  return json::Object{{"upstream", Follow(lineage::Direction::Upstream)},
                      {"downstream", Follow(lineage::Direction::Downstream)}};
}

} // namespace hivec::workbench
