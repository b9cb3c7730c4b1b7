#include "Project/Testing/LackedVariables.h"

#include "Basic/Lexical.h"
#include "Jobs/JobVariables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

/// Whether no row depends on how the string that follows this token is spelled.
static bool introducesPlaceOrRemark(StringRef Token) {
  return llvm::is_contained<StringRef>({"location", "managedlocation", "directory", "inpath", "jar",
                                        "file", "archive", "comment", "'avro.schema.url'",
                                        "\"avro.schema.url\""},
                                       Token.lower());
}

std::vector<std::string> variablesLeftIn(StringRef Sql) {
  std::string Kept;
  for (StringRef Previous; !Sql.empty();) {
    if (size_t Length = commentLength(Sql)) {
      Sql = Sql.substr(Length);
      continue;
    }
    bool IsQuoted = isQuote(Sql[0]);
    StringRef Token = Sql.take_front(std::max<size_t>(
        IsQuoted ? quotationLength(Sql) : Sql.take_while(isWordCharacter).size(), 1));
    Sql = Sql.drop_front(Token.size());
    if (!IsQuoted || !introducesPlaceOrRemark(Previous))
      Kept += Token;
    // A property's value follows its '=', but after a word that is a comparison with a column.
    bool IsOfProperty = Token == "=" && !Previous.empty() && isQuote(Previous[0]);
    if (!llvm::isSpace(Token[0]) && !IsOfProperty)
      Previous = Token;
  }
  std::vector<StringRef> Names = variablesIn(Kept);
  return {Names.begin(), Names.end()};
}

std::string describeLackedVariables(ArrayRef<std::string> Names) {
  bool HasSetting =
      llvm::any_of(Names, [](StringRef Name) { return Name.starts_with("hiveconf:"); });
  return "no value for " + llvm::join(Names, ", ") + "; give it under 'variables'" +
         (HasSetting ? ", or under 'settings' without its hiveconf:" : "");
}

} // namespace hivec
