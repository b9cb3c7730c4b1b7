// A NOT is taken inward to the tests. That keeps the meaning, since a test and its opposite are
// both not true of NULL.
#include "Sema/Iceberg/RowFilters.h"

#include "Iceberg/Metadata/Columns.h"
#include "Iceberg/Read/RowFilter.h"
#include "Iceberg/TableView.h"
#include "Sema/Iceberg/Views.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using iceberg::RowFilter;
using iceberg::SchemaField;

struct FilterComparison {
  StringRef Name;
  RowFilter::Test Test, Opposite;
  StringRef Mirrored; ///< The same, with its sides swapped.
};

constexpr FilterComparison FilterComparisons[] = {
    {"=", RowFilter::In, RowFilter::NotIn, "="},
    {"==", RowFilter::In, RowFilter::NotIn, "="},
    {"<>", RowFilter::NotIn, RowFilter::In, "<>"},
    {"!=", RowFilter::NotIn, RowFilter::In, "<>"},
    {"<", RowFilter::Less, RowFilter::GreaterEqual, ">"},
    {"<=", RowFilter::LessEqual, RowFilter::Greater, ">="},
    {">", RowFilter::Greater, RowFilter::LessEqual, "<"},
    {">=", RowFilter::GreaterEqual, RowFilter::Less, "<="}};

const FilterComparison *findFilterComparison(StringRef Name) {
  const auto *Found = std::ranges::find(FilterComparisons, Name, &FilterComparison::Name);
  return Found == std::end(FilterComparisons) ? nullptr : Found;
}

/// Whether the cast keeps every value, and their order.
bool isLosslessCast(const Type *From, const Type *To) {
  if (To->is(TypeKind::Decimal) && (From->isIntegral() || From->is(TypeKind::Decimal))) {
    unsigned Whole = From->is(TypeKind::Decimal)  ? From->precision() - From->scale()
                     : From->is(TypeKind::BigInt) ? 19
                                                  : 10;
    return To->precision() - To->scale() >= Whole &&
           (From->isIntegral() || To->scale() >= From->scale());
  }
  return From->is(TypeKind::Int) && (To->is(TypeKind::BigInt) || To->is(TypeKind::Double));
}

class FilterTranslator {
public:
  FilterTranslator(const iceberg::Schema &Shape, ArrayRef<ScanColumn> Columns, Conventions Rules)
      : Shape(Shape), Columns(Columns), Rules(Rules) {}

  RowFilter translate(const Expr *Value, bool IsNegated) const {
    if (const auto *Constant = dyn_cast<ConstantExpr>(Value))
      return truth(!Constant->Value->isNull(0) && Constant->Value->get<bool>(0) != IsNegated);
    const auto *Call = dyn_cast<CallExpr>(Value);
    if (!Call) {
      RowFilter Test = testOf(RowFilter::In, Value);
      Test.Values = {iceberg::Value::whole(!IsNegated)};
      return Test.Ty.is(iceberg::DataKind::Boolean) ? Test : RowFilter();
    }
    const StringRef Name = Call->Fn->Name;
    ArrayRef<const Expr *> Args = Call->Args;
    if (Name == "not" || Name == "!")
      return translate(Args[0], !IsNegated);
    if (Name == "and" || Name == "or") {
      RowFilter Joined{(Name == "and") != IsNegated ? RowFilter::And : RowFilter::Or};
      for (const Expr *Term : Args)
        Joined.Terms.push_back(translate(Term, IsNegated));
      return Joined;
    }
    if (Name == "isnull" || Name == "isnotnull")
      return testOf((Name == "isnull") != IsNegated ? RowFilter::IsNull : RowFilter::NotNull,
                    Args[0]);
    if (Name == "in")
      return compare(IsNegated ? RowFilter::NotIn : RowFilter::In, Args[0], Args.drop_front());
    if (Name == "between" && Args.size() == 3)
      return {
          IsNegated ? RowFilter::Or : RowFilter::And,
          {compare(">=", Args[0], Args[1], IsNegated), compare("<=", Args[0], Args[2], IsNegated)}};
    if (Name == "like" && Args.size() == 2 && !IsNegated)
      return startsWith(Args[0], Args[1]);
    return findFilterComparison(Name) ? compare(Name, Args[0], Args[1], IsNegated) : RowFilter();
  }

private:
  static RowFilter truth(bool Holds) { return {Holds ? RowFilter::And : RowFilter::Or}; }

  const SchemaField *fieldOf(const Expr *Value) const {
    if (const auto *Reference = dyn_cast<ColumnExpr>(Value))
      for (const ScanColumn &Column : Columns)
        if (Column.Id == Reference->Id && Column.K == ScanColumn::Stored)
          return &Shape.Columns[Column.Index];
    if (const auto *Part = dyn_cast<FieldExpr>(Value))
      if (const SchemaField *Holder = fieldOf(Part->Args[0]);
          Holder && Holder->Ty.is(iceberg::DataKind::Struct))
        return &Holder->Parts[Part->Index];
    return nullptr;
  }

  /// Without its values. Unknown unless Operand is a primitive field.
  RowFilter testOf(RowFilter::Test Kind, const Expr *Operand) const {
    const SchemaField *Tested = fieldOf(Operand);
    if (!Tested || !Tested->Ty.isPrimitive())
      return {};
    return {Kind, {}, Tested->Id, Tested->Ty, isa<FieldExpr>(Operand)};
  }

  /// Nothing unless Iceberg's order of the field's values is the query's, and holds this one.
  std::optional<iceberg::Value> valueFor(const VectorPtr &Given, const SchemaField &Tested) const {
    const Type *Ty = iceberg::hiveType(Tested);
    // A zone's clocks repeat and skip, so its instants are not in the order of their wall times.
    if (Ty != iceberg::storedType(Tested) || Tested.Ty.is(iceberg::DataKind::Fixed) ||
        (Ty->is(TypeKind::Timestamp) && !Rules.has(Feature::ZonelessTimestamps) &&
         Rules.zone().name() != "UTC" && Rules.zone().name() != "Etc/UTC"))
      return std::nullopt;
    VectorPtr Own = castVector(Given, 1, Ty, Rules);
    if (Own->isNull(0) || !equalCells(*castVector(Own, 1, Given->type(), Rules), 0, *Given, 0) ||
        (Ty->isTimestamp() && (Own->get<Int128>(0) % 1000 != 0 ||
                               Own->get<Int128>(0) / 1000 != int64_t(Own->get<Int128>(0) / 1000))))
      return std::nullopt;
    iceberg::Value Stored = iceberg::valueAt(*iceberg::toStored(Own, 1, Tested, Rules), 0);
    // Bounds tell the two zeros apart, and a comparison need not.
    if (Ty->isFloating() && (Stored.isNaN() || Stored.asReal() == 0))
      return std::nullopt;
    return Stored;
  }

  RowFilter compare(RowFilter::Test Kind, const Expr *Operand,
                    ArrayRef<const Expr *> Others) const {
    if (isa<CastExpr>(Operand) && isLosslessCast(Operand->Args[0]->Ty, Operand->Ty))
      Operand = Operand->Args[0];
    RowFilter Test = testOf(Kind, Operand);
    if (Test.Kind == RowFilter::Unknown)
      return Test;
    for (const Expr *Other : Others) {
      const auto *Constant = dyn_cast<ConstantExpr>(Other);
      if (Constant && Constant->Value->isNull(0) && Kind == RowFilter::In)
        continue;
      if (Constant && Constant->Value->isNull(0))
        return truth(false);
      std::optional<iceberg::Value> Held =
          Constant ? valueFor(Constant->Value, *fieldOf(Operand)) : std::nullopt;
      if (!Held)
        return {};
      Test.Values.push_back(std::move(*Held));
    }
    llvm::sort(Test.Values);
    return Test.Values.empty() ? truth(false) : Test;
  }

  RowFilter compare(StringRef Name, const Expr *Left, const Expr *Right, bool IsNegated) const {
    const FilterComparison *How = findFilterComparison(Name);
    if (isa<ConstantExpr>(Left)) {
      std::swap(Left, Right);
      How = findFilterComparison(How->Mirrored);
    }
    return compare(IsNegated ? How->Opposite : How->Test, Left, Right);
  }

  RowFilter startsWith(const Expr *Operand, const Expr *Pattern) const {
    const auto *Constant = dyn_cast<ConstantExpr>(Pattern);
    RowFilter Test = testOf(RowFilter::StartsWith, Operand);
    if (!Constant || Constant->Value->isNull(0) || !Test.Ty.is(iceberg::DataKind::String))
      return {};
    StringRef Text = Constant->Value->get<StringRef>(0);
    StringRef Prefix = Text.take_front(Text.find_first_of("%_\\"));
    Test.Values = {iceberg::Value::bytes(Prefix)};
    return Text.drop_front(Prefix.size()) == "%" ? Test : RowFilter{RowFilter::And, {Test, {}}};
  }

  const iceberg::Schema &Shape;
  const ArrayRef<ScanColumn> Columns;
  const Conventions Rules;
};

} // namespace

const Table &withRowFilter(QueryContext &Ctx, const Table &T, ArrayRef<ScanColumn> Columns,
                           const Expr *Condition, Conventions Rules) {
  iceberg::TableView View = *T.View;
  View.Filter = std::make_shared<RowFilter>(
      FilterTranslator(*View.Shape, Columns, Rules).translate(Condition, /*IsNegated=*/false));
  return withView(Ctx, T, std::move(View));
}

} // namespace hivec
