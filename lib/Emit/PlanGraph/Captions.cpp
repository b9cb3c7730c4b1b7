#include "Emit/PlanGraph/Captions.h"

#include "AST/Stmt.h"
#include "Basic/Plural.h"
#include "Metastore/Model.h"
#include "Plan/Expressions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::string scannedName(const TableScanOp &Scan) {
  if (!Scan.Source)
    return "values";
  const std::string &Name = Scan.Source->Name;
  return Scan.Alias.empty() || Scan.Alias == Name ? Name : Name + " " + Scan.Alias;
}

std::string joinInputName(const JoinOp &Join, size_t Index) {
  if (Join.Inputs.size() > 2)
    return fmt::format("input {}", Index + 1);
  return Index == 0 ? "left" : "right";
}

namespace {

StringRef joinStepTitle(const JoinStep &Step) {
  switch (Step.Kind) {
  case JoinKind::Inner:
    return Step.LeftKeys.empty() && !Step.Condition ? "Cross join" : "Inner join";
  case JoinKind::Left:
    return "Left outer join";
  case JoinKind::Right:
    return "Right outer join";
  case JoinKind::Full:
    return "Full outer join";
  case JoinKind::Semi:
    return "Left semi join";
  case JoinKind::Anti:
    break;
  }
  return "Anti join";
}

std::string joinMethodName(const JoinOp &Join) {
  switch (Join.How) {
  case JoinOp::Shuffle:
    return "shuffle join";
  case JoinOp::Map:
    return fmt::format("{}map join, streaming {}", Join.ByBucket ? "bucket " : "",
                       joinInputName(Join, Join.Streamed));
  case JoinOp::SortMergeBucket:
    return "sort-merge bucket join";
  case JoinOp::Merge:
    break;
  }
  return "merge join";
}

std::string describePartitions(const TableScanOp &Scan) {
  auto NameOf = [&](const Partition *P) {
    return partitionName(Scan.Source->PartitionKeys, P->Values);
  };
  if (Scan.Partitions.size() == 1)
    return NameOf(Scan.Partitions.front());
  std::string Count = countOf(Scan.Partitions.size(), "partition");
  return Scan.Partitions.empty()
             ? Count
             : fmt::format("{}, {} to {}", Count, NameOf(Scan.Partitions.front()),
                           NameOf(Scan.Partitions.back()));
}

StringRef verbOf(const Destination &To, const ast::Stmt *Syntax) {
  return isa_and_nonnull<ast::MergeStmt>(Syntax)    ? "Merge into"
         : isa_and_nonnull<ast::UpdateStmt>(Syntax) ? "Update"
         : isa_and_nonnull<ast::DeleteStmt>(Syntax) ? "Delete from"
         : To.K == Destination::NewTable            ? "Create"
         : To.Overwrite                             ? "Overwrite"
                                                    : "Insert into";
}

class CaptionWriter {
public:
  explicit CaptionWriter(const CaptionContext &Context) : Context(Context), Names(Context.Names) {}

  /// It gives the caption no title when the operator needs no box.
  void write(const Operator &Op);
  Caption Result;

private:
  void add(StringRef Label, std::string Text) {
    if (!Text.empty())
      Result.Facts.push_back({Label.str(), std::move(Text)});
  }
  void addColumns(StringRef Label, ArrayRef<ColumnId> Columns) {
    add(Label,
        llvm::join(llvm::map_range(Columns, [&](ColumnId Id) { return Names.of(Id); }), ", "));
  }

  template <typename Call> void addCalls(const std::vector<Call> &Calls) {
    std::vector<std::string> Texts;
    for (const Call &Each : Calls) {
      std::string Text = Names.printCall(*Each.Fn, Each.Args, Each.Distinct),
                  Name = Names.of(Each.Id);
      Texts.push_back(Name == Text ? Text : Text + " as " + Name);
    }
    add("computes", llvm::join(Texts, ", "));
  }

  void writeScan(const TableScanOp &Scan);
  void writeSelect(const SelectOp &Select);
  void writeSort(const ReduceSinkOp &Shuffle);
  void writeGroupBy(const GroupByOp &Op);
  void writeJoin(const JoinOp &Join);
  void writeWindow(const PTFOp &Window);
  void writeSink(const FileSinkOp &Sink);

  const CaptionContext &Context;
  const ColumnNames &Names;
};

void CaptionWriter::writeScan(const TableScanOp &Scan) {
  if (Scan.From)
    return;
  if (!Scan.Source) {
    Result.Title = "Values";
    return;
  }
  Result.Title = fmt::format("Scan {}.{}", Scan.Source->Database, scannedName(Scan));
  std::vector<std::string> Columns;
  for (ColumnId Id : Scan.Outputs) {
    Columns.push_back(Names.of(Id));
    if (Columns.back().starts_with(Scan.Alias + "."))
      Columns.back().erase(0, Scan.Alias.size() + 1);
  }
  add("columns", llvm::join(Columns, ", "));
  auto NameOfBlock = [](const BlockRelation *Block) {
    return Block->View ? "the view " + Block->View->qualifiedName() : Block->Alias;
  };
  add("in", llvm::join(llvm::map_range(llvm::reverse(Context.Blocks.around(Scan)), NameOfBlock),
                       ", in "));
  if (Scan.Source->isPartitioned())
    add("reads", describePartitions(Scan));
  if (!Scan.Buckets.empty())
    add("reads", countOf(Scan.Buckets.size(), "bucket"));
}

void CaptionWriter::writeSelect(const SelectOp &Select) {
  for (const Binding &Column : Select.Columns) {
    if (isa<ConstantExpr>(Column.Value))
      continue;
    std::string Name = Names.of(Column.Id);
    if (Name != Names.printOperand(Column.Value))
      add(Name, Names.print(Column.Value));
    else if (isa<CallExpr, FieldExpr>(Column.Value))
      add("", Names.print(Column.Value));
  }
  if (!Result.Facts.empty())
    Result.Title = "Compute";
}

void CaptionWriter::writeSort(const ReduceSinkOp &Shuffle) {
  if (!Shuffle.OrderMatters || Shuffle.Keys.empty())
    return;
  Result.Title = "Sort";
  add("by", Names.print(Shuffle.Keys));
  add("within", Names.print(Shuffle.Distribution));
  if (Shuffle.TopN)
    add("keeps", countOf(*Shuffle.TopN, "row"));
}

void CaptionWriter::writeGroupBy(const GroupByOp &Op) {
  // The steps of a chain compute the same, and run as one.
  if (!Op.IsLast)
    return;
  Result.Title = Op.Groups.Calls.empty() ? "Distinct" : "Aggregate";
  add("by", Names.print(valuesOf(Op.Groups.Keys)));
  if (!Op.Groups.GroupingSets.empty())
    add("in", countOf(Op.Groups.GroupingSets.size(), "grouping set"));
  addCalls(Op.Groups.Calls);
}

void CaptionWriter::writeJoin(const JoinOp &Join) {
  const bool IsMixed = !llvm::all_equal(llvm::map_range(Join.Steps, joinStepTitle));
  Result.Title = IsMixed ? "Join" : joinStepTitle(Join.Steps.front());
  for (const JoinStep &Step : Join.Steps) {
    std::vector<std::string> Terms;
    for (auto [Left, Right, IsNullSafe] : llvm::zip(Step.LeftKeys, Step.RightKeys, Step.NullSafe))
      Terms.push_back(fmt::format("{} {} {}", Names.printOperand(Left), IsNullSafe ? "<=>" : "=",
                                  Names.printOperand(Right)));
    if (Step.Condition)
      Terms.push_back(Names.printOperand(Step.Condition));
    if (IsMixed && Terms.empty())
      Terms.emplace_back("every pair");
    add(IsMixed ? joinStepTitle(Step).lower() : "on", llvm::join(Terms, " and "));
  }
  for (auto [Index, Input] : llvm::enumerate(Join.Inputs))
    add(joinInputName(Join, Index), Context.SourcesOf(*Input));
  add("as", joinMethodName(Join));
}

void CaptionWriter::writeWindow(const PTFOp &Window) {
  Result.Title = Window.Function.Name.empty() ? "Window" : Window.Function.Name;
  addCalls(Window.Calls);
  add("partition by", Names.print(Window.Over.Keys));
  add("order by", Names.print(Window.Over.Order));
}

void CaptionWriter::writeSink(const FileSinkOp &Sink) {
  const Destination *To = Sink.To;
  if (!To)
    return;
  if (To->K == Destination::Result)
    Result.Title = "Result";
  else if (To->K == Destination::Directory)
    Result.Title = "Write a directory";
  else
    Result.Title =
        fmt::format("{} {}", verbOf(*To, Context.Statement.Syntax), To->Target->qualifiedName());
  add("path", To->Path);
  if (To->Target && !To->StaticPartition.empty())
    add("partition", partitionName(To->Target->PartitionKeys, To->StaticPartition));
  std::vector<std::string> Columns;
  if (To->Target)
    for (const Column &Each : To->Target->Storage.Columns)
      Columns.push_back(Each.Name);
  else
    for (auto [Id, Heading] : llvm::zip(Sink.Columns, To->ColumnNames))
      Columns.push_back(isMadeUpName(Heading) ? Names.of(Id) : Heading);
  add("columns", llvm::join(Columns, ", "));
}

void CaptionWriter::write(const Operator &Op) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op)) {
    writeScan(*Scan);
  } else if (const auto *Filter = dyn_cast<FilterOp>(&Op)) {
    Result.Title = Filter->IsSample ? "Sample" : "Filter";
    add("", Names.print(Filter->Condition));
  } else if (const auto *Select = dyn_cast<SelectOp>(&Op)) {
    writeSelect(*Select);
  } else if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(&Op)) {
    writeSort(*Shuffle);
  } else if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    writeGroupBy(*GroupBy);
  } else if (const auto *Join = dyn_cast<JoinOp>(&Op)) {
    writeJoin(*Join);
  } else if (const auto *Window = dyn_cast<PTFOp>(&Op)) {
    writeWindow(*Window);
  } else if (const auto *Function = dyn_cast<UDTFOp>(&Op)) {
    Result.Title = "Table function";
    add("", Names.printCall(*Function->Call.Fn, Function->Call.Args));
    addColumns("gives", Function->Call.Results);
  } else if (const auto *Script = dyn_cast<ScriptOp>(&Op)) {
    Result.Title = "Transform";
    add("using", Script->Call.Command);
    addColumns("gives", Script->Call.Results);
  } else if (const auto *Limit = dyn_cast<LimitOp>(&Op); Limit && !Limit->IsPartial) {
    Result.Title = fmt::format("Limit {}", Limit->Limit.Count);
    if (Limit->Limit.Offset)
      add("after", countOf(Limit->Limit.Offset, "row"));
  } else if (const auto *Sink = dyn_cast<FileSinkOp>(&Op)) {
    writeSink(*Sink);
  } else if (isa<UnionOp>(Op)) {
    Result.Title = "Union all";
  } else if (isa<LateralViewJoinOp>(Op)) {
    Result.Title = "Lateral view";
  }
}

} // namespace

std::optional<Caption> captionOf(const Operator &Op, const CaptionContext &Context) {
  CaptionWriter Writer(Context);
  Writer.write(Op);
  return Writer.Result.Title.empty() ? std::nullopt : std::optional(std::move(Writer.Result));
}

} // namespace hivec
