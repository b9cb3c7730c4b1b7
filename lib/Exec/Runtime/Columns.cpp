#include "Exec/Runtime/Columns.h"

#include "Exec/Runtime/Run.h"
#include "Vector/Compare.h"

#include <numeric>

namespace hivec::exec {

Batch selectRows(const Batch &All, ArrayRef<uint32_t> Rows) {
  return All.select(share(Rows.vec()));
}

Selection rowRange(size_t Begin, size_t Count) {
  Selection Rows(Count);
  std::iota(Rows.begin(), Rows.end(), uint32_t(Begin));
  return Rows;
}

VectorList columnsAt(const Batch &Rows, ArrayRef<unsigned> Positions) {
  VectorList Result;
  for (unsigned Position : Positions)
    Result.push_back(Rows[Position]);
  return Result;
}

TypeList typesOf(ArrayRef<VectorPtr> Columns) {
  TypeList Types;
  for (const VectorPtr &Values : Columns)
    Types.push_back(Values->type());
  return Types;
}

std::vector<BatchColumn> nullColumns(ArrayRef<const Type *> Types) {
  std::vector<BatchColumn> Result;
  for (const Type *Ty : Types)
    Result.emplace_back(Vector::constantNull(Ty));
  return Result;
}

size_t bytesOf(const Batch &Rows) {
  size_t Total = 0;
  for (const BatchColumn &C : Rows.Columns)
    Total += C.get()->bytes();
  return Total;
}

static VectorPtr concatenateColumn(const Type *Ty, MutableArrayRef<Batch> Parts, size_t Column,
                                   size_t Rows) {
  if (Parts.size() == 1)
    return flatten(Parts[0][Column], Rows);
  // Every gather copies a vector's list of owners, so one holder stands for all the parts.
  VectorPtr All = Vector::create(Ty), Holder = Vector::create(Ty);
  All->reserve(Rows);
  bool IsText = Ty->physical() == Physical::String;
  for (Batch &Part : Parts) {
    All->appendRangeShared(*Part[Column], 0, Part.Rows);
    Holder->shareStrings(*Part[Column]);
    Part.Columns[Column] = {};
  }
  if (IsText)
    All->keepAlive(std::move(Holder));
  return All;
}

Batch concatenate(const Run &TheRun, ArrayRef<const Type *> Types, MutableArrayRef<Batch> Parts) {
  Batch Result{std::vector<BatchColumn>(Types.size())};
  for (const Batch &Part : Parts)
    Result.Rows += Part.Rows;
  TheRun.forEach(Types.size(), TheRun.threadsFor(Result.Rows), [&](size_t I) {
    Result.Columns[I] = concatenateColumn(Types[I], Parts, I, Result.Rows);
  });
  return Result;
}

void markChanges(const Vector &Values, MutableArrayRef<uint8_t> Changes) {
  if (Values.isConstant())
    return;
  if (Values.type()->physical() == Physical::Int64 && !Values.mayHaveNulls()) {
    const auto *Data = Values.data<int64_t>();
    for (size_t Row = 1; Row < Changes.size(); ++Row)
      Changes[Row] |= Data[Row] != Data[Row - 1];
    return;
  }
  for (size_t Row = 1; Row < Changes.size(); ++Row)
    Changes[Row] = Changes[Row] || !equalCells(Values, Row, Values, Row - 1);
}

void BatchBuilder::createColumns() {
  while (Columns.size() < Types.size())
    Columns.push_back(Vector::create(Types[Columns.size()]));
}

void BatchBuilder::append(const Batch &More, size_t Begin, size_t Count) {
  createColumns();
  for (size_t I = 0; I < Columns.size(); ++I)
    Columns[I]->appendRange(*More[I], Begin, Count);
  Rows += Count;
}

void BatchBuilder::reserve(size_t AllRows) {
  createColumns();
  for (const VectorPtr &Values : Columns)
    Values->reserve(AllRows);
}

size_t BatchBuilder::bytes() const {
  size_t Total = 0;
  for (const VectorPtr &Values : Columns)
    Total += Values->bytes();
  return Total;
}

Batch BatchBuilder::take() {
  createColumns();
  Batch Result{{Columns.begin(), Columns.end()}, std::exchange(Rows, 0)};
  Columns.clear();
  return Result;
}

} // namespace hivec::exec
