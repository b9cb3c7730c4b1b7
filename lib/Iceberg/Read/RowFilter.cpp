#include "Iceberg/Read/RowFilter.h"

#include "Basic/Decimal.h"
#include "Java/DateTime.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

/// What some rows may hold in one column.
struct ValueRange {
  bool MayBeNull = true, MayHaveValues = true, MayBeNaN = true;
  Value Lower, Upper; ///< Both included. NULL where there is no bound.

  bool isAllBelow(const Value &Other) const { return !Upper.isNull() && Upper < Other; }
  bool isAllAbove(const Value &Other) const { return !Lower.isNull() && Lower > Other; }
  bool isAllAtMost(const Value &Other) const { return !Upper.isNull() && Upper <= Other; }
  bool isAllAtLeast(const Value &Other) const { return !Lower.isNull() && Lower >= Other; }
};

Match matchOf(bool IsAll, bool IsNone) {
  return IsNone ? Match::None : IsAll ? Match::All : Match::Some;
}

Match matchList(ArrayRef<Value> Values, const ValueRange &Range) {
  const Value *First = llvm::lower_bound(Values, Range.Lower);
  bool IsNone = First == Values.end() || Range.isAllBelow(*First);
  return matchOf(!IsNone && Range.Lower == *First && Range.Upper == *First, IsNone);
}

Match matchPrefix(StringRef Prefix, const ValueRange &Range) {
  auto Cut = [&](const Value &Bound) {
    return Bound.isNull() ? Bound : Value::bytes(Bound.asBytes().take_front(Prefix.size()));
  };
  return matchList(Value::bytes(Prefix), {.Lower = Cut(Range.Lower), .Upper = Cut(Range.Upper)});
}

/// Of the values that are neither NULL nor NaN.
Match matchValues(const RowFilter &Test, const ValueRange &Range) {
  const Value &Other = Test.Values.front();
  switch (Test.Kind) {
  case RowFilter::In:
    return matchList(Test.Values, Range);
  case RowFilter::NotIn: {
    Match Listed = matchList(Test.Values, Range);
    return matchOf(Listed == Match::None, Listed == Match::All);
  }
  case RowFilter::Less:
    return matchOf(Range.isAllBelow(Other), Range.isAllAtLeast(Other));
  case RowFilter::LessEqual:
    return matchOf(Range.isAllAtMost(Other), Range.isAllAbove(Other));
  case RowFilter::Greater:
    return matchOf(Range.isAllAbove(Other), Range.isAllAtMost(Other));
  case RowFilter::GreaterEqual:
    return matchOf(Range.isAllAtLeast(Other), Range.isAllBelow(Other));
  default:
    return matchPrefix(Other.asBytes(), Range);
  }
}

Match matchRange(const RowFilter &Test, const ValueRange &Range) {
  if (Test.Kind == RowFilter::IsNull)
    return matchOf(!Range.MayHaveValues, !Range.MayBeNull);
  if (Test.Kind == RowFilter::NotNull)
    return matchOf(!Range.MayBeNull, !Range.MayHaveValues);
  if (!Range.MayHaveValues)
    return Match::None;
  if (Range.Lower.isNaN() || Range.Upper.isNaN())
    return Match::Some;
  Match OfValues = matchValues(Test, Range);
  // Bounds leave NaN out. It equals no value of the list, and nothing else is assumed of it.
  if (Test.Ty.isFloating() && Range.MayBeNaN)
    return matchOf(false, Test.Kind == RowFilter::In && OfValues == Match::None);
  return OfValues == Match::All && Range.MayBeNull ? Match::Some : OfValues;
}

/// The range of the values that a transform, other than a bucket, takes into Results.
ValueRange sourceRange(const PartitionField &Part, ValueRange Results) {
  const Transform &How = Part.How;
  if (How.Kind == Transform::Identity)
    return Results;
  const Value Least = std::exchange(Results.Lower, {}), Most = std::exchange(Results.Upper, {});
  if (Least.isNull() || Most.isNull() || How.Kind == Transform::Bucket)
    return Results;
  if (How.isOfTime()) {
    // Before 0.11, Iceberg put times before 1970 into the next partition.
    auto First = int32_t(Least.asWhole()), Last = int32_t(Most.asWhole());
    Results.Lower = Value::whole(How.startOf(int64_t(First) - (First <= 0), Part.Source));
    Results.Upper = Value::whole(How.startOf(int64_t(Last) + 1, Part.Source) - 1);
  } else if (Part.Source.Kind >= DataKind::String) {
    Results.Lower = Least;
    if (StringRef Kept = Most.asBytes().rtrim('\xff'); !Kept.empty())
      Results.Upper = Value::bytes(Kept.drop_back().str() + char(Kept.back() + 1));
  } else if (floorMod(Most.asWhole(), How.Width) == 0 &&
             fitsPrecision(Most.asWhole(), Type::MaxPrecision)) { // Else it has wrapped around.
    Results.Lower = Least;
    Results.Upper = Value::whole(Most.asWhole() + How.Width - 1);
  }
  return Results;
}

Match matchPartitionField(const RowFilter &Test, const PartitionField &Part,
                          const ValueRange &Results) {
  if (Part.SourceId != Test.FieldId || Part.How.Kind == Transform::Void ||
      Part.Source.isFloating() != Test.Ty.isFloating() ||
      (Part.Source.Kind >= DataKind::String) != (Test.Ty.Kind >= DataKind::String))
    return Match::Some;
  auto LiesElsewhere = [&](const Value &Listed) {
    Value Bucket = Part.How.apply(Listed, Part.Source);
    return Results.isAllAbove(Bucket) || Results.isAllBelow(Bucket);
  };
  if (Test.Kind == RowFilter::In && Part.How.hasWidth() && llvm::all_of(Test.Values, LiesElsewhere))
    return Match::None;
  return matchRange(Test, sourceRange(Part, Results));
}

ValueRange rangeOfMetrics(const RowFilter &Test, const DataFile &File) {
  ValueRange Range;
  const ColumnMetrics *Known = File.metricsOf(Test.FieldId);
  if (!Known)
    return Range;
  // Writers differ in how they count the fields of a struct that is NULL.
  if (!Test.IsNested) {
    Range.MayBeNull = Known->Nulls != 0;
    Range.MayHaveValues = !Known->Nulls || Known->Nulls != Known->Values;
  }
  Range.MayBeNaN = Known->NaNs != 0;
  if (Known->Lower)
    Range.Lower = deserialize(*Known->Lower, Test.Ty);
  if (Known->Upper)
    Range.Upper = deserialize(*Known->Upper, Test.Ty);
  return Range;
}

Match matchTerms(const RowFilter &Filter, function_ref<Match(const RowFilter &)> MatchTest) {
  if (Filter.Kind == RowFilter::Unknown)
    return Match::Some;
  if (Filter.Kind != RowFilter::And && Filter.Kind != RowFilter::Or)
    return MatchTest(Filter);
  const bool IsAnd = Filter.Kind == RowFilter::And;
  Match Result = IsAnd ? Match::All : Match::None;
  for (const RowFilter &Term : Filter.Terms) {
    Match OfTerm = matchTerms(Term, MatchTest);
    Result = IsAnd ? std::min(Result, OfTerm) : std::max(Result, OfTerm);
    if (Result == (IsAnd ? Match::None : Match::All))
      break;
  }
  return Result;
}

} // namespace

void RowFilter::collectFields(std::vector<int32_t> &Ids) const {
  if (Kind >= IsNull && !llvm::is_contained(Ids, FieldId))
    Ids.push_back(FieldId);
  for (const RowFilter &Term : Terms)
    Term.collectFields(Ids);
}

Match matchManifest(const RowFilter &Filter, const PartitionSpec &Spec,
                    const ManifestFile &Listed) {
  return matchTerms(Filter, [&](const RowFilter &Test) {
    for (auto [Part, Summary] : llvm::zip(Spec.Fields, Listed.Partitions)) {
      if (Part.SourceId != Test.FieldId)
        continue;
      ValueRange Results{.MayBeNull = Summary.HasNull,
                         .MayBeNaN = Part.Source.isFloating() && Summary.HasNaN != false};
      Results.MayHaveValues = Summary.Lower || Results.MayBeNaN || !Summary.HasNull;
      if (Summary.Lower && Summary.Upper) {
        Results.Lower = deserialize(*Summary.Lower, Part.type());
        Results.Upper = deserialize(*Summary.Upper, Part.type());
      }
      if (Match Found = matchPartitionField(Test, Part, Results); Found != Match::Some)
        return Found;
    }
    return Match::Some;
  });
}

Match matchFile(const RowFilter &Filter, const PartitionSpec &Spec, const DataFile &File) {
  return matchTerms(Filter, [&](const RowFilter &Test) {
    for (auto [Part, Held] : llvm::zip_equal(Spec.Fields, File.Partition))
      if (Part.SourceId == Test.FieldId)
        if (Match Found = matchPartitionField(
                Test, Part, {Held.isNull(), !Held.isNull(), Held.isNaN(), Held, Held});
            Found != Match::Some)
          return Found;
    return File.Holds == Content::Data ? matchRange(Test, rangeOfMetrics(Test, File)) : Match::Some;
  });
}

} // namespace hivec::iceberg
