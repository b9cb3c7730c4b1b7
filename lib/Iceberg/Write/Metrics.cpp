#include "Iceberg/Write/Metrics.h"

#include "Basic/Error.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

#include <cmath>

namespace hivec::iceberg {

MetricsMode MetricsMode::of(const Metadata &Table, StringRef Name) {
  StringRef Usual = Table.property("write.metadata.metrics.default", "truncate(16)");
  std::string Text =
      Table.property("write.metadata.metrics.column." + Name.str(), Usual).trim().lower();
  if (Text == "none" || Text == "counts")
    return {Text == "counts", 0};
  size_t Length = Unlimited;
  if (StringRef Rest = Text;
      Text != "full" && (!Rest.consume_front("truncate(") || !Rest.consume_back(")") ||
                         Rest.getAsInteger(10, Length) || Length == 0))
    fail(ErrorMsg::INVALID_SETTING,
         "the table's mode of metrics is '{}', not none, counts, truncate(N) or full", Text);
  return {true, Length};
}

MetricsCollector::MetricsCollector(ArrayRef<SchemaField> Columns,
                                   function_ref<MetricsMode(StringRef Name)> ModeOf) {
  addLeaves(Columns, "", /*IsRepeated=*/false, ModeOf);
}

/// No filter can ask about the items of lists and maps, so those get no metrics.
void MetricsCollector::addLeaves(ArrayRef<SchemaField> Fields, const std::string &Prefix,
                                 bool IsRepeated,
                                 function_ref<MetricsMode(StringRef Name)> ModeOf) {
  for (const SchemaField &Each : Fields) {
    if (Each.Ty.isPrimitive())
      Leaves.push_back(
          {Each.Id, Each.Ty, IsRepeated ? MetricsMode{false, 0} : ModeOf(Prefix + Each.Name)});
    addLeaves(Each.Parts, Prefix + Each.Name + ".", IsRepeated || !Each.Ty.is(DataKind::Struct),
              ModeOf);
  }
}

void MetricsCollector::add(ArrayRef<VectorPtr> Columns) {
  size_t Next = 0;
  for (const VectorPtr &Values : Columns)
    addValues(*Values, Next);
}

/// The rows of the least and the greatest value, leaving out NULL and NaN.
template <typename T>
static std::optional<std::pair<size_t, size_t>> findExtremes(const Vector &Values, int64_t &NaNs) {
  auto IsBelow = [](const T &Left, const T &Right) {
    if constexpr (std::is_same_v<T, double>)
      return Left < Right || (Left == Right && std::signbit(Left) && !std::signbit(Right));
    else
      return Left < Right;
  };
  const T *Cells = Values.data<T>(), *Least = nullptr, *Most = nullptr;
  for (size_t Row = 0; Row < Values.size(); ++Row) {
    if (Values.isNull(Row))
      continue;
    if constexpr (std::is_same_v<T, double>)
      if (std::isnan(Cells[Row])) {
        ++NaNs;
        continue;
      }
    if (!Least)
      Least = Most = Cells + Row;
    else if (IsBelow(Cells[Row], *Least))
      Least = Cells + Row;
    else if (IsBelow(*Most, Cells[Row]))
      Most = Cells + Row;
  }
  return Least ? std::optional(std::pair<size_t, size_t>(Least - Cells, Most - Cells))
               : std::nullopt;
}

void MetricsCollector::addValues(const Vector &Values, size_t &Next) {
  for (size_t Child = 0; Child < Values.numChildren(); ++Child)
    addValues(Values.child(Child), Next);
  if (!Values.type()->isPrimitive())
    return;
  Leaf &Into = Leaves[Next++];
  if (!Into.Mode.HasCounts)
    return;
  Into.Values += int64_t(Values.size());
  if (Values.mayHaveNulls())
    Into.Nulls += llvm::count(ArrayRef(Values.nulls(), Values.size()), true);
  auto Rows = withScalarType(Values.type()->physical(),
                             [&]<typename T>(T) { return findExtremes<T>(Values, Into.NaNs); });
  if (!Rows)
    return;
  if (Value Least = valueAt(Values, Rows->first); Into.Least.isNull() || Least < Into.Least)
    Into.Least = std::move(Least);
  Into.Most = std::max(Into.Most, valueAt(Values, Rows->second));
}

/// A short text that no string with these first characters exceeds; nothing when there is none.
/// Raising the last byte of a character keeps it valid, unless that is the last of its range.
static std::optional<std::string> textAbove(StringRef Prefix, bool IsText) {
  for (std::string Bound = Prefix.str(); !Bound.empty(); Bound.pop_back()) {
    if (uint8_t(Bound.back()) == 0xff)
      continue;
    ++Bound.back();
    if (!IsText || llvm::json::isUTF8(Bound))
      return Bound;
  }
  return std::nullopt;
}

static void shortenBounds(ColumnMetrics &Metrics, size_t Length, bool IsText) {
  auto Cut = [&](StringRef Bound) {
    return IsText ? firstCharacters(Bound, Length) : Bound.take_front(Length);
  };
  if (Metrics.Lower)
    Metrics.Lower = Cut(*Metrics.Lower).str();
  if (Metrics.Upper && Cut(*Metrics.Upper) != *Metrics.Upper)
    Metrics.Upper = textAbove(Cut(*Metrics.Upper), IsText);
  // Other engines could not read such a bound.
  for (std::optional<std::string> *Bound : {&Metrics.Lower, &Metrics.Upper})
    if (IsText && *Bound && !llvm::json::isUTF8(**Bound))
      Bound->reset();
}

std::vector<ColumnMetrics>
MetricsCollector::finish(const std::map<int32_t, uint64_t> &Bytes) const {
  std::vector<ColumnMetrics> All;
  for (const Leaf &Each : Leaves) {
    ColumnMetrics Metrics{Each.Id};
    if (auto Found = Bytes.find(Each.Id); Found != Bytes.end())
      Metrics.Bytes = int64_t(Found->second);
    if (Each.Mode.HasCounts) {
      Metrics.Values = Each.Values;
      Metrics.Nulls = Each.Nulls;
      Metrics.NaNs = Each.Ty.isFloating() ? std::optional(Each.NaNs) : std::nullopt;
    }
    if (Each.Mode.BoundLength != 0 && !Each.Least.isNull()) {
      Metrics.Lower = serialize(Each.Least, Each.Ty);
      Metrics.Upper = serialize(Each.Most, Each.Ty);
      if (Each.Ty.is(DataKind::String) || Each.Ty.is(DataKind::Binary))
        shortenBounds(Metrics, Each.Mode.BoundLength, Each.Ty.is(DataKind::String));
    }
    if (Metrics.Bytes || Metrics.Values)
      All.push_back(std::move(Metrics));
  }
  std::ranges::sort(All, {}, &ColumnMetrics::Id);
  return All;
}

} // namespace hivec::iceberg
