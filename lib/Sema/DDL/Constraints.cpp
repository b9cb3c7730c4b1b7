// Keys, NOT NULL, DEFAULT and CHECK; and the demands of transactional tables.
#include "AST/Expr.h"
#include "Functions/Coercion.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Queries.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/xxhash.h>

namespace hivec::ddl {

static ConstraintKind kindOf(const ast::Constraint &Written) {
  switch (Written.Kind) {
  case ast::Constraint::PrimaryKey:
    return ConstraintKind::PrimaryKey;
  case ast::Constraint::ForeignKey:
    return ConstraintKind::ForeignKey;
  case ast::Constraint::Unique:
    return ConstraintKind::Unique;
  case ast::Constraint::NotNull:
    return ConstraintKind::NotNull;
  case ast::Constraint::Default:
    return ConstraintKind::Default;
  case ast::Constraint::Check:
    return ConstraintKind::Check;
  }
  llvm_unreachable("every kind is handled");
}

static std::vector<std::string> resolveNames(const Table &T, ArrayRef<ast::Name> Names) {
  std::vector<std::string> Resolved;
  for (const ast::Name &Name : Names) {
    getColumn(T.allColumns(), Name, ErrorMsg::INVALID_COLUMN, T.qualifiedName());
    Resolved.push_back(Name.lower());
  }
  return Resolved;
}

static bool hasConstraint(const Table &T, StringRef Name) {
  return llvm::any_of(T.Constraints, [&](const Constraint &C) { return C.Name == Name; });
}

static StringRef generatedNamePrefix(ConstraintKind Kind) {
  switch (Kind) {
  case ConstraintKind::PrimaryKey:
    return "pk";
  case ConstraintKind::ForeignKey:
    return "fk";
  case ConstraintKind::Unique:
    return "uk";
  case ConstraintKind::NotNull:
    return "nn";
  case ConstraintKind::Default:
    return "dc";
  case ConstraintKind::Check:
    return "cc";
  }
  llvm_unreachable("every kind is handled");
}

static std::string nameConstraint(DDLAnalyzer &Analyzer, const Table &T,
                                  const ast::Constraint &Written) {
  if (!Written.Id) {
    auto Hash = uint32_t(llvm::xxh3_64bits(T.qualifiedName()));
    for (size_t Count = T.Constraints.size();; ++Count)
      if (auto Name = fmt::format("{}_{}_{}", generatedNamePrefix(kindOf(Written)), Hash, Count);
          !hasConstraint(T, Name))
        return Name;
  }
  std::string Name = Written.Id.lower();
  auto CheckFree = [&](const Table &Holder) {
    if (hasConstraint(Holder, Name))
      fail(ErrorMsg::GENERIC_ERROR, Written.Id.Range, "{} already has a constraint named '{}'",
           Holder.qualifiedName(), Name);
  };
  CheckFree(T);
  for (const std::string &Other : Analyzer.Sema.Metadata.listTables(T.Database))
    if (Other != T.Name)
      CheckFree(*Analyzer.Sema.Metadata.getTable(T.Database, Other));
  return Name;
}

static void resolveParent(DDLAnalyzer &Analyzer, const Table &T, const ast::Constraint &Written,
                          Constraint &Key) {
  bool Itself = Analyzer.qualify(Written.Parent).str() == T.qualifiedName();
  const Table &Parent = Itself ? T : Analyzer.getTable(Written.Parent);
  if (Written.ParentColumns.size() != Written.Columns.size())
    fail(ErrorMsg::INVALID_FK_SYNTAX, Written.Range,
         "the foreign key has {} column(s), but refers to {}", Written.Columns.size(),
         Written.ParentColumns.size());
  Key.ParentDatabase = Parent.Database;
  Key.ParentTable = Parent.Name;
  Key.ParentColumns = resolveNames(Parent, Written.ParentColumns);
}

static void checkExpression(DDLAnalyzer &Analyzer, const Table &T, const ast::Constraint &Written) {
  std::vector<Column> Columns = T.allColumns();
  std::vector<ColumnId> Visible;
  const Type *Wanted = Type::boolean();
  if (Written.Kind == ast::Constraint::Default)
    Wanted = Columns[*findColumn(Columns, Written.Columns.front().Text)].Ty;
  else
    for (const Column &C : Columns)
      Visible.push_back(Analyzer.Sema.Ctx.addColumn(C.Name, C.Ty));
  const Type *Given = resolveOver(Analyzer.Sema, *Written.Value, Visible)->Ty;
  if (!Given->is(TypeKind::Unknown) && !isImplicitlyConvertible(Given, Wanted) &&
      !(Given->isNumeric() && Wanted->isNumeric()))
    fail(ErrorMsg::INVALID_PK_SYNTAX, Written.Value->Range,
         "the constraint needs a value of type {}, not {}", Wanted->name(), Given->name());
}

static void addConstraint(DDLAnalyzer &Analyzer, Table &T, const ast::Constraint &Written) {
  Constraint New;
  New.Kind = kindOf(Written);
  New.Enable = Written.Enable.value_or(true);
  New.Validate = Written.Validate.value_or(false);
  New.Rely = Written.Rely.value_or(false);

  bool IsKey = Written.Kind <= ast::Constraint::Unique;
  ErrorMsg Code = New.Kind == ConstraintKind::ForeignKey ? ErrorMsg::INVALID_FK_SYNTAX
                                                         : ErrorMsg::INVALID_PK_SYNTAX;
  if (New.Validate || (IsKey && New.Enable))
    fail(Code, Written.Range, "a {} constraint cannot be {}: write DISABLE NOVALIDATE",
         constraintKindName(New.Kind), New.Validate ? "validated" : "enforced");
  if (New.Enable && New.Kind != ConstraintKind::Default && T.isExternal())
    fail(Code, Written.Range, "a constraint of an external table cannot be enforced");
  auto IsPrimary = [](const Constraint &C) { return C.Kind == ConstraintKind::PrimaryKey; };
  if (IsPrimary(New) && llvm::any_of(T.Constraints, IsPrimary))
    fail(Code, Written.Range, "{} already has a primary key", T.qualifiedName());

  New.Columns = resolveNames(T, Written.Columns);
  if (New.Kind == ConstraintKind::ForeignKey)
    resolveParent(Analyzer, T, Written, New);
  if (Written.Value) {
    checkExpression(Analyzer, T, Written);
    New.Expression = Analyzer.Sema.Source.slice(Written.Value->Range).str();
  }
  New.Name = nameConstraint(Analyzer, T, Written);
  T.Constraints.push_back(std::move(New));
}

void addConstraints(DDLAnalyzer &Analyzer, Table &T, ArrayRef<ast::Constraint> Constraints) {
  for (const ast::Constraint &Written : Constraints)
    addConstraint(Analyzer, T, Written);
}

} // namespace hivec::ddl
