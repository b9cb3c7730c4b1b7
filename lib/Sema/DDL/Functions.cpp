// CREATE and DROP of functions and macros.
#include "AST/Expr.h"
#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Elsewhere.h"
#include "Sema/Queries.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace hivec::ddl {

static bool hasFunction(const Database &D, StringRef Name) {
  return llvm::any_of(D.Functions, [&](const PermanentFunction &F) { return F.Name == Name; });
}

/// Starts the descriptor of a temporary function, or of one in a database.
static FunctionDesc &nameFunction(DDLAnalyzer &Analyzer, Operation Kind, const ast::TableName &Name,
                                  bool Temporary) {
  if (Temporary && DDLAnalyzer::split(Name).Database)
    fail(ErrorMsg::GENERIC_ERROR, Name.Range, "a temporary function belongs to no database");
  auto &Desc = Analyzer.make<FunctionDesc>(Kind);
  QualifiedName Qualified = Analyzer.qualify(Name);
  Desc.Function.Name = Qualified.Name;
  if (!Temporary) {
    Desc.Database = Qualified.Database;
    Analyzer.writesDatabase(Desc.Database, /*Exclusive=*/false);
  }
  Entity &Output = Analyzer.Result.Outputs.emplace_back();
  Output.K = Entity::Function;
  Output.DatabaseName = Desc.Database;
  Output.Name = Qualified.Name;
  return Desc;
}

static ResourceKind resourceKindOf(const ast::FunctionResource &Written) {
  switch (Written.Kind) {
  case ast::FunctionResource::Jar:
    return ResourceKind::Jar;
  case ast::FunctionResource::File:
    return ResourceKind::File;
  case ast::FunctionResource::Archive:
    return ResourceKind::Archive;
  }
  llvm_unreachable("every kind is handled");
}

void analyze(DDLAnalyzer &Analyzer, const ast::CreateFunctionStmt &Stmt) {
  FunctionDesc &Desc =
      nameFunction(Analyzer, Operation::CreateFunction, Stmt.Function, Stmt.Temporary);
  PermanentFunction &New = Desc.Function;
  checkFunctionClass(Stmt.Class.Text, Stmt.Class.Range);
  if (!Stmt.Temporary &&
      hasFunction(*Analyzer.getDatabase(Desc.Database, Stmt.Function.Range), New.Name))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Function.Range, "the function {}.{} already exists",
         Desc.Database, New.Name);
  New.ClassName = Stmt.Class.Text.str();
  New.Owner.Name = Analyzer.user();
  for (const ast::FunctionResource &Resource : Stmt.Resources)
    New.Resources.push_back({resourceKindOf(Resource), Resource.Uri.Text.str()});
}

void dropFunction(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt) {
  FunctionDesc &Desc = nameFunction(Analyzer, Operation::DropFunction, Stmt.Target, Stmt.Temporary);
  Desc.Drop = true;
  const std::string &Name = Desc.Function.Name;
  DatabasePtr Holder = Stmt.Temporary ? nullptr : Analyzer.Sema.Metadata.getDatabase(Desc.Database);
  if (Stmt.Temporary ? Analyzer.Sema.Functions.Classes.contains(Name)
                     : Holder && hasFunction(*Holder, Name))
    return;
  if (!Stmt.Target.Database && findFunction(Name, Analyzer.Sema.Conf.dialect()))
    fail(ErrorMsg::DROP_NATIVE_FUNCTION, Stmt.Target.Range, "the built-in {} cannot be dropped",
         Name);
  std::string Written = DDLAnalyzer::spell(Stmt.Target);
  const DefinedElsewhere *Elsewhere =
      Analyzer.Sema.Assumed ? Analyzer.Sema.Assumed->Elsewhere : nullptr;
  bool MayExist =
      Analyzer.isUnknown(Written) || (Elsewhere && Elsewhere->Functions.contains(Written));
  if (!MayExist && !ignoresMissing(Analyzer, Stmt.IfExists))
    throw Error(ErrorMsg::INVALID_FUNCTION, Stmt.Target.Range,
                fmt::format("no function named '{}'", Name))
        .missing({MissingName::Function, Desc.Database, StringRef(Written).lower()});
  Analyzer.Result.DDL = nullptr;
}

void analyze(DDLAnalyzer &Analyzer, const ast::CreateMacroStmt &Stmt) {
  if (Stmt.Macro.Text.contains('.'))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Macro.Range, "a macro belongs to no database");
  auto &Desc = Analyzer.make<FunctionDesc>(Operation::CreateMacro);
  Desc.Function.Name = Stmt.Macro.lower();
  Macro &New = Desc.Definition.emplace();
  New.Body = Analyzer.Sema.Source.slice(Stmt.Body->Range).str();
  std::vector<ColumnId> Ids;
  for (const Column &Parameter : resolveColumns(Analyzer, Stmt.Parameters)) {
    New.Parameters.push_back({Parameter.Name, Parameter.Ty});
    Ids.push_back(Analyzer.Sema.Ctx.addColumn(Parameter.Name, Parameter.Ty));
  }
  const Expr *Body = resolveOver(Analyzer.Sema, *Stmt.Body, Ids);
  if (Analyzer.Sema.Diags.hasErrors() || Analyzer.isUnknown(New.Body))
    return;
  llvm::DenseSet<ColumnId> Used;
  forEachColumn(Body, [&](ColumnId Id) { Used.insert(Id); });
  for (auto [Id, Written] : llvm::zip(Ids, Stmt.Parameters))
    if (!Used.contains(Id))
      fail(ErrorMsg::GENERIC_ERROR, Written.Id.Range, "the macro does not use its parameter '{}'",
           Written.Id.Text);
}

void dropMacro(DDLAnalyzer &Analyzer, const ast::DropStmt &Stmt) {
  auto &Desc = Analyzer.make<FunctionDesc>(Operation::DropMacro);
  Desc.Drop = true;
  Desc.Definition.emplace();
  Desc.Function.Name = Stmt.Target.Table.lower();
  if (!Analyzer.Sema.Functions.Macros.contains(Desc.Function.Name) &&
      !ignoresMissing(Analyzer, Stmt.IfExists))
    fail(ErrorMsg::INVALID_FUNCTION, Stmt.Target.Range, "no macro named '{}'", Desc.Function.Name);
}

} // namespace hivec::ddl
