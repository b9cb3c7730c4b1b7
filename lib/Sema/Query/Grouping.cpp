#include "Sema/Query/Grouping.h"

#include "Basic/Plural.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Resolver.h"
#include "Sema/Query/Syntax.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace hivec {

bool isGrouped(Analysis &Analyzer, const ast::SelectQuery &Select) {
  auto IsAggregate = [&](const ast::Expr &Written) { return isAggregateCall(Analyzer, Written); };
  auto Has = [&](const ast::Expr *Written) {
    return Written && anySubexpression(*Written, IsAggregate);
  };
  auto MayAggregate = [&](const ast::Expr &Written) {
    return isUnboundCall(Analyzer, Written) || mayBeList(Analyzer, Written);
  };
  // Only a grouped block can have HAVING, which so tells what an unknown function is.
  auto MayHave = [&](const ast::SelectItem &Item) {
    return anySubexpression(*Item.Value, MayAggregate);
  };
  if (Select.Having &&
      (Analyzer.hasGap(Select.Range) || anySubexpression(*Select.Having, MayAggregate) ||
       llvm::any_of(Select.Items, MayHave)))
    return true;
  return Select.GroupBy || Has(Select.Having) || Has(Select.Qualify) ||
         llvm::any_of(Select.Items, [&](const ast::SelectItem &I) { return Has(I.Value); }) ||
         (Select.Transform && llvm::any_of(Select.Transform->Inputs, Has)) ||
         llvm::any_of(Select.Windows, [&](const ast::NamedWindow &Window) {
           return anySubexpression(*Window.Spec, IsAggregate);
         });
}

bool groupsByItems(Analysis &Analyzer, const ast::SelectQuery &Select) {
  auto Aggregates = [&](const ast::SelectItem &Item) {
    return anySubexpression(*Item.Value,
                            [&](const ast::Expr &Part) { return isAggregateCall(Analyzer, Part); });
  };
  return Select.Distinct && !Select.GroupBy &&
         !(Analyzer.has(Feature::DistinctOverGroups) && llvm::any_of(Select.Items, Aggregates));
}

static const Type *groupingIdType(const Analysis &Analyzer) {
  return Analyzer.has(Feature::WideGroupingSets) ? Type::int64() : Type::int32();
}

/// The select item that a key such as 2 stands for, when positions are turned on; else Key.
static const ast::Expr &keyAtPosition(Analysis &Analyzer, const ast::Expr &Key,
                                      ArrayRef<ast::SelectItem> Items) {
  std::optional<uint64_t> Position = asPosition(Key);
  if (!Position || !(Analyzer.Conf.get(setting::GroupbyPositionAlias) ||
                     Analyzer.Conf.get(setting::GroupbyOrderbyPositionAlias)))
    return Key;
  auto IsStar = [](const ast::SelectItem &Item) { return isa<ast::StarExpr>(Item.Value); };
  if (*Position > 1 && llvm::any_of(Items.take_front(*Position - 1), IsStar)) {
    Analyzer.error(ErrorMsg::INVALID_POSITION_ALIAS_IN_GROUPBY, Key.Range,
                   "GROUP BY cannot count past a * in the select list");
    return Key;
  }
  if (*Position >= 1 && *Position <= Items.size())
    return *Items[*Position - 1].Value;
  Analyzer.error(ErrorMsg::INVALID_POSITION_ALIAS_IN_GROUPBY, Key.Range,
                 "GROUP BY {} is outside the select list, which has {}", *Position,
                 countOf(Items.size(), "item"));
  return Key;
}

Grouping::Grouping(Analysis &Analyzer, const NamedRelation &Input, const ast::SelectQuery &Select)
    : Analyzer(Analyzer), Node(Analyzer.Build.make<AggregateRelation>(Input.Rel)),
      Groups(Node->Groups), InputColumns(Input.Rel->Outputs.begin(), Input.Rel->Outputs.end()) {
  auto MayBeList = [&](const ast::SelectItem &Item) { return mayBeList(Analyzer, *Item.Value); };
  // A gap may hold the whole GROUP BY clause.
  HasUnknownKeys =
      Analyzer.hasGap(Select.GroupBy ? Select.GroupBy->Range
                      : Select.From  ? SourceRange{Select.From->Range.End - 1, Select.Range.End}
                                     : Select.Range);
  if (const ast::GroupByClause *Clause = Select.GroupBy) {
    Node->Range = Analyzer.place(Clause->Range);
    bool IsPlain = Clause->Kind == ast::GroupByClause::Plain;
    Resolver TheResolver(Analyzer, Input.Names, "GROUP BY");
    TheResolver.OutOfReach = Select.Items;
    for (const ast::Expr *Key : Clause->Keys) {
      if (asPosition(*Key) && llvm::any_of(Select.Items, MayBeList)) {
        HasUnknownKeys = true;
        continue;
      }
      const ast::Expr &Written = keyAtPosition(Analyzer, *Key, Select.Items);
      for (const Expr *Value : TheResolver.list(&Written)) {
        noteFieldKey(Written, Value);
        if (!IsPlain || !findKey(Value))
          addKey(Value);
      }
    }
    if (!IsPlain)
      Analyzer.attempt([&] { addGroupingSets(*Clause, Input.Names); });
  } else if (groupsByItems(Analyzer, Select)) {
    Resolver TheResolver(Analyzer, Input.Names, "SELECT DISTINCT");
    for (const ast::SelectItem &Item : Select.Items)
      for (const Expr *Value : TheResolver.list(Item.Value))
        addKey(Value);
  }
  deriveOutputs(*Node);
}

/// A check cannot tell what a variable stands for. A parameter of PREPARE is just a constant.
static bool mayBeAnything(const Analysis &Analyzer, const Expr *Value) {
  return holdsUnknownValue(Value) && (Analyzer.Sema.Assumed || Analyzer.Sema.Diags.hasErrors());
}

void Grouping::addKey(const Expr *Value) {
  HasUnknownKeys |= mayBeAnything(Analyzer, Value) && !(Value->Args.empty() && Value->Ty->isText());
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    ColumnKeys.try_emplace(Column->Id, Groups.Keys.size());
  else
    OtherKeys.push_back(Groups.Keys.size());
  Groups.Keys.push_back(Analyzer.Build.bind(Value));
}

void Grouping::noteFieldKey(const ast::Expr &Written, const Expr *Value) {
  const auto *Field = dyn_cast<ast::FieldExpr>(&Written);
  const auto *Struct = Field ? dyn_cast<ast::NameExpr>(Field->Base) : nullptr;
  if (Struct && (isa<FieldExpr>(Value) || !unknownFieldName(Value).empty()) && !findKey(Value))
    FieldKeys.push_back({Struct->Id.lower(), Field->Field.lower(), Value});
}

std::optional<size_t> Grouping::findKey(const Expr *Value) const {
  if (const auto *Column = dyn_cast<ColumnExpr>(Value)) {
    auto Found = ColumnKeys.find(Column->Id);
    return Found == ColumnKeys.end() ? std::nullopt : std::optional(Found->second);
  }
  for (size_t Index : OtherKeys)
    if (sameExpr(Groups.Keys[Index].Value, Value))
      return Index;
  return std::nullopt;
}

/// Turns ROLLUP, CUBE and GROUPING SETS into one list of sets. A set is a mask with a bit for each
/// key: the first key has the highest bit, and a 1 means that the set leaves the key out. For keys
/// (a, b), ROLLUP is 00, 01 and 11, and CUBE is all four. The mask is also the value of
/// GROUPING__ID, whose type limits the number of keys. Where no keys come before
/// GROUPING SETS, its members are the keys.
void Grouping::addGroupingSets(const ast::GroupByClause &Clause, const Scope &Names) {
  constexpr size_t MostCubeKeys = 16;
  bool IsWide = Analyzer.has(Feature::WideGroupingSets);
  size_t MostKeys = IsWide ? 64 : 31;
  Groups.GroupingId = Analyzer.Ctx.addColumn("grouping__id", groupingIdType(Analyzer));
  Resolver TheResolver(Analyzer, Names, "GROUP BY");
  std::vector<std::vector<size_t>> Listed;
  for (ast::ExprList Set : Clause.GroupingSets) {
    std::vector<size_t> &Members = Listed.emplace_back();
    for (const ast::Expr *Member : Set) {
      const Expr *Value = TheResolver.resolve(*Member);
      if (!findKey(Value) && !Clause.Keys.empty() && !HasUnknownKeys &&
          !mayBeAnything(Analyzer, Value))
        fail(ErrorMsg::HIVE_GROUPING_SETS_EXPR_NOT_IN_GROUPBY, Member->Range,
             "this member of a grouping set is not in the GROUP BY list");
      if (!findKey(Value))
        addKey(Value);
      Members.push_back(*findKey(Value));
    }
  }

  size_t Count = Groups.Keys.size();
  size_t Most = Clause.Kind == ast::GroupByClause::Cube ? MostCubeKeys : MostKeys;
  if (Count > Most)
    fail(IsWide && Count > MostKeys ? ErrorMsg::HIVE_GROUPING_SETS_SIZE_LIMIT
                                    : ErrorMsg::LIMIT_EXCEEDED,
         Clause.Range, "these grouping sets can have at most {} keys", Most);
  uint64_t NoKeys = llvm::maskTrailingOnes<uint64_t>(Count);
  std::vector<uint64_t> &Sets = Groups.GroupingSets;
  if (Clause.Kind == ast::GroupByClause::Rollup)
    for (size_t Dropped = 0; Dropped <= Count; ++Dropped)
      Sets.push_back(llvm::maskTrailingOnes<uint64_t>(Dropped));
  if (Clause.Kind == ast::GroupByClause::Cube)
    for (uint64_t Set = 0; Set <= NoKeys; ++Set)
      Sets.push_back(Set);
  for (const std::vector<size_t> &Members : Listed) {
    uint64_t &Set = Sets.emplace_back(NoKeys);
    for (size_t Index : Members)
      Set &= ~(uint64_t(1) << (Count - 1 - Index));
    if (Analyzer.has(Feature::DistinctGroupingSets) && Analyzer.Conf.get(setting::CboEnable) &&
        llvm::count(Sets, Set) > 1)
      Sets.pop_back();
  }

  if (!HasUnknownKeys && llvm::all_of(Sets, [&](uint64_t Set) { return Set == NoKeys; }))
    fail(ErrorMsg::HIVE_GROUPING_SETS_EMPTY, Clause.Range, "every grouping set is empty");
  if (!Analyzer.Conf.get(setting::MapAggr))
    fail(ErrorMsg::HIVE_GROUPING_SETS_AGGR_NOMAPAGGR, Clause.Range,
         "grouping sets, CUBE and ROLLUP need hive.map.aggr=true");
}

ColumnId Grouping::add(AggregateCall Call, SourceRange Range) {
  llvm::hash_code Hash = llvm::hash_value(Call.Fn->Name);
  for (const Expr *Arg : Call.Args)
    Hash = llvm::hash_combine(Hash, hashExpr(Arg));
  for (const auto &Entry : llvm::make_range(CallsByHash.equal_range(Hash))) {
    const AggregateCall &Known = Groups.Calls[Entry.second];
    if (Known.Fn->Name == Call.Fn->Name && Known.Distinct == Call.Distinct &&
        sameExprs(Known.Args, Call.Args))
      return Known.Id;
  }
  CallsByHash.emplace(Hash, Groups.Calls.size());
  CallRanges.push_back(Range);
  Node->Outputs.push_back(Call.Id);
  return Groups.Calls.emplace_back(std::move(Call)).Id;
}

/// Hive reads a AND b AND c as (a AND b) AND c, so a key may be the start of such a chain.
const Expr *Grouping::groupLeadingKey(const Expr *Value) const {
  if (!asCall(Value, "and") && !asCall(Value, "or"))
    return nullptr;
  StringRef Operator = cast<CallExpr>(Value)->Fn->Name;
  for (size_t Index : OtherKeys) {
    const CallExpr *Key = asCall(Groups.Keys[Index].Value, Operator);
    if (!Key || !sameExprs(Key->Args, ArrayRef(Value->Args).take_front(Key->Args.size())))
      continue;
    std::vector<const Expr *> Terms = ArrayRef(Value->Args).drop_front(Key->Args.size() - 1).vec();
    Terms[0] = Key;
    return Analyzer.Ctx.call(Operator, Terms, Value->Range);
  }
  return nullptr;
}

bool Grouping::mayBeKey(const Expr *Value) const {
  auto Varies = [&](size_t Index) { return !Groups.Keys[Index].Value->Args.empty(); };
  return HasUnknownKeys || (llvm::any_of(OtherKeys, Varies) && mayBeAnything(Analyzer, Value));
}

const Expr *Grouping::regroup(const Expr *Value, bool InSortKey) {
  return Analyzer.Ctx.rewrite(Value, [&](const Expr *Part) -> const Expr * {
    if (isa<ConstantExpr, InvalidExpr>(Part))
      return Part;
    if (std::optional<size_t> Key = findKey(Part))
      return Analyzer.Ctx.column(Groups.Keys[*Key].Id, Part->Range);
    if (const Expr *Grouped = groupLeadingKey(Part))
      return regroup(Grouped, InSortKey);
    const auto *Column = dyn_cast<ColumnExpr>(Part);
    if (!Column || !InputColumns.contains(Column->Id))
      return nullptr;
    if (mayBeKey(Value)) {
      Analyzer.markSketch();
      return Part;
    }
    bool WithTable = !ColumnKeys.empty() && Qualified.contains(Part->Range.Begin);
    Analyzer.error(InSortKey   ? ErrorMsg::INVALID_TABLE_OR_COLUMN
                   : WithTable ? ErrorMsg::INVALID_COLUMN
                               : ErrorMsg::NON_KEY_EXPR_IN_GROUPBY,
                   Part->Range, "column '{}' is neither a GROUP BY key nor inside an aggregate",
                   Analyzer.Ctx.nameOf(Column->Id));
    return Analyzer.Ctx.column(Analyzer.Ctx.addColumn("", Part->Ty));
  });
}

bool Grouping::canCompute(const Expr *Value) const {
  if (findKey(Value))
    return true;
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    return !InputColumns.contains(Column->Id);
  return llvm::all_of(Value->Args, [&](const Expr *Arg) { return canCompute(Arg); });
}

const Expr *Grouping::constantKey(const Expr *Value) const {
  if (Groups.GroupingSets.empty() || !isa<ConstantExpr>(Value))
    return Value;
  std::optional<size_t> Key = findKey(Value);
  return Key ? Analyzer.Ctx.column(Groups.Keys[*Key].Id, Value->Range) : Value;
}

const Expr *Grouping::groupingId() const {
  return Groups.GroupingId == NoColumn ? nullptr : Analyzer.Ctx.column(Groups.GroupingId);
}

/// Takes each key's bit out of GROUPING__ID, and reads those bits as a binary number, the first
/// key's highest. Without grouping sets no key is ever left out, and the result is 0.
const Expr *Grouping::groupingBits(ArrayRef<const Expr *> Keys, SourceRange Range) const {
  if (Keys.empty())
    fail(ErrorMsg::INVALID_ARGUMENT_LENGTH, Range, "grouping() takes at least 1 argument");
  QueryContext &Ctx = Analyzer.Ctx;
  const Expr *Id = groupingId() ? groupingId() : Ctx.integer(0, groupingIdType(Analyzer));
  const Expr *Result = nullptr;
  for (const Expr *Key : Keys) {
    std::optional<size_t> Index = findKey(Key);
    if (isa<InvalidExpr>(Key) || (!Index && (HasUnknownKeys || mayBeAnything(Analyzer, Key))))
      return Analyzer.invalidExpr();
    if (!Index)
      fail(ErrorMsg::HIVE_GROUPING_FUNCTION_EXPR_NOT_IN_GROUPBY, Key->Range,
           "an argument of grouping() must be a GROUP BY key");
    const Expr *Shift = Ctx.integer(int64_t(Groups.Keys.size() - 1 - *Index));
    const Expr *Bit = Ctx.call("grouping", {Id, Shift});
    Result = Result ? Ctx.call("+", {Ctx.call("*", {Result, Ctx.integer(2)}), Bit}) : Bit;
  }
  return Result;
}

void Grouping::finish() {
  bool Skewed = Analyzer.Conf.get(setting::GroupbySkewindata);
  bool ManySets = int64_t(Groups.GroupingSets.size()) >
                  Analyzer.Conf.get(setting::NewJobGroupingSetCardinality);
  if (ManySets && Skewed)
    Analyzer.error(ErrorMsg::HIVE_GROUPING_SETS_THRESHOLD_NOT_ALLOWED_WITH_SKEW, Node->Range,
                   "hive.groupby.skewindata allows no more grouping sets than "
                   "hive.new.job.grouping.set.cardinality");

  bool SawDistinct = false;
  for (auto [Call, Range] : llvm::zip(Groups.Calls, CallRanges)) {
    auto IsKey = [&](const Expr *Arg) {
      return !isa<ConstantExpr>(Arg) && !anyUnknown(Arg) && findKey(withoutImplicitCast(Arg));
    };
    if (!Groups.GroupingSets.empty() && !Analyzer.has(Feature::AggregatesOfSetKeys) &&
        llvm::any_of(Call.Args, IsKey))
      Analyzer.error(ErrorMsg::HIVE_GROUPING_SETS_AGGR_EXPRESSION_INVALID, Range,
                     "with grouping sets, a key cannot also be the argument of an aggregate");
    if (!Call.Distinct)
      continue;
    if (ManySets)
      Analyzer.error(ErrorMsg::HIVE_GROUPING_SETS_THRESHOLD_NOT_ALLOWED_WITH_DISTINCTS, Range,
                     "a DISTINCT aggregate allows no more grouping sets than "
                     "hive.new.job.grouping.set.cardinality");
    if (std::exchange(SawDistinct, true) && Skewed)
      Analyzer.error(ErrorMsg::UNSUPPORTED_MULTIPLE_DISTINCTS, Range,
                     "hive.groupby.skewindata allows only one DISTINCT aggregate");
  }
}

} // namespace hivec
