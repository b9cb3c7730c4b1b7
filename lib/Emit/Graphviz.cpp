#include "Emit/Graphviz.h"

#include "Explain/Operators.h"
#include "Plan/Labels.h"
#include "Plan/Stages.h"
#include "Plan/Tez/Dag.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

constexpr size_t LongestLine = 60;

/// Text inside a quoted label, as one line set to the left.
static std::string labelLine(StringRef Text) {
  size_t End = std::min(Text.size(), LongestLine);
  while (End < Text.size() && (Text[End] & 0xc0) == 0x80) // Not inside a character of UTF-8.
    ++End;
  std::string Line;
  for (char C : Text.take_front(End)) {
    if (C == '"' || C == '\\')
      Line += '\\';
    Line += C == '&' ? "&amp;" : std::string(1, C);
  }
  return Line + (End < Text.size() ? "...\\l" : "\\l");
}

namespace {

class GraphWriter {
public:
  explicit GraphWriter(const Plan &ThePlan) : ThePlan(ThePlan), Explainer(ThePlan, Options) {}
  std::string write();

private:
  void writeStage(const Stage &Current);
  void writeVertices(const Stage &Dag);
  void writeOperators(const Stage &Current);
  void writeOperator(const Operator &Op);
  void writeDependency(const Stage &From, const Stage &To);
  std::string idOf(const void *Node) {
    return fmt::format("n{}", Ids.try_emplace(Node, Ids.size()).first->second);
  }
  /// The nodes at which the arrows between stages arrive, and from which they leave.
  std::string entryOf(const Stage &Current) {
    return Current.Roots.empty() ? idOf(&Current) : idOf(Current.Roots[0]);
  }
  std::string exitOf(const Stage &Current) {
    return Current.Roots.empty() || Current.Sinks.empty() ? entryOf(Current)
                                                          : idOf(Current.Sinks[0]);
  }

  const Plan &ThePlan;
  ExplainOptions Options;
  OperatorExplainer Explainer;
  llvm::DenseMap<const void *, size_t> Ids;
  llvm::DenseMap<const Operator *, EdgeKind> EdgesOfShuffles;
  std::string Nodes, Edges;
};

} // namespace

/// A box with the few lines of the operator's EXPLAIN that say what it does, and its arrows.
void GraphWriter::writeOperator(const Operator &Op) {
  static constexpr llvm::StringLiteral Shown[] = {
      "alias:", "predicate:", "expressions:",    "key expressions:", "aggregations:",
      "keys: ", "mode:",      "Number of rows:", "function name:",   "command:"};
  ExplainNode Details;
  Explainer.describe(Details, Op);
  std::string Label = labelLine(titleOf(Op)), Text = Details.text();
  for (StringRef Line : llvm::split(Text, '\n'))
    if (llvm::any_of(Shown, [&](StringRef Name) { return Line.starts_with(Name); }) ||
        (isa<JoinOp>(Op) && Line.contains(" to ") && Line.contains("Join")))
      Label += labelLine("  " + Line.trim().str());
  Nodes += fmt::format("    {} [label=\"{}\"];\n", idOf(&Op), Label);
  auto Link = EdgesOfShuffles.find(&Op);
  std::string Arrow = Link == EdgesOfShuffles.end()
                          ? fmt::format("label=\" {:.0f}\"", Op.Size.Rows)
                          : fmt::format("label=\" {:.0f}\\n {}\", style=bold", Op.Size.Rows,
                                        edgeName(Link->second));
  for (const Operator *Consumer : Op.Consumers)
    Edges += fmt::format("  {} -> {} [{}];\n", idOf(&Op), idOf(Consumer), Arrow);
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op); Scan && Scan->From)
    for (const Operator *Writer : Scan->From->Writers)
      Edges += fmt::format("  {} -> {} [style=dashed];\n", idOf(Writer), idOf(&Op));
}

/// A frame for each vertex. What all members of a union run is drawn once, in the union's frame.
void GraphWriter::writeVertices(const Stage &Dag) {
  llvm::DenseMap<const Vertex *, llvm::SetVector<const Operator *>> Drawn;
  for (const Vertex *Holder : Dag.Vertices) {
    const Vertex *Union = nullptr;
    for (const Edge &Link : Holder->Inputs) {
      if (Link.K == EdgeKind::Contains)
        Union = Link.From;
      else
        EdgesOfShuffles[Link.Shuffle] = Link.K;
    }
    for (const Operator *Op : operatorsOf(*Holder)) {
      auto IsInUnion = [&](const Operator *Input) {
        return Drawn[Union].contains(Input) && !endsVertex(*Input);
      };
      bool IsShared = Union && (isa<UnionOp>(Op) || llvm::any_of(Op->Inputs, IsInUnion));
      Drawn[IsShared ? Union : Holder].insert(Op);
    }
  }
  for (const Vertex *Holder : Dag.Vertices) {
    Nodes += fmt::format("    subgraph cluster_{}_{} {{\n    label=\"{}\";\n", Dag.Number,
                         Holder->Number, Holder->name());
    for (const Operator *Op : Drawn[Holder])
      writeOperator(*Op);
    Nodes += "    }\n";
  }
}

void GraphWriter::writeOperators(const Stage &Current) {
  llvm::SetVector<const Operator *> Operators(Current.Roots.begin(), Current.Roots.end());
  for (size_t I = 0; I < Operators.size(); ++I) {
    const Operator *Op = Operators[I];
    writeOperator(*Op);
    if (!isHashTableSink(Op))
      Operators.insert(Op->Consumers.begin(), Op->Consumers.end());
  }
}

void GraphWriter::writeStage(const Stage &Current) {
  std::string Title = fmt::format("Stage-{}: {}", Current.Number, stageKindName(Current.K));
  if (Current.Roots.empty()) {
    Nodes += fmt::format("  {} [label=\"{}\", style=rounded];\n", idOf(&Current), Title);
    return;
  }
  Nodes += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", Current.Number, Title);
  if (Current.K == Stage::Tez)
    writeVertices(Current);
  else
    writeOperators(Current);
  Nodes += "  }\n";
}

void GraphWriter::writeDependency(const Stage &From, const Stage &To) {
  // Between two stages with operators, the rows' own arrows show it.
  if (From.Roots.empty() || To.Roots.empty())
    Edges += fmt::format("  {} -> {} [style=dashed];\n", exitOf(From), entryOf(To));
}

std::string GraphWriter::write() {
  for (const Stage *Current : listingOrder(ThePlan.Roots)) {
    writeStage(*Current);
    for (const Stage *Next : successorsOf(*Current))
      writeDependency(*Current, *Next);
  }
  return "digraph plan {\n"
         "  graph [fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color=gray50];\n"
         "  node [fontname=Helvetica, fontsize=10, shape=box];\n"
         "  edge [fontname=Helvetica, fontsize=9];\n" +
         Nodes + Edges + "}\n";
}

std::string emitGraphviz(const Plan &ThePlan) { return GraphWriter(ThePlan).write(); }

} // namespace hivec
