// DESCRIBE of tables, columns and databases.
#include "DDL/Describe.h"

#include "Basic/Settings.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <set>

namespace hivec::ddl {

void addWrappedRow(Report &Out, StringRef Start, StringRef Value, ArrayRef<size_t> Indent) {
  std::string Prefix = Start.str();
  for (StringRef Line : llvm::split(Value.rtrim("\r\n"), '\n')) {
    Out.line(Prefix + pad(Line.rtrim('\r')));
    Prefix.clear();
    for (size_t Width : Indent)
      Prefix += std::string(Width, ' ') + '\t';
  }
}

static void addColumns(Report &Out, ArrayRef<Column> Columns, bool WithHeader) {
  if (WithHeader) {
    Out.line(pad("# col_name", CellWidth + 2) + '\t' + pad("data_type") + '\t' + pad("comment"));
    Out.line();
  }
  for (const Column &C : Columns)
    addWrappedRow(Out, pad(C.Name) + '\t' + pad(C.Ty->name()) + '\t', C.Comment.value_or(""),
                  {std::max(CellWidth, C.Name.size()), std::max(CellWidth, C.Ty->name().size())});
}

/// Breaks a comment between words, and inside those that are longer than a line.
static std::string wrap(StringRef Comment, size_t Width) {
  if (Comment.size() < Width)
    return Comment.str();
  std::string Text;
  size_t Used = 0;
  while (!Comment.empty()) {
    StringRef Word = Comment.take_front(std::max<size_t>(1, Comment.find_first_of(" \t\n\r\f")));
    Comment = Comment.drop_front(Word.size());
    if (Word.size() > Width) {
      for (; Word.size() > Width; Used = 0) {
        Text += Word.take_front(Width - Used).str() + '\n';
        Word = Word.drop_front(Width - Used);
      }
    } else if (Word == "\n" || Used + Word.size() > Width) {
      Text += '\n';
      Used = 0;
      if (Word == "\n" || Word == " ")
        continue;
    }
    Text += Word;
    Used += Word.size();
  }
  return Text;
}

static void addPrettyColumns(Report &Out, ArrayRef<Column> Columns, ArrayRef<Column> AlignedWith,
                             const Settings &Conf) {
  constexpr size_t Gap = 5, TypeWidth = 14, NarrowestComment = 10;
  size_t NameWidth = StringRef("col_name").size();
  for (const Column &C : AlignedWith)
    NameWidth = std::max(NameWidth, C.Name.size());
  NameWidth += Gap;
  int64_t Asked = Conf.get(setting::CliPrettyOutputNumCols);
  size_t Total = std::max<size_t>(Asked > 0 ? Asked : 79, NameWidth + TypeWidth + NarrowestComment);

  Out.row({pad("col_name", NameWidth), pad("data_type", TypeWidth), "comment"});
  Out.row({"", "", ""});
  for (const Column &C : Columns) {
    std::string Comment = wrap(C.Comment.value_or(""), Total - NameWidth - TypeWidth);
    bool First = true;
    for (StringRef Line : llvm::split(Comment, '\n')) {
      Out.row({pad(First ? C.Name : "", NameWidth), pad(First ? C.Ty->name() : "", TypeWidth),
               (First ? Line.trim() : Line).str()});
      First = false;
    }
  }
}

/// Makes Total describe the rows of Part too. Distinct values can only be bounded from below.
static void merge(ColumnStatistics &Total, const ColumnStatistics &Part, const Type *Ty,
                  Conventions Rules) {
  auto Combine = [&](auto Member, auto Both) {
    if (Part.*Member)
      Total.*Member = Total.*Member ? Both(*(Total.*Member), *(Part.*Member)) : *(Part.*Member);
  };
  auto IsBefore = [&](StringRef Left, StringRef Right) {
    VectorPtr Pair = Vector::create(Ty);
    return appendParsed(*Pair, Left, Rules) && appendParsed(*Pair, Right, Rules) &&
           compareCells(*Pair, 0, *Pair, 1) < 0;
  };
  auto Larger = [](auto Left, auto Right) { return std::max(Left, Right); };
  Combine(&ColumnStatistics::Min,
          [&](const auto &Left, const auto &Right) { return std::min(Left, Right, IsBefore); });
  Combine(&ColumnStatistics::Max,
          [&](const auto &Left, const auto &Right) { return std::max(Left, Right, IsBefore); });
  for (auto Count :
       {&ColumnStatistics::NumNulls, &ColumnStatistics::NumTrues, &ColumnStatistics::NumFalses})
    Combine(Count, std::plus());
  Combine(&ColumnStatistics::NumDistinct, Larger);
  Combine(&ColumnStatistics::MaxLength, Larger);
  Combine(&ColumnStatistics::AverageLength, Larger);
}

/// A partition column's come from the names of the partitions.
static ColumnStatistics keyStatistics(TaskContext &Task, const Table &T, size_t Key) {
  const Type *Ty = T.PartitionKeys[Key].Ty;
  ColumnStatistics Total{.NumNulls = 0};
  std::set<std::string> Distinct;
  for (const std::string &Name : Task.Txn.catalog().listPartitionNames(T))
    Distinct.insert(partitionValues(Name)[Key]);
  Total.NumDistinct = Distinct.size();
  for (const std::string &Value : Distinct)
    if (Value != DefaultPartitionValue && Ty->isNumeric())
      merge(Total, {.Min = Value, .Max = Value}, Ty, Task.Conf);
  if (Ty->isText()) // Hive assumes a length.
    Total.AverageLength = *(Total.MaxLength = Task.Conf.get(setting::StatsMaxVariableLength));
  return Total;
}

/// Those of a partitioned table are made of its partitions', unless the session keeps them whole.
static ColumnStatistics statisticsOf(TaskContext &Task, const DescribeTableDesc &Desc,
                                     const Column &C) {
  if (std::optional<size_t> Key = findColumn(Desc.Target->PartitionKeys, C.Name))
    return keyStatistics(Task, *Desc.Target, *Key);
  ColumnStatistics Total;
  auto Add = [&](const auto &Owner) {
    if (auto Found = Owner.ColumnStats.find(StringRef(C.Name).lower());
        Found != Owner.ColumnStats.end())
      merge(Total, Found->second, C.Ty, Task.Conf);
  };
  bool AsWhole = !Desc.Part && !Task.Conf.get(setting::AnalyzeStmtCollectPartlevelStats);
  if (!Desc.Target->isPartitioned() || AsWhole) {
    Add(*Desc.Target);
    return Total;
  }
  for (const PartitionPtr &P :
       Desc.Part ? std::vector{Desc.Part} : Task.Txn.catalog().listPartitions(*Desc.Target))
    Add(*P);
  return Total;
}

static void addColumnStatistics(TaskContext &Task, Report &Out, const DescribeTableDesc &Desc) {
  std::vector<std::string> Header;
  for (const Field &Result : Desc.Results)
    Header.push_back(Header.empty() ? pad("# " + Result.Name, CellWidth + 2) : Result.Name);
  Out.paddedRow(Header);
  Out.line();
  auto Count = [](std::optional<int64_t> Value) { return Value ? std::to_string(*Value) : ""; };
  for (const Column &C : *Desc.Columns) {
    ColumnStatistics Totals = statisticsOf(Task, Desc, C);
    std::string Average;
    if (Totals.AverageLength)
      printDouble(Average, *Totals.AverageLength);
    Out.paddedRow({C.Name, C.Ty->name(), Totals.Min.value_or(""), Totals.Max.value_or(""),
                   Count(Totals.NumNulls), Count(Totals.NumDistinct), Average,
                   Count(Totals.MaxLength), Count(Totals.NumTrues), Count(Totals.NumFalses),
                   C.Comment.value_or("")});
  }
}

static std::vector<Column> describedColumns(const DescribeTableDesc &Desc) {
  if (Desc.Columns)
    return *Desc.Columns;
  const Table &T = *Desc.Target;
  std::vector<Column> Columns = storageOf(T, T.isView() ? nullptr : Desc.Part.get()).Columns;
  if (Desc.Form != DescribeTableDesc::Formatted)
    llvm::append_range(Columns, T.PartitionKeys);
  return Columns;
}

static void describeAsText(TaskContext &Task, const DescribeTableDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  bool Formatted = Desc.Form == DescribeTableDesc::Formatted;
  if (Desc.WithStatistics)
    return addColumnStatistics(Task, Out, Desc);
  auto AddColumns = [&](ArrayRef<Column> Columns, bool WithHeader) {
    if (Desc.Form == DescribeTableDesc::Pretty)
      addPrettyColumns(Out, Columns, describedColumns(Desc), Task.Conf);
    else
      addColumns(Out, Columns, WithHeader);
  };
  AddColumns(describedColumns(Desc), Formatted);
  if (Desc.Columns)
    return;
  if (T.isPartitioned() && Task.Conf.get(setting::DisplayPartitionColsSeparately)) {
    Out.line("\n# Partition Information");
    AddColumns(T.PartitionKeys, /*WithHeader=*/true);
  }
  if (Formatted)
    describeFormatted(Out, Desc.Part ? T : withTotals(Task.Txn.catalog(), T), Desc.Part.get(),
                      Task.Txn.session().warehouseLocation());
  else if (Desc.Form == DescribeTableDesc::Extended)
    describeExtended(Out, Desc.Part ? T : withTotals(Task.Txn.catalog(), T), Desc.Part.get());
}

void run(TaskContext &Task, const DescribeTableDesc &Desc) {
  Report Out;
  if (!wantsJson(Task))
    describeAsText(Task, Desc, Out);
  else
    Out.json([&](llvm::json::OStream &Json) {
      jsonColumns(Json, "columns", describedColumns(Desc));
      if (Desc.Form == DescribeTableDesc::Extended)
        describeAsJson(Json, *Desc.Target, Desc.Part.get());
    });
  Out.send(Task, Desc);
}

void run(TaskContext &Task, const DescribeDatabaseDesc &Desc) {
  const Database &D = *Desc.Target;
  bool WithProperties = Desc.Extended && !D.Params.empty();
  StringRef OwnerKind = principalKindName(D.Owner.Kind);
  Report Out;
  if (!wantsJson(Task))
    Out.row({D.Name, javaEscape(D.Comment.value_or(""), Escaping::KeepUnicode), D.Location,
             D.Owner.Name, OwnerKind.str(), WithProperties ? javaMap(D.Params) : ""});
  else
    Out.json([&](llvm::json::OStream &Json) {
      jsonText(Json, "database", D.Name);
      if (D.Comment)
        jsonText(Json, "comment", *D.Comment);
      jsonText(Json, "location", D.Location);
      jsonText(Json, "owner", D.Owner.Name);
      jsonText(Json, "ownerType", OwnerKind);
      if (WithProperties)
        jsonProperties(Json, "params", D.Params);
    });
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
