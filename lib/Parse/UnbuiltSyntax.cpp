#include "Parse/UnbuiltSyntax.h"

#include "Parse/Scanner.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

/// A statement's tokens in lower case, each with a space after it, and with ' for any string.
struct Wording {
  Wording(StringRef Text, SourceRange Fault) {
    using enum Grammar::token::token_kind_type;
    Scanner Source(Text);
    for (Token T = Source.next(); T.Kind != T_YYEOF && T.Kind != T_YYUNDEF; T = Source.next()) {
      std::string &Half = T.Range.Begin < Fault.Begin ? BeforeFault : FromFault;
      Half += (T.Kind == T_TEXT ? "'" : Text.slice(T.Range.Begin, T.Range.End).lower()) + " ";
    }
  }

  std::string BeforeFault, FromFault;
};

struct UnbuiltClause {
  StringRef Opening; ///< Of the statement.
  StringRef Earlier; ///< Stands anywhere before the fault.
  StringRef Words;   ///< Start at the fault.
  StringRef Feature;
};

} // namespace

/// The feature of a cluster that a statement manages.
static StringRef clusterFeature(StringRef Words) {
  static constexpr StringRef Verbs[] = {"create ",  "alter ", "drop ",     "show ",    "enable ",
                                        "disable ", "desc ",  "describe ", "replace ", "active "};
  static constexpr std::pair<StringRef, StringRef> Features[] = {
      {"repl ", "replication"},
      {"kill query ", "KILL QUERY"},
      {"abort compactions ", "ABORT COMPACTIONS"},
      {"resource plan ", "workload management"},
      {"resource plans ", "workload management"},
      {"workload management ", "workload management"},
      {"pool ", "workload management"},
      {"trigger ", "workload management"},
      {"user mapping ", "workload management"},
      {"group mapping ", "workload management"},
      {"application mapping ", "workload management"},
      {"scheduled query ", "scheduling queries"},
      {"connector ", "a data connector"},
      {"connectors ", "a data connector"},
      {"remote database ", "a data connector"},
  };
  for (StringRef Verb : Verbs)
    Words.consume_front(Verb);
  for (auto [Start, Feature] : Features)
    if (Words.starts_with(Start))
      return Feature;
  return {};
}

StringRef unbuiltFeature(StringRef Text, SourceRange Fault) {
  static constexpr UnbuiltClause Clauses[] = {
      {"alter table ", " compact ' ", "clustered into ", "a compaction into a number of buckets"},
      {"alter table ", " compact ' ", "order by ", "a compaction that sorts"},
  };
  auto [Before, Rest] = Wording(Text, Fault);
  for (const UnbuiltClause &Clause : Clauses)
    if (StringRef(Before).starts_with(Clause.Opening) &&
        StringRef(Before).contains(Clause.Earlier) && StringRef(Rest).starts_with(Clause.Words))
      return Clause.Feature;
  return clusterFeature(Before + Rest);
}

void refuseMetadataTable(StringRef Text, SourceRange Fault) {
  auto [Before, Rest] = Wording(Text, Fault);
  auto [Front, Table] = StringRef(Before).rsplit(" . ");
  StringRef Keyword = Front.rsplit(' ').first.rsplit(' ').second;
  if (StringRef(Rest).starts_with(". ") && Table.count(' ') == 1 && Keyword == "table")
    fail(ErrorMsg::METADATA_TABLE_NOT_SUPPORTED, Fault,
         "this statement takes a table, not a metadata table, a branch or a tag");
}

} // namespace hivec
