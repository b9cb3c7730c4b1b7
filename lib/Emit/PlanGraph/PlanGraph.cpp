// The walk goes from the sinks down to the scans, across shuffles and hand-offs. An operator that
// has no caption gets no box: the arrow through it says how the rows move, and its time is added to
// that of the box after it.
#include "Emit/PlanGraph/PlanGraph.h"

#include "Emit/PlanGraph/Captions.h"
#include "Plan/Joins.h"
#include "Plan/Tez/Dag.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

struct Box {
  Caption Words;
  std::string Place; ///< The stage or the vertex.
  double EstimatedRows = 0, Seconds = 0;
  std::optional<uint64_t> Rows = {}, RowsRead = {};
};

llvm::json::Value toJSON(const Box &Drawn) {
  llvm::json::Array Facts;
  for (const Caption::Fact &Each : Drawn.Words.Facts)
    Facts.push_back(
        llvm::json::Object{{"label", jsonText(Each.Label)}, {"text", jsonText(Each.Text)}});
  llvm::json::Object Encoded{{"title", jsonText(Drawn.Words.Title)},
                             {"facts", std::move(Facts)},
                             {"place", Drawn.Place},
                             {"estimatedRows", std::min(Drawn.EstimatedRows, 1e300)}};
  if (Drawn.Rows) {
    Encoded["rows"] = *Drawn.Rows;
    Encoded["seconds"] = Drawn.Seconds;
  }
  if (Drawn.RowsRead)
    Encoded["rowsRead"] = *Drawn.RowsRead;
  return Encoded;
}

class PlanDrawing {
public:
  PlanDrawing(const Plan &ThePlan, ArrayRef<const Stage *> Stages, ActualFinder ActualOf);
  llvm::json::Object take() {
    return llvm::json::Object{{"boxes", llvm::json::Array(Boxes)}, {"arrows", std::move(Arrows)}};
  }

private:
  enum class Transport : uint8_t { Direct, Shuffle, Broadcast };

  /// The rows that leave an operator.
  struct Outflow {
    size_t LastBox = 0; ///< The last one that they came through.
    Transport How = Transport::Direct;
    double Seconds = 0; ///< Spent on them since that box.
    llvm::SmallSetVector<const TableScanOp *, 4> Scans;
    std::vector<std::string> Sources; ///< Those tables, or the subqueries that hold them.
  };

  void place(const Stage &Current);
  std::vector<const Operator *> inputsOf(const Operator &Op) const;
  void collect(const Operator &Op);
  Transport transportOf(const Operator &Op) const;
  void leaveBlocks(const JoinOp &Join, ColumnNames &Names);
  void draw(const Operator &Op, ColumnNames &Names);
  void addArrow(const Outflow &From, const Operator &To, size_t Input);

  const ResolvedStatement &Statement;
  const QueryBlocks Blocks;
  ActualFinder ActualOf;
  llvm::DenseMap<const Operator *, std::string> Places;
  llvm::DenseMap<const Operator *, EdgeKind> Edges; ///< Of the shuffles on Tez.
  llvm::SetVector<const Operator *> Ordered;        ///< Each after its inputs.
  std::map<const Operator *, Outflow> Outflows;
  std::vector<Box> Boxes;
  llvm::json::Array Arrows;
};

void PlanDrawing::place(const Stage &Current) {
  for (const Vertex *Holder : Current.Vertices) {
    for (const Operator *Op : operatorsOf(*Holder))
      Places.try_emplace(Op, Holder->name());
    for (const Edge &Link : Holder->Inputs)
      Edges[Link.Shuffle] = Link.K;
  }
  llvm::SetVector<const Operator *> Own(Current.Roots.begin(), Current.Roots.end());
  for (size_t Index = 0; Index < Own.size(); ++Index) {
    const Operator *Op = Own[Index];
    Places.try_emplace(Op, fmt::format("Stage-{}", Current.Number));
    if (!isHashTableSink(Op))
      Own.insert(Op->Consumers.begin(), Op->Consumers.end());
  }
}

std::vector<const Operator *> PlanDrawing::inputsOf(const Operator &Op) const {
  const auto *Scan = dyn_cast<TableScanOp>(&Op);
  if (!Scan || !Scan->From)
    return {Op.Inputs.begin(), Op.Inputs.end()};
  ArrayRef<FileSinkOp *> Writers = Scan->From->Writers;
  const auto *Chosen = llvm::find_if(Writers, [&](auto *Sink) { return Places.contains(Sink); });
  return {Chosen == Writers.end() ? Writers.front() : *Chosen};
}

void PlanDrawing::collect(const Operator &Op) {
  if (Ordered.contains(&Op))
    return;
  for (const Operator *Input : inputsOf(Op))
    collect(*Input);
  Ordered.insert(&Op);
}

PlanDrawing::Transport PlanDrawing::transportOf(const Operator &Op) const {
  EdgeKind Kind = Edges.lookup_or(&Op, EdgeKind::Simple);
  if (isHashTableSink(&Op) || Kind == EdgeKind::Broadcast)
    return Transport::Broadcast;
  return isa<ReduceSinkOp>(Op) && Kind != EdgeKind::OneToOne ? Transport::Shuffle
                                                             : Transport::Direct;
}

void PlanDrawing::addArrow(const Outflow &From, const Operator &To, size_t Input) {
  std::vector<std::string> Words;
  if (const auto *Join = dyn_cast<JoinOp>(&To))
    Words.push_back(joinInputName(*Join, Input));
  if (From.How != Transport::Direct)
    Words.emplace_back(From.How == Transport::Shuffle ? "shuffle" : "broadcast");
  Arrows.push_back(llvm::json::Object{
      {"from", From.LastBox}, {"to", Boxes.size()}, {"label", llvm::join(Words, ", ")}});
}

/// Whether Op only chooses among the rows of a table, and so shares the box of its scan.
bool filtersScan(const Operator &Op) {
  const auto *Scan = isa<FilterOp>(Op) ? dyn_cast<TableScanOp>(Op.input()) : nullptr;
  return Scan && Scan->Source && Scan->Consumers.size() == 1;
}

/// An input that is the whole of a subquery is named as the join's clause names it. That is the
/// outermost block which holds all of its scans, and no other input's.
void PlanDrawing::leaveBlocks(const JoinOp &Join, ColumnNames &Names) {
  for (const Operator *Input : Join.Inputs) {
    Outflow &Rows = Outflows[Input];
    if (Rows.Scans.empty())
      continue;
    for (const BlockRelation *Block : Blocks.around(*Rows.Scans.front())) {
      auto IsInside = [&](const TableScanOp *Scan) {
        return llvm::is_contained(Blocks.around(*Scan), Block);
      };
      auto Meets = [&](const Operator *Other) {
        return Other != Input && llvm::any_of(Outflows[Other].Scans, IsInside);
      };
      if (!llvm::all_of(Rows.Scans, IsInside) || llvm::any_of(Join.Inputs, Meets))
        continue;
      Names.leave(*Block, Input->Outputs);
      Rows.Sources = {fmt::format("{} ({})", Block->Alias, llvm::join(Rows.Sources, ", "))};
      break;
    }
  }
}

void PlanDrawing::draw(const Operator &Op, ColumnNames &Names) {
  const auto *Join = dyn_cast<JoinOp>(&Op);
  if (Join)
    leaveBlocks(*Join, Names);
  Names.add(Op);
  auto SourcesOf = [&](const Operator &Input) {
    return llvm::join(Outflows[&Input].Sources, ", ");
  };
  std::optional<Caption> Words = captionOf(Op, {Statement, Blocks, Names, SourcesOf});
  const bool HasOwnBox = Words && !filtersScan(Op);
  std::optional<ExplainOptions::Actual> Actual = ActualOf(Op);

  Outflow &Own = Outflows[&Op];
  Own.Seconds = Actual ? Actual->Seconds : 0;
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op); Scan && !Scan->From) {
    Own.Scans.insert(Scan);
    Own.Sources = {scannedName(*Scan)};
  }
  std::vector<const Operator *> Inputs = inputsOf(Op);
  for (auto [Index, Input] : llvm::enumerate(Inputs)) {
    Outflow &Before = Outflows[Input];
    // The second input of a lateral view has the first one's rows.
    if (Index == 0 ||
        (Join ? !isExistential(Join->Steps[Index - 1].Kind) : !isa<LateralViewJoinOp>(Op))) {
      Own.Scans.insert(Before.Scans.begin(), Before.Scans.end());
      llvm::append_range(Own.Sources, Before.Sources);
    }
    Own.Seconds += std::exchange(Before.Seconds, 0);
    if (HasOwnBox)
      addArrow(Before, Op, Index);
    else
      std::tie(Own.LastBox, Own.How) =
          std::pair(Before.LastBox, std::max(Before.How, transportOf(Op)));
  }
  if (!Words)
    return;

  if (HasOwnBox) {
    Own.LastBox = Boxes.size();
    Boxes.push_back({std::move(*Words), Places.lookup(&Op)});
  } else {
    Boxes[Own.LastBox].Words.Facts.push_back({"where", Words->Facts.front().Text});
  }
  Box &Drawn = Boxes[Own.LastBox];
  Drawn.EstimatedRows = Op.Size.Rows;
  Drawn.RowsRead = std::exchange(Drawn.Rows, Actual ? std::optional(Actual->Rows) : std::nullopt);
  Drawn.Seconds += std::exchange(Own.Seconds, 0);
}

PlanDrawing::PlanDrawing(const Plan &ThePlan, ArrayRef<const Stage *> Stages, ActualFinder ActualOf)
    : Statement(*ThePlan.Statement), Blocks(*ThePlan.Ctx, Statement), ActualOf(ActualOf) {
  for (const Stage *Current : Stages)
    place(*Current);
  for (const Stage *Current : Stages)
    for (const FileSinkOp *Sink : Current->Sinks)
      if (Sink->To && !Sink->Measures)
        collect(*Sink);

  auto ReadsTable = [](const Operator *Op) {
    const auto *Scan = dyn_cast<TableScanOp>(Op);
    return Scan && Scan->Source;
  };
  ColumnNames Names(*ThePlan.Ctx, Blocks, /*Qualifies=*/llvm::count_if(Ordered, ReadsTable) > 1);
  for (const Operator *Op : Ordered)
    draw(*Op, Names);
}

} // namespace

llvm::json::Object emitPlanGraph(const Plan &ThePlan, ArrayRef<const Stage *> Stages,
                                 ActualFinder ActualOf) {
  return PlanDrawing(ThePlan, Stages, ActualOf).take();
}

} // namespace hivec
