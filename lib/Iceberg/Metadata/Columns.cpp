#include "Iceberg/Metadata/Columns.h"

#include "Basic/Error.h"
#include "Java/Uuid.h"
#include "Storage/Evolution.h"
#include "Storage/WriterClock.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::iceberg {

using LeafChange = function_ref<VectorPtr(const VectorPtr &, const SchemaField &)>;

/// Values, which is flat, as type To, with each primitive under it changed.
static VectorPtr changeLeaves(const VectorPtr &Values, const SchemaField &Of, const Type *To,
                              LeafChange Change) {
  if (Of.Ty.isPrimitive())
    return Change(Values, Of);
  VectorPtr Result = Vector::create(To, Values->size());
  for (auto [Index, Part] : llvm::enumerate(Of.Parts))
    Result->setChild(Index,
                     changeLeaves(Values->childPtr(Index), Part, To->fields()[Index].Ty, Change));
  if (To->physical() == Physical::List)
    std::copy_n(Values->data<Span>(), Values->size(), Result->data<Span>());
  if (Values->mayHaveNulls())
    std::copy_n(Values->nulls(), Values->size(), Result->mutableNulls());
  return Result;
}

[[noreturn]] static void refuseValue(StringRef Text, const SchemaField &Of) {
  fail(ErrorMsg::GENERIC_ERROR, "cannot store {} in '{}', whose type in Iceberg is {}", Text,
       Of.Name, Of.Ty.name());
}

static Value parseTime(StringRef Text, const SchemaField &Of) {
  Int128 Nanos = 0;
  std::string Whole = fmt::format("1970-01-01 {}{}", Text, Text.count(':') == 1 ? ":00" : "");
  if (!Text.contains(':') || !parseWallTime(Whole, Nanos, Conventions()) || Nanos < 0 ||
      Nanos >= NanosPerDay)
    refuseValue(fmt::format("'{}'", Text), Of);
  return Value::whole(Nanos / 1000);
}

static Value parseUuid(StringRef Text, const SchemaField &Of) {
  std::string Digits = Text.str(), Bytes;
  std::erase(Digits, '-');
  if (Digits.size() != 32 || !llvm::tryGetFromHex(Digits, Bytes) ||
      spellUuid(Bytes) != Text.lower())
    refuseValue(fmt::format("'{}'", Text), Of);
  return Value::bytes(Bytes);
}

static Value storedCell(const Vector &Values, size_t Row, const SchemaField &Of) {
  Value Given = valueAt(Values, Row);
  if (Given.isNull())
    return Given;
  if (Of.Ty.is(DataKind::Time))
    return parseTime(Given.asBytes(), Of);
  if (Of.Ty.is(DataKind::Uuid))
    return parseUuid(Given.asBytes(), Of);
  if (Of.Ty.is(DataKind::Fixed) && Given.asBytes().size() != Of.Ty.Size)
    refuseValue(fmt::format("a value of length {}", Given.asBytes().size()), Of);
  if (Of.Ty.isTimestamp() && Given.asWhole() != int64_t(Given.asWhole()))
    refuseValue("a time so far from 1970", Of);
  return Given;
}

static VectorPtr storeLeaf(const VectorPtr &Values, const SchemaField &Of) {
  if (!Of.Ty.isTimestamp() &&
      !llvm::is_contained({DataKind::Time, DataKind::Uuid, DataKind::Fixed}, Of.Ty.Kind))
    return Values;
  VectorPtr Stored = Vector::create(storedType(Of));
  for (size_t Row = 0; Row < Values->size(); ++Row)
    appendValue(*Stored, storedCell(*Values, Row, Of));
  return Stored;
}

VectorPtr toStored(const VectorPtr &Values, size_t Rows, const SchemaField &Of, Conventions Rules) {
  VectorPtr Own = flatten(Values, Rows);
  if (!Of.Ty.isPrimitive()) { // A copy has nothing under its NULLs, nor outside its lists.
    Own = Vector::create(Values->type());
    Own->appendRange(*Values, 0, Rows);
  }
  return changeLeaves(WriterClock::ofWallTimes(true).toFile(Own, Rows, Rules), Of, storedType(Of),
                      storeLeaf);
}

static VectorPtr showLeaf(const VectorPtr &Values, const SchemaField &Of) {
  if (Of.Ty.is(DataKind::Time))
    return spellEach(*Values, [&](size_t Row) { return spellTime(Values->get<int64_t>(Row)); });
  if (Of.Ty.is(DataKind::Uuid))
    return spellEach(*Values, [&](size_t Row) { return spellUuid(Values->get<StringRef>(Row)); });
  return Values;
}

VectorPtr toShown(const VectorPtr &Values, size_t Rows, const SchemaField &Of) {
  return changeLeaves(flatten(Values, Rows), Of, hiveType(Of), showLeaf);
}

VectorPtr storedConstant(const Value &Held, DataType Ty, Conventions Rules) {
  VectorPtr One = Vector::create(storedType({.Ty = Ty}));
  appendValue(*One, Held);
  return Vector::constantOf(*WriterClock::ofWallTimes(true).fromFile(One, 1, Rules), 0);
}

VectorPtr shownConstant(const Value &Held, DataType Ty, Conventions Rules) {
  return Vector::constantOf(*toShown(storedConstant(Held, Ty, Rules), 1, {.Ty = Ty}), 0);
}

} // namespace hivec::iceberg
