#include "Emit/Lineage.h"

#include "Basic/Json.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace hivec {

using llvm::json::Array;
using llvm::json::Object;

static std::string fullName(const SourceColumn &C) { return jsonText(C.Table + "." + C.Column); }

std::string formatLineageLog(ArrayRef<Lineage> Traced, StringRef Query, StringRef User) {
  Array Vertices, Edges;
  std::map<std::string, int64_t> Ids;
  auto Vertex = [&](const std::string &Name) {
    auto [It, IsNew] = Ids.emplace(Name, Ids.size());
    if (IsNew)
      Vertices.push_back(Object{{"id", It->second}, {"vertexType", "COLUMN"}, {"vertexId", Name}});
    return It->second;
  };
  auto AddEdge = [&](const std::set<SourceColumn> &Sources, Array Targets, StringRef Kind) {
    Array From;
    for (const SourceColumn &Source : Sources)
      From.push_back(Vertex(fullName(Source)));
    Edges.push_back(
        Object{{"sources", std::move(From)}, {"targets", std::move(Targets)}, {"edgeType", Kind}});
  };
  for (const Lineage &Flow : Traced) {
    Array Targets;
    for (const Lineage::Column &C : Flow.Columns)
      Targets.push_back(
          Vertex(Flow.Target.empty() ? jsonText(C.Name) : fullName({Flow.Target, C.Name})));
    for (auto [C, Target] : llvm::zip(Flow.Columns, Targets))
      AddEdge(C.Sources, Array{Target}, "PROJECTION");
    if (!Flow.Conditions.empty())
      AddEdge(Flow.Conditions, std::move(Targets), "PREDICATE");
  }
  return toJsonText(Object{{"version", "1.0"},
                           {"user", jsonText(User)},
                           {"queryText", jsonText(Query)},
                           {"edges", std::move(Edges)},
                           {"vertices", std::move(Vertices)}});
}

std::string formatLineageJson(ArrayRef<ScriptLineage> Flows) {
  Array All;
  for (const auto &[Script, Line, Flow] : Flows) {
    Array Columns;
    for (const Lineage::Column &C : Flow.Columns)
      Columns.push_back(Object{{"name", jsonText(C.Name)},
                               {"sources", Array(llvm::map_range(C.Sources, fullName))}});
    All.push_back(Object{{"script", jsonText(Script)},
                         {"line", Line},
                         {"target", jsonText(Flow.Target)},
                         {"tables", Array(llvm::map_range(Flow.Tables, jsonText))},
                         {"views", Array(llvm::map_range(Flow.Views, jsonText))},
                         {"columns", std::move(Columns)},
                         {"conditions", Array(llvm::map_range(Flow.Conditions, fullName))}});
  }
  return toJsonText(Object{{"flows", std::move(All)}}, 2) + "\n";
}

/// A box for each table, with a port for each column. A table that only decides which rows are
/// written gets a dashed arrow.
std::string formatLineageGraph(ArrayRef<ScriptLineage> Flows) {
  struct Box {
    size_t Id;
    std::vector<std::string> Columns;
  };
  std::map<std::string, Box> Boxes;
  auto BoxOf = [&](const std::string &Table) -> Box & {
    return Boxes.try_emplace(Table, Boxes.size()).first->second;
  };
  auto Port = [&](const SourceColumn &C) {
    Box &B = BoxOf(C.Table);
    size_t Index = llvm::find(B.Columns, C.Column) - B.Columns.begin();
    if (Index == B.Columns.size())
      B.Columns.push_back(C.Column);
    return fmt::format("t{}:c{}", B.Id, Index);
  };

  // Targets first, so that their columns stand in their own order.
  for (const ScriptLineage &Each : Flows)
    for (const Lineage::Column &C : Each.Flow.Columns)
      Port({Each.Flow.Target, C.Name});
  std::set<std::string> Edges;
  for (const auto &[Script, Line, Flow] : Flows) {
    std::set<std::string> OnlyConsulted = Flow.Tables;
    for (const Lineage::Column &C : Flow.Columns)
      for (const SourceColumn &Source : C.Sources) {
        Edges.insert(fmt::format("  {} -> {};\n", Port(Source), Port({Flow.Target, C.Name})));
        OnlyConsulted.erase(Source.Table);
      }
    for (const std::string &Table : OnlyConsulted)
      Edges.insert(
          fmt::format("  t{} -> t{} [style=dashed];\n", BoxOf(Table).Id, BoxOf(Flow.Target).Id));
  }

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  OS << "digraph lineage {\n  rankdir=LR;\n  node [shape=plain, fontname=\"sans-serif\"];\n";
  for (const auto &[Table, B] : Boxes) {
    OS << "  t" << B.Id
       << R"( [label=<<table border="0" cellborder="1" cellspacing="0"><tr><td><b>)";
    llvm::printHTMLEscaped(Table, OS);
    OS << "</b></td></tr>";
    for (auto [Index, Name] : llvm::enumerate(B.Columns)) {
      OS << "<tr><td port=\"c" << Index << "\">";
      llvm::printHTMLEscaped(Name, OS);
      OS << "</td></tr>";
    }
    OS << "</table>>];\n";
  }
  OS << llvm::join(Edges, "") << "}\n";
  return Text;
}

} // namespace hivec
