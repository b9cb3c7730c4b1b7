#include "Plan/Estimates.h"

#include "Metastore/TableFiles.h"
#include "Plan/Joins.h"
#include "Storage/Files/Manifest.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace hivec {

// The shares of rows that pass a test of which nothing is known.
constexpr double EqualShare = 0.1, RangeShare = 1.0 / 3, OtherShare = 0.5;
/// The groups that each input row makes, when the keys' values are not counted.
constexpr double GroupShare = 0.25;
constexpr double RowsPerCall = 4; ///< Of a table function.
/// The sizes of no more partitions and files than these are looked up; they stand for the rest.
constexpr size_t SampledPartitions = 32, SampledFooters = 2;
constexpr double MostRows = 1e18;

/// The usual size of a value as text, with its separator.
static double widthOf(const Type *Ty) {
  if (!Ty->isPrimitive())
    return 48;
  if (Ty->isText() || Ty->is(TypeKind::Binary))
    return Ty->length() ? std::min(Ty->length() + 1.0, 20.0) : 20;
  if (Ty->isTimestamp())
    return 20;
  if (Ty->is(TypeKind::Date))
    return 11;
  return Ty->isIntegral() ? 6 : 7;
}

Domain Domain::common(const Domain &Left, const Domain &Right) {
  if (Left.IsCounted && Right.IsCounted)
    return Left.Values > Right.Values ? Left : Right;
  return Left.Values < Right.Values ? Left : Right;
}

void KeyCombinations::add(const Domain &Left, const Domain &Right) {
  double Values = std::max(Domain::common(Left, Right).Values, 1.0);
  Product *= Values;
  Widest = std::max(Widest, Values);
  const Operator *Next[] = {Left.Source, Right.Source};
  for (auto [Source, Other] : llvm::zip(Sources, Next))
    Source = Keys == 0 || Source == Other ? Other : nullptr;
  for (const Operator *Source : Next)
    LargestSource = std::max(LargestSource, Source ? Source->Size.Rows : MostRows);
  ++Keys;
}

double KeyCombinations::count() const {
  // Keys that come together from one table on each side are one composite key.
  if (Keys > 1 && Sources[0] && Sources[1])
    return std::clamp(std::min(Sources[0]->Size.Rows, Sources[1]->Size.Rows), Widest, Product);
  // Keys are seldom independent: they make no more combinations than some table has rows.
  return std::clamp(LargestSource, Widest, Product);
}

static std::optional<double> positiveParam(const Parameters &Params, const std::string &Key) {
  auto Found = Params.find(Key);
  double Value = 0;
  if (Found == Params.end() || StringRef(Found->second).getAsDouble(Value) || !(Value > 0))
    return std::nullopt;
  return Value;
}

/// From the footers of a few files, for the formats that have them.
static std::optional<double> rowsPerByte(TableFiles &Source, const Table &T, const Partition *Part,
                                         ArrayRef<FileStatus> Files) {
  FileKind Kind = fileKind(storageOf(T, Part).InputFormat);
  if (Files.empty() || (Kind != FileKind::Orc && Kind != FileKind::Parquet))
    return std::nullopt;
  ScanOptions Options;
  Options.TableColumns = asFields(T.Storage.Columns);
  std::unique_ptr<Scan> Footers = Source.scan(T, Part, std::move(Options));
  double Rows = 0, Bytes = 0;
  for (const FileStatus &File : Files.take_front(SampledFooters)) {
    Rows += double(Footers->recordedRowCount(File).value_or(0));
    Bytes += double(File.Size);
  }
  return Rows > 0 ? std::optional(Rows / Bytes) : std::nullopt;
}

/// The size of a table or a partition. Recorded statistics are trusted where they are complete.
/// Else the bytes are those of the files, and the rows come from a few footers, or from the usual
/// width of a row.
Estimate Estimator::storedSize(const Table &T, const Partition *Part) {
  auto [Entry, IsNew] = Stored.try_emplace(Part ? static_cast<const void *>(Part) : &T);
  Estimate &Size = Entry->second;
  if (!IsNew)
    return Size;
  const Parameters &Params = Part ? Part->Params : T.Params;
  std::optional<double> Rows = positiveParam(Params, "numRows"), Density;
  std::optional<double> Bytes = positiveParam(Params, "totalSize");
  // Others write an external table's files, so its recorded size may be stale.
  if (!Rows || !Bytes || (T.isExternal() && !T.View)) {
    try {
      std::vector<FileStatus> Files =
          filesWithRows(storageOf(T, Part).InputFormat, Planning.Files.dataFiles(T, Part),
                        Planning.Files.mounts());
      for (const FileStatus &File : Files)
        Size.Bytes += double(File.Size);
      if (!Rows)
        Density = rowsPerByte(Planning.Files, T, Part, Files);
    } catch (const Error &) {
      // A plan can be shown for data that is out of reach. Running it reports the cause.
    }
  }
  if (Size.Bytes == 0)
    Size.Bytes = Bytes.value_or(0);
  double Width = 1;
  for (const Column &C : T.Storage.Columns)
    Width += widthOf(C.Ty);
  Size.Rows = Rows.value_or(Size.Bytes * Density.value_or(1 / Width));
  return Size;
}

Estimate Estimator::storedSize(const TableScanOp &Scan) {
  Estimate Size;
  if (Scan.Values) {
    Size.Rows = double(Scan.Values->Rows);
    for (const VectorPtr &Column : Scan.Values->Columns)
      Size.Bytes += Size.Rows * widthOf(Column->type());
    return Size;
  }
  if (!Scan.Source->isPartitioned())
    return storedSize(*Scan.Source, nullptr);
  size_t Count = Scan.Partitions.size(), Sampled = std::min(Count, SampledPartitions);
  for (size_t I = 0; I < Sampled; ++I)
    if (const Partition *Part = Scan.Partitions[I * Count / Sampled]; !Stored.contains(Part))
      Planning.Files.listAhead(*Scan.Source, Part, !positiveParam(Part->Params, "numRows"));
  for (size_t I = 0; I < Sampled; ++I) {
    Estimate One = storedSize(*Scan.Source, Scan.Partitions[I * Count / Sampled]);
    Size.Rows += One.Rows * double(Count) / double(Sampled);
    Size.Bytes += One.Bytes * double(Count) / double(Sampled);
  }
  return Size;
}

/// The number of different values in a column: exact for a partition key, else from ANALYZE.
static std::optional<double> countedValues(const TableScanOp &Scan, const ScanColumn &Column) {
  if (Column.K == ScanColumn::PartitionKey) {
    llvm::DenseSet<StringRef> Values;
    for (const Partition *Part : Scan.Partitions)
      Values.insert(Part->Values[Column.Index]);
    return Values.size();
  }
  if (Column.K != ScanColumn::Stored)
    return std::nullopt;
  const auto &Statistics =
      Scan.Partitions.size() == 1 ? Scan.Partitions[0]->ColumnStats : Scan.Source->ColumnStats;
  auto Found = Statistics.find(Scan.Source->Storage.Columns[Column.Index].Name);
  if (Found == Statistics.end() || !Found->second.NumDistinct)
    return std::nullopt;
  return *Found->second.NumDistinct;
}

double Estimator::scanRows(const TableScanOp &Scan) {
  double Rows = storedSize(Scan).Rows;
  for (const ScanColumn &Column : Scan.Columns)
    if (std::optional<double> Values = countedValues(Scan, Column))
      Domains.try_emplace(Column.Id, Domain{*Values, true, &Scan});
  for (ColumnId Id : Scan.Outputs)
    Domains.try_emplace(Id, Domain{Rows, false, &Scan});
  if (Scan.Sample && Scan.Sample->K == TableSample::Rows)
    return std::min(Rows, Scan.Sample->Amount);
  if (Scan.Sample && Scan.Sample->K == TableSample::Percent)
    return Rows * Scan.Sample->Amount / 100;
  return Rows;
}

/// An expression is taken to have as many values as its widest column.
Domain Estimator::domainOf(const Expr *Value) const {
  if (!readsColumns(Value))
    return {isDeterministic(Value) ? 1 : MostRows, isDeterministic(Value)};
  Domain Widest;
  forEachColumn(Value, [&](ColumnId Id) {
    auto Found = Domains.find(Id);
    Domain Next = Found == Domains.end() ? Domain{MostRows} : Found->second;
    if (Next.Values >= Widest.Values)
      Widest = Next;
  });
  return Widest;
}

double Estimator::valuesAt(const Operator &Op, const Expr *Value) const {
  Domain Known = domainOf(Value);
  double Values = Known.Values;
  if (const auto *Union = dyn_cast_or_null<UnionOp>(Known.Source))
    if (auto Place = llvm::find(Union->Outputs, columnIdOf(Value)); Place != Union->Outputs.end()) {
      Values = 0;
      for (auto [Branch, Sources] : llvm::zip(Union->Inputs, Union->Sources))
        Values += valuesAt(*Branch, Planning.Ctx.column(Sources[Place - Union->Outputs.begin()]));
    }
  return std::min(Values, Op.Size.Rows);
}

void Estimator::narrow(const Expr *Value, const Domain &To) {
  while (isa<CastExpr>(Value))
    Value = Value->Args[0];
  auto Found = Domains.find(columnIdOf(Value));
  if (Found != Domains.end() && !Found->second.IsCounted)
    Found->second.Values = std::min(Found->second.Values, To.Values);
}

/// The share of rows in which Value has one given value.
double Estimator::equalShare(const Expr *Value) const {
  Domain Known = domainOf(Value);
  double Share = 1 / std::max(Known.Values, 1.0);
  return Known.IsCounted ? Share : std::max(Share, EqualShare);
}

/// The terms of an AND or an OR are taken to be independent.
double Estimator::selectivity(const Expr *Condition) const {
  if (!Condition)
    return 1;
  if (const auto *Constant = dyn_cast<ConstantExpr>(Condition))
    return !Constant->Value->isNull(0) && Constant->Value->get<bool>(0);
  const auto *Call = dyn_cast<CallExpr>(Condition);
  if (!Call || Call->Args.empty())
    return OtherShare;
  StringRef Name = Call->Fn->Name;
  if (Name == "and" || Name == "or") {
    double Product = 1;
    for (const Expr *Arg : Call->Args)
      Product *= Name == "and" ? selectivity(Arg) : 1 - selectivity(Arg);
    return Name == "and" ? Product : 1 - Product;
  }
  if (Name == "not" || Name == "!")
    return 1 - selectivity(Call->Args[0]);
  if (asEquality(Call))
    return equalShare(isa<ConstantExpr>(Call->Args[0]) ? Call->Args[1] : Call->Args[0]);
  if (Name == "in")
    return std::min(equalShare(Call->Args[0]) * double(Call->Args.size() - 1),
                    domainOf(Call->Args[0]).IsCounted ? 1 : OtherShare);
  return llvm::StringSwitch<double>(Name)
      .Case("isnotnull", 1)
      .Case("isnull", EqualShare)
      .Case("<>", 1 - EqualShare)
      .Case("!=", 1 - EqualShare)
      .Case("like", EqualShare)
      .Case("between", RangeShare * OtherShare)
      .StartsWith("<", RangeShare)
      .StartsWith(">", RangeShare)
      .Default(OtherShare);
}

/// The first step of a chain is taken to make all the groups, and the later ones to pass them on.
/// This also records the domains of the keys and the calls.
double Estimator::groupRows(const GroupByOp &Op) {
  double Input = Op.input()->Size.Rows;
  // Exec skips an optional one, and chooses a join's sides by these rows.
  bool OnlyInMappers = Op.IsLast && Op.Phase == GroupByOp::Hash;
  if (!Op.IsFirst || (Op.IsOptional && !OnlyInMappers))
    return Input;
  double Combinations = 1;
  bool IsCounted = true;
  for (const Binding &Key : Op.Groups.Keys) {
    Domain Values = domainOf(Key.Value);
    Combinations *= std::max(Values.Values, 1.0);
    IsCounted &= Values.IsCounted;
  }
  double Rows = std::min(Combinations, std::max(IsCounted ? Input : Input * GroupShare, 1.0));
  for (const Binding &Key : Op.Groups.Keys) {
    Domain Values = domainOf(Key.Value);
    if (!Values.IsCounted && Values.Source)
      Values.Values = std::min(Values.Values, Values.Source->Size.Rows * GroupShare);
    Values.Source = &Op;
    Domains.try_emplace(Key.Id, Values);
  }
  for (const AggregateCall &Call : Op.Groups.Calls)
    Domains.try_emplace(Call.Id, Domain{Rows, false, &Op});
  return Rows * double(std::max<size_t>(Op.Groups.GroupingSets.size(), 1));
}

double Estimator::survivors(const JoinStep &Step, double RightRows) const {
  double Values = 1;
  for (auto [Left, Right] : llvm::zip(Step.LeftKeys, Step.RightKeys))
    Values = std::max(Values, Domain::common(domainOf(Left), domainOf(Right)).Values);
  double Matched = std::min(RightRows / Values, 1.0) * selectivity(Step.Condition);
  return Step.Kind == JoinKind::Semi ? Matched : std::max(1 - Matched, OtherShare);
}

/// An outer join gives at least the rows of each side that it keeps.
double Estimator::joinRows(const JoinOp &Op) const {
  double Rows = Op.Inputs.front()->Size.Rows;
  for (auto [Step, Input] : llvm::zip(Op.Steps, llvm::drop_begin(Op.Inputs))) {
    double Right = Input->Size.Rows;
    if (isExistential(Step.Kind)) {
      Rows *= survivors(Step, Right);
      continue;
    }
    KeyCombinations Keys;
    for (auto [LeftKey, RightKey] : llvm::zip(Step.LeftKeys, Step.RightKeys))
      Keys.add(domainOf(LeftKey), domainOf(RightKey));
    double Matches = Rows * Right / Keys.count() * selectivity(Step.Condition);
    Rows = std::max({Matches, padsRight(Step.Kind) ? Rows : 0, padsLeft(Step.Kind) ? Right : 0});
    Rows = std::min(Rows, MostRows);
  }
  return Rows;
}

double Estimator::rowsOf(Operator &Op) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op))
    return scanRows(*Scan);
  double Input = Op.input()->Size.Rows;
  switch (Op.K) {
  case Operator::Kind::Filter:
    return Input * selectivity(cast<FilterOp>(Op).Condition);
  case Operator::Kind::Select:
    for (const Binding &Column : cast<SelectOp>(Op).Columns)
      if (!isPassedOn(Column))
        Domains.try_emplace(Column.Id, domainOf(Column.Value));
    return Input;
  case Operator::Kind::GroupBy:
    return groupRows(cast<GroupByOp>(Op));
  case Operator::Kind::Join:
    return joinRows(cast<JoinOp>(Op));
  case Operator::Kind::UDTF:
    return Input * RowsPerCall;
  case Operator::Kind::LateralViewJoin:
    return cast<LateralViewJoinOp>(Op).madeRows()->Size.Rows;
  case Operator::Kind::Limit:
    return std::min(Input, double(cast<LimitOp>(Op).Limit.Count));
  case Operator::Kind::Union:
    for (const Operator *Branch : llvm::drop_begin(Op.Inputs))
      Input += Branch->Size.Rows;
    return Input;
  default:
    return Input;
  }
}

void Estimator::estimate(Operator &Op) {
  Op.Size.Rows = std::clamp(rowsOf(Op), 1.0, MostRows);
  double Width = 0;
  for (ColumnId Id : Op.Outputs) {
    Width += widthOf(Planning.Ctx.typeOf(Id));
    Domains.try_emplace(Id, Domain{Op.Size.Rows, false, &Op});
  }
  Op.Size.Bytes = Op.Size.Rows * Width;
}

} // namespace hivec
