#include "Sema/Query/Analysis.h"

#include "Basic/Limits.h"
#include "Basic/Quoting.h"
#include "Parse/Parser.h"
#include "Sema/Lookup.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::string ViewTextEdits::apply(const SourceText &Source, SourceRange Whole) const {
  std::string Result;
  uint32_t Next = Whole.Begin;
  for (const auto &[Begin, Edit] : Edits) {
    if (Begin < Next)
      continue;
    Result += Source.slice({Next, Begin});
    Result += Edit.Text;
    Next = Edit.End;
  }
  Result += Source.slice({Next, Whole.End});
  return Result;
}

void Analysis::report(Error Failure) {
  if (!Text.Owner.empty()) {
    Failure.Range = Text.UsedAt;
    Failure.Fix.reset();
    Failure.note("in the definition of " + Text.Owner);
  }
  Sema.Diags.report(Failure);
}

void Analysis::warn(Warning Kind, SourceRange Range, std::string Message, std::string Note) {
  if (Text.Owner.empty())
    Sema.Diags.warn(Kind, Range, std::move(Message), std::move(Note));
}

bool Analysis::attempt(function_ref<void()> Step) {
  try {
    Step();
    return true;
  } catch (Error &Failure) {
    if (Failure.Code == ErrorMsg::LIMIT_EXCEEDED) {
      Failure.Range = place(Failure.Range);
      throw;
    }
    report(Failure);
    return false;
  }
}

const Expr *Analysis::invalidExpr() {
  markSketch();
  return Ctx.make<InvalidExpr>(Type::unknown());
}

NamedRelation Analysis::invalidRelation() {
  NamedRelation Result{Build.oneRow()};
  Result.Names.open();
  Result.Names.MayHaveOtherTables = true;
  return Result;
}

bool Analysis::hasGap(SourceRange Range) const {
  return llvm::any_of(Text.Gaps, [&](const Gap &Each) { return Each.touches(Range); });
}

void Analysis::markSketch() {
  if (Sema.Assumed)
    Sema.Assumed->IsSketch = true;
}

static std::string expansionKey(StringRef What, const void *Identity = nullptr) {
  return fmt::format("{} {}", What, Identity);
}

bool Analysis::isExpanding(const Table &View) const {
  return Expanding.contains(expansionKey("view " + View.qualifiedName()));
}

bool Analysis::isStrict(Setting<bool> Check) const {
  StringRef Mode = Conf.get(setting::MapredMode);
  return Mode.empty() ? Conf.get(Check) : Mode.equals_insensitive("strict");
}

void Analysis::spell(SourceRange Range, function_ref<std::string()> Spelling) {
  if (Edits && Text.Owner.empty() && Range.isValid())
    Edits->replace(Range, Spelling());
}

void Analysis::spellQuoted(const ast::Name &Name) {
  if (Name)
    spell(Name.Range, [&] { return quoteName(Name.Text); });
}

void Analysis::addInput(const Table &T, ArrayRef<ColumnId> Columns) {
  size_t Declared = T.Storage.Columns.size() + T.PartitionKeys.size();
  Inputs.push_back({&T, Columns.take_front(Declared).vec(), Text.InView});
}

void Analysis::collectInputs(std::vector<Entity> &Entities) const {
  struct Use {
    size_t Entity;
    std::vector<bool> IsRead;
  };
  llvm::StringMap<Use> Uses;
  // What a view reads of a table is not charged to a statement that names the table too.
  llvm::StringSet<> Named;
  for (const Input &In : Inputs)
    if (!In.ThroughView)
      Named.insert(In.Source->qualifiedName());
  for (const Input &In : Inputs) {
    const Table &T = *In.Source;
    auto [Found, IsNew] = Uses.try_emplace(T.qualifiedName(), Use{Entities.size()});
    if (IsNew)
      Entities.emplace_back(entityOf(T)).ThroughView = true;
    Use &U = Found->second;
    Entity &Object = Entities[U.Entity];
    Object.ThroughView &= In.ThroughView;
    if (In.ThroughView && Named.contains(Found->first()))
      continue;
    U.IsRead.resize(std::max(U.IsRead.size(), In.Columns.size()));
    size_t Stored = T.Storage.Columns.size();
    for (auto [Index, Id] : llvm::enumerate(In.Columns)) {
      if (U.IsRead[Index] || !Read.contains(Id))
        continue;
      U.IsRead[Index] = true;
      Object.Columns.push_back(Index < Stored ? T.Storage.Columns[Index].Name
                                              : T.PartitionKeys[Index - Stored].Name);
    }
  }
  for (const std::string &Path : Programs)
    Entities.push_back({.K = Entity::Directory, .Name = Path});
}

Expansion::Expansion(Analysis &Analyzer, std::string Definition, SourceRange UsedAt,
                     const void *Identity)
    : Analyzer(Analyzer), Saved(Analyzer.Text), What(std::move(Definition)),
      Key(expansionKey(What, Identity)), UsedAt(UsedAt) {
  if (Analyzer.Expanding.size() >= MaxNestingDepth)
    fail(ErrorMsg::LIMIT_EXCEEDED, UsedAt, "views, CTEs and macros are nested more than {} deep",
         MaxNestingDepth);
  if (!Analyzer.Expanding.insert(Key).second)
    fail(ErrorMsg::GENERIC_ERROR, UsedAt, "{} is defined in terms of itself", What);
}

Expansion::~Expansion() {
  Analyzer.Expanding.erase(Key);
  Analyzer.Text = std::move(Saved);
}

const SourceText &Expansion::enter(StringRef Text) {
  Analyzer.Text.UsedAt = Analyzer.place(UsedAt);
  Analyzer.Text.Owner = What;
  Analyzer.Text.With = nullptr;
  Analyzer.Text.Source = Analyzer.Ctx.make<SourceText>(SourceText::whole(What, Text.str()));
  return *Analyzer.Text.Source;
}

template <typename Parser> const auto &Expansion::parse(StringRef Text, Parser Parse) {
  auto &Gaps = *Analyzer.Ctx.make<std::vector<Gap>>();
  const auto *Tree = Parse(enter(Text), *Analyzer.Ctx.make<ast::ASTContext>(),
                           ParseOptions{.Version = &Analyzer.Conf.dialect(),
                                        .Gaps = Analyzer.Sema.Assumed ? &Gaps : nullptr,
                                        .TakesOldNames = Analyzer.Sema.Assumed != nullptr,
                                        .IsStored = true});
  Analyzer.Text.Gaps = Gaps;
  return *Tree;
}

const ast::Query &Expansion::parseQuery(StringRef Text) { return parse(Text, hivec::parseQuery); }

const ast::Expr &Expansion::parseExpression(StringRef Text) {
  return parse(Text, hivec::parseExpression);
}

bool fitsNested(const Type *From, const Type *To) {
  if (From == To || From->is(TypeKind::Void) || From->is(TypeKind::Unknown) ||
      To->is(TypeKind::Unknown))
    return true;
  return !From->isPrimitive() && From->kind() == To->kind() &&
         llvm::equal(From->fields(), To->fields(), [](const Field &Given, const Field &Wanted) {
           return StringRef(Given.Name).equals_insensitive(Wanted.Name) &&
                  fitsNested(Given.Ty, Wanted.Ty);
         });
}

std::string quotedName(const NamedColumn &Column) {
  std::string Name = quoteName(Column.Name);
  return Column.Table.empty() ? Name : quoteName(Column.Table) + "." + Name;
}

std::string quotedNames(ArrayRef<const NamedColumn *> Columns) {
  std::string Result;
  for (const NamedColumn *Column : Columns)
    Result += (Result.empty() ? "" : ", ") + quotedName(*Column);
  return Result;
}

} // namespace hivec
