#include "Iceberg/Metadata/Partitioning.h"

#include "Java/DateTime.h"
#include "Java/Url.h"
#include "Java/Utf8.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::iceberg {

static constexpr std::pair<Transform::Function, StringRef> TransformNames[] = {
    {Transform::Identity, "identity"}, {Transform::Bucket, "bucket"},
    {Transform::Truncate, "truncate"}, {Transform::Year, "year"},
    {Transform::Month, "month"},       {Transform::Day, "day"},
    {Transform::Hour, "hour"},         {Transform::Void, "void"}};

static constexpr int64_t MicrosPerHour = MicrosPerDay / 24;

StringRef Transform::functionName() const {
  return llvm::find_if(TransformNames, [&](const auto &Row) { return Row.first == Kind; })->second;
}

std::string Transform::name() const {
  return hasWidth() ? fmt::format("{}[{}]", functionName(), Width) : functionName().str();
}

std::optional<Transform::Function> Transform::findFunction(StringRef Name) {
  for (auto [Kind, Known] : TransformNames)
    if (Name.equals_insensitive(Known))
      return Kind;
  return std::nullopt;
}

std::optional<Transform> Transform::parse(StringRef Name) {
  auto [Head, Rest] = Name.split('[');
  std::optional<Function> Kind = findFunction(Head);
  if (!Kind)
    return std::nullopt;
  Transform Parsed{*Kind};
  if (Parsed.hasWidth()
          ? !Rest.consume_back("]") || Rest.getAsInteger(10, Parsed.Width) || Parsed.Width <= 0
          : Head != Name)
    return std::nullopt;
  return Parsed;
}

bool Transform::appliesTo(DataType Source) const {
  using enum DataKind;
  if (Kind == Bucket)
    return Source.isPrimitive() && !Source.is(Boolean) && !Source.isFloating();
  if (Kind == Truncate)
    return llvm::is_contained({Int, Long, Decimal, String, Binary}, Source.Kind);
  if (isOfTime())
    return Source.isTimestamp() || (Source.is(Date) && Kind != Hour);
  return Source.isPrimitive();
}

DataType Transform::resultType(DataType Source) const {
  if (Kind == Day)
    return {DataKind::Date};
  return Kind == Bucket || isOfTime() ? DataType{DataKind::Int} : Source;
}

/// An int and a date are hashed as a long, so that a promoted column keeps its buckets.
static Value bucketFor(const Value &Of, DataType Source, int32_t Count) {
  bool IsShort = Source.is(DataKind::Int) || Source.is(DataKind::Date);
  std::string Bytes = serialize(Of, IsShort ? DataType{DataKind::Long} : Source);
  return Value::whole(bucketOf(int32_t(murmurHash3(Bytes, 0, /*HasSignedTail=*/false)), Count));
}

static Value truncated(const Value &Of, DataType Source, int32_t Width) {
  if (Source.is(DataKind::String))
    return Value::bytes(firstCharacters(Of.asBytes(), Width));
  if (Source.is(DataKind::Binary))
    return Value::bytes(Of.asBytes().take_front(Width));
  Int128 Rounded = Of.asWhole() - floorMod(Of.asWhole(), Width);
  return Value::whole(Source.is(DataKind::Int)    ? int32_t(Rounded)
                      : Source.is(DataKind::Long) ? int64_t(Rounded)
                                                  : Rounded);
}

Value Transform::apply(const Value &Of, DataType Source) const {
  if (Of.isNull() || Kind == Void)
    return {};
  if (Kind == Identity)
    return Of;
  if (hasWidth())
    return Kind == Bucket ? bucketFor(Of, Source, Width) : truncated(Of, Source, Width);
  auto Count = int64_t(Of.asWhole());
  if (Kind == Hour)
    return Value::whole(int32_t(floorDiv(Count, MicrosPerHour)));
  int64_t Days = Source.isTimestamp() ? floorDiv(Count, MicrosPerDay) : Count;
  if (Kind == Day)
    return Value::whole(Days);
  CivilDate Date = civilFromDays(Days, Calendar::Proleptic);
  return Value::whole(Kind == Year ? Date.Year - 1970 : (Date.Year - 1970) * 12 + Date.Month - 1);
}

Int128 Transform::startOf(int64_t Result, DataType Source) const {
  if (Kind == Hour)
    return Int128(Result) * MicrosPerHour;
  int64_t Months = Kind == Year ? Result * 12 : Result;
  int64_t Days = Kind == Day ? Result
                             : daysFromCivil(1970 + floorDiv(Months, 12),
                                             int(floorMod(Months, 12)) + 1, 1, Calendar::Proleptic);
  return Int128(Days) * (Source.isTimestamp() ? MicrosPerDay : 1);
}

std::string Transform::spell(const Value &Result, DataType Source) const {
  if (Result.isNull() || !isOfTime() || Kind == Day)
    return iceberg::spell(Result, resultType(Source));
  auto Count = int32_t(Result.asWhole());
  if (Kind == Hour)
    return fmt::format("{}-{:02}",
                       iceberg::spell(Value::whole(floorDiv(Count, 24)), {DataKind::Date}),
                       floorMod(Count, 24));
  return Kind == Year
             ? fmt::format("{:04}", int64_t(1970) + Count)
             : fmt::format("{:04}-{:02}", 1970 + floorDiv(Count, 12), floorMod(Count, 12) + 1);
}

bool PartitionSpec::isPartitioned() const {
  return llvm::any_of(Fields,
                      [](const PartitionField &Each) { return Each.How.Kind != Transform::Void; });
}

std::string PartitionSpec::pathOf(const PartitionValues &Values) const {
  std::vector<std::string> Steps;
  for (auto [Part, Held] : llvm::zip_equal(Fields, Values))
    Steps.push_back(encodeForQuery(Part.Name) + "=" +
                    encodeForQuery(Part.How.spell(Held, Part.Source)));
  return llvm::join(Steps, "/");
}

} // namespace hivec::iceberg
