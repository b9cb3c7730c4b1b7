#include "Sema/Query/Query.h"

#include "Sema/Query/From.h"
#include "Sema/Query/Ordering.h"

namespace hivec {

WithClause::WithClause(Analysis &A, ArrayRef<ast::CommonTable> Definitions)
    : A(A), Tables{A.Text.With} {
  for (const ast::CommonTable &Definition : Definitions) {
    if (!Tables.ByName.try_emplace(Definition.Id.lower(), &Definition).second)
      A.error(ErrorMsg::AMBIGUOUS_TABLE_ALIAS, Definition.Id.Range,
              "the WITH clause defines '{}' twice", Definition.Id.Text);
  }
  if (!Definitions.empty())
    A.Text.With = &Tables;
}

static NamedRelation analyzeBody(Analysis &A, const ast::Query &Query, OuterQuery *Outer) {
  if (const auto *Select = dyn_cast<ast::SelectQuery>(&Query))
    return analyzeSelect(A, *Select, FromClause(A, Select->From, Select->Hints, Outer), Outer);
  const auto *Set = dyn_cast<ast::SetQuery>(&Query);
  NamedRelation Result =
      Set ? analyzeSetOperation(A, *Set, Outer) : analyzeValues(A, cast<ast::ValuesQuery>(Query));
  Result.Rel = Ordering(A, Query, Result.Names).applyTo(Result.Rel);
  return Result;
}

NamedRelation analyzeQuery(Analysis &A, const ast::Query &Query, OuterQuery *Outer) {
  WithClause With(A, Query.With);
  NamedRelation Result;
  return A.attempt([&] { Result = analyzeBody(A, Query, Outer); }) ? std::move(Result)
                                                                   : A.invalidRelation();
}

} // namespace hivec
