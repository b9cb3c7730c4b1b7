#include "Sema/Query/Query.h"

#include "Sema/Query/From.h"
#include "Sema/Query/Ordering.h"

#include <llvm/Support/SaveAndRestore.h>

namespace hivec {

WithClause::WithClause(Analysis &Analyzer, ArrayRef<ast::CommonTable> Definitions)
    : Analyzer(Analyzer), Tables{Analyzer.Text.With} {
  for (const ast::CommonTable &Definition : Definitions) {
    if (!Tables.ByName.try_emplace(Definition.Id.lower(), &Definition).second)
      Analyzer.error(ErrorMsg::AMBIGUOUS_TABLE_ALIAS, Definition.Id.Range,
                     "the WITH clause defines '{}' twice", Definition.Id.Text);
  }
  if (!Definitions.empty())
    Analyzer.Text.With = &Tables;
}

static NamedRelation analyzeBody(Analysis &Analyzer, const ast::Query &Query, OuterQuery *Outer) {
  if (const auto *Select = dyn_cast<ast::SelectQuery>(&Query))
    return analyzeSelect(Analyzer, *Select,
                         FromClause(Analyzer, Select->From, Select->Hints, Outer), Outer);
  const auto *Set = dyn_cast<ast::SetQuery>(&Query);
  NamedRelation Result = Set ? analyzeSetOperation(Analyzer, *Set, Outer)
                             : analyzeValues(Analyzer, cast<ast::ValuesQuery>(Query));
  Result.Rel = Ordering(Analyzer, Query, Result.Names).applyTo(Result.Rel);
  return Result;
}

NamedRelation analyzeQuery(Analysis &Analyzer, const ast::Query &Query, OuterQuery *Outer) {
  WithClause With(Analyzer, Query.With);
  NamedRelation Result;
  if (!Analyzer.attempt([&] { Result = analyzeBody(Analyzer, Query, Outer); }))
    Result = Analyzer.invalidRelation();
  if (NameObserver *Observer = Analyzer.observer()) {
    Observer->query(Query, Result);
    Observer->commonTables(Analyzer, Query.With);
  }
  return Result;
}

NamedRelation analyzeInnerQuery(Analysis &Analyzer, const ast::Query &Query, OuterQuery *Outer) {
  llvm::SaveAndRestore Inside(Analyzer.InnerQuery, &Query);
  return analyzeQuery(Analyzer, Query, Outer);
}

} // namespace hivec
