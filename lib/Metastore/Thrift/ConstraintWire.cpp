#include "Metastore/Thrift/ConstraintWire.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

/// The fields that every kind has.
template <typename Wire> Wire encode(const Table &T, const Constraint &C) {
  Wire Out;
  std::tie(Out.database, Out.table, Out.name, Out.enable, Out.validate, Out.rely) =
      std::tie(T.Database, T.Name, C.Name, C.Enable, C.Validate, C.Rely);
  return Out;
}

template <typename Wire> Constraint decode(ConstraintKind Kind, const Wire &In) {
  Constraint Out;
  std::tie(Out.Kind, Out.Name, Out.Enable, Out.Validate, Out.Rely) =
      std::tie(Kind, In.name, In.enable, In.validate, In.rely);
  return Out;
}

template <typename Key> std::vector<Key> encodeKeys(const Table &T, ConstraintKind Kind) {
  std::vector<Key> Keys;
  for (const Constraint &C : constraintsOf(T, Kind))
    for (auto [Index, Name] : llvm::enumerate(C.Columns)) {
      Key &Part = Keys.emplace_back(encode<Key>(T, C));
      Part.column = Name;
      Part.position = int32_t(Index + 1);
      if constexpr (std::is_same_v<Key, hms::ForeignKey>)
        std::tie(Part.parentDatabase, Part.parentTable, Part.parentColumn) =
            std::tie(C.ParentDatabase, C.ParentTable, C.ParentColumns.at(Index));
    }
  return Keys;
}

std::vector<hms::NotNull> encodeNotNulls(const Table &T) {
  std::vector<hms::NotNull> Rules;
  for (const Constraint &C : constraintsOf(T, ConstraintKind::NotNull))
    for (const std::string &Name : C.Columns)
      Rules.emplace_back(encode<hms::NotNull>(T, C)).column = Name;
  return Rules;
}

std::vector<hms::ExpressionRule> encodeExpressions(const Table &T, ConstraintKind Kind) {
  std::vector<hms::ExpressionRule> Rules;
  for (const Constraint &C : constraintsOf(T, Kind)) {
    hms::ExpressionRule &Rule = Rules.emplace_back(encode<hms::ExpressionRule>(T, C));
    Rule.expression = C.Expression;
    if (!C.Columns.empty())
      Rule.__set_column(C.Columns.front());
  }
  return Rules;
}

/// Keys without names keep their order, and the next begins where the positions start again.
template <typename Key>
void decodeKeys(std::vector<Constraint> &Out, ConstraintKind Kind, std::vector<Key> &Keys) {
  llvm::stable_sort(Keys, [](const Key &Left, const Key &Right) {
    return Left.name != Right.name ? Left.name < Right.name
                                   : !Left.name.empty() && Left.position < Right.position;
  });
  const Key *Previous = nullptr;
  for (const Key &Part : Keys) {
    if (!Previous || Previous->name != Part.name ||
        (Part.name.empty() && Part.position <= Previous->position))
      Out.push_back(decode(Kind, Part));
    Previous = &Part;
    Constraint &Current = Out.back();
    Current.Columns.push_back(Part.column);
    if constexpr (std::is_same_v<Key, hms::ForeignKey>) {
      Current.ParentDatabase = Part.parentDatabase;
      Current.ParentTable = Part.parentTable;
      Current.ParentColumns.push_back(Part.parentColumn);
    }
  }
}

template <typename Rule>
void decodeRules(std::vector<Constraint> &Out, ConstraintKind Kind, std::vector<Rule> &Rules) {
  std::ranges::stable_sort(Rules, {}, &Rule::name);
  for (const Rule &Each : Rules) {
    Constraint &C = Out.emplace_back(decode(Kind, Each));
    if constexpr (std::is_same_v<Rule, hms::ExpressionRule>)
      C.Expression = Each.expression;
    if (!Each.column.empty() || Kind != ConstraintKind::Check)
      C.Columns = {Each.column};
  }
}

} // namespace

hms::Constraints constraintsToWire(const Table &T) {
  using enum ConstraintKind;
  hms::Constraints All;
  All.primaryKeys = encodeKeys<hms::PrimaryKey>(T, PrimaryKey);
  All.foreignKeys = encodeKeys<hms::ForeignKey>(T, ForeignKey);
  All.uniqueKeys = encodeKeys<hms::UniqueKey>(T, Unique);
  All.notNulls = encodeNotNulls(T);
  All.defaults = encodeExpressions(T, Default);
  All.checks = encodeExpressions(T, Check);
  return All;
}

std::vector<Constraint> fromWire(hms::Constraints All) {
  using enum ConstraintKind;
  std::vector<Constraint> Out;
  decodeKeys(Out, PrimaryKey, All.primaryKeys);
  decodeKeys(Out, ForeignKey, All.foreignKeys);
  decodeKeys(Out, Unique, All.uniqueKeys);
  decodeRules(Out, NotNull, All.notNulls);
  decodeRules(Out, Default, All.defaults);
  decodeRules(Out, Check, All.checks);
  return Out;
}

} // namespace hivec
