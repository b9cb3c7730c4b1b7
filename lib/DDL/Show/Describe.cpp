// DESCRIBE of tables, columns and databases.
#include "DDL/Show/Describe.h"

#include "Basic/Settings.h"
#include "DDL/Quirks.h"
#include "DDL/Show/Iceberg.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "Iceberg/TableView.h"
#include "Metastore/Catalog.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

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

static void addColumns(TaskContext &Task, Report &Out, ArrayRef<Column> Columns, bool WithHeader) {
  if (wantsBareCells(Task)) {
    if (WithHeader)
      Out.row({"# col_name", "data_type", "comment"});
    for (const Column &C : Columns)
      Out.tableRow(Task, {C.Name, C.Ty->name(), C.Comment.value_or("")});
    return;
  }
  if (WithHeader) {
    Out.paddedRow({pad("# col_name", CellWidth + 2), "data_type", "comment"});
    if (!Task.Conf.dialect().has(Feature::CompactDescribe))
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

static std::vector<Column> describedColumns(const TaskContext &Task,
                                            const DescribeTableDesc &Desc) {
  if (Desc.Columns)
    return *Desc.Columns;
  const Table &T = *Desc.Target;
  StorageDescriptor Storage = storageOf(T, T.isView() ? nullptr : Desc.Part.get());
  if (Task.Conf.dialect().has(Feature::JsonColumnsFromDeserializer))
    markJsonColumns(Storage);
  std::vector<Column> Columns = std::move(Storage.Columns);
  if (Desc.Form != DescribeTableDesc::Formatted)
    llvm::append_range(Columns, T.PartitionKeys);
  return Columns;
}

static void describeColumnPath(TaskContext &Task, const DescribeTableDesc &Desc, Report &Out) {
  if (Desc.WithStatistics)
    describeStatistics(Task, Out, Desc);
  else
    addColumns(Task, Out, *Desc.Columns, Desc.Form == DescribeTableDesc::Formatted);
  if (StringRef Accuracy = Desc.Target->param(AccuracyKey);
      !Accuracy.empty() && Task.Conf.dialect().has(Feature::CompactDescribe))
    Out.paddedRow({AccuracyKey, javaEscape(Accuracy, Escaping::All)});
}

/// What FORMATTED or EXTENDED adds.
static void addDetails(TaskContext &Task, const DescribeTableDesc &Desc, Report &Out) {
  Table T = *Desc.Target;
  auto P = Desc.Part ? std::make_unique<Partition>(*Desc.Part) : nullptr;
  if (Task.Conf.dialect().has(Feature::BareAcidStorage))
    hideAcidStorage(T, storageOf(T, P.get()));
  if (!P && !Task.Conf.get(setting::DescribePartitionedtableIgnoreStats))
    T = withTotals(Task.Txn.catalog(), std::move(T));
  if (Desc.Form == DescribeTableDesc::Formatted)
    describeFormatted(Task, Out, T, P.get());
  else
    describeExtended(Task, Out, T, P.get());
}

static void addTransforms(TaskContext &Task, const Table &T, Report &Out) {
  std::vector<std::pair<std::string, std::string>> Rows = describeTransforms(T);
  if (Rows.empty())
    return;
  Out.line("\n# Partition Transform Information");
  Rows.emplace(Rows.begin(), "# col_name", "transform_type");
  for (const auto &[Source, How] : Rows)
    if (wantsBareCells(Task))
      Out.row({Source, How});
    else
      Out.paddedRow({pad(Source, Source == "# col_name" ? CellWidth + 2 : CellWidth), How});
}

static void describeAsText(TaskContext &Task, const DescribeTableDesc &Desc, Report &Out) {
  const Table &T = *Desc.Target;
  if (Desc.Columns && Desc.Form != DescribeTableDesc::Pretty)
    return describeColumnPath(Task, Desc, Out);
  auto AddColumns = [&](ArrayRef<Column> Columns, bool WithHeader) {
    if (Desc.Form == DescribeTableDesc::Pretty)
      addPrettyColumns(Out, Columns, describedColumns(Task, Desc), Task.Conf);
    else
      addColumns(Task, Out, Columns, WithHeader);
  };
  bool Formatted = Desc.Form == DescribeTableDesc::Formatted;
  AddColumns(describedColumns(Task, Desc), Formatted && wantsHeading(Task));
  if (Desc.Columns || (T.View && T.View->Shown))
    return;
  if (T.View)
    addTransforms(Task, T, Out);
  if (T.isPartitioned() && Task.Conf.get(setting::DisplayPartitionColsSeparately)) {
    Out.line("\n# Partition Information");
    AddColumns(T.PartitionKeys, /*WithHeader=*/true);
  }
  if (Formatted || Desc.Form == DescribeTableDesc::Extended)
    addDetails(Task, Desc, Out);
}

void run(TaskContext &Task, const DescribeTableDesc &Desc) {
  Report Out;
  if (!wantsJson(Task))
    describeAsText(Task, Desc, Out);
  else
    Out.json([&](llvm::json::OStream &Json) {
      if (Desc.WithStatistics && Task.Conf.dialect().has(Feature::RevisedDescribe))
        return describeStatisticsAsJson(Task, Json, Desc);
      jsonColumns(Json, "columns", describedColumns(Task, Desc));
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
  std::string Comment = javaEscape(D.Comment.value_or(""), Escaping::KeepUnicode);
  std::string Properties = WithProperties ? javaMap(D.Params) : "";
  if (!wantsJson(Task) && Task.Conf.dialect().has(Feature::RevisedDescribe)) {
    // The two empty cells are for a database that lives behind a connector.
    std::vector<std::string> Cells =
        cells(D.Name, Comment, D.Location, D.ManagedLocation, D.Owner.Name, OwnerKind, "", "");
    if (Desc.Extended)
      Cells.push_back(Properties);
    Out.row(Cells);
  } else if (!wantsJson(Task)) {
    Out.row({D.Name, Comment, D.Location, D.Owner.Name, OwnerKind.str(), Properties});
  } else {
    Out.json([&](llvm::json::OStream &Json) {
      jsonText(Json, "database", D.Name);
      if (D.Comment)
        jsonText(Json, "comment", *D.Comment);
      jsonText(Json, "location", D.Location);
      if (!D.ManagedLocation.empty())
        jsonText(Json, "managedLocation", D.ManagedLocation);
      jsonText(Json, "owner", D.Owner.Name);
      jsonText(Json, "ownerType", OwnerKind);
      if (WithProperties)
        jsonProperties(Json, "params", D.Params);
    });
  }
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
