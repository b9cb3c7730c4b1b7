// What is said of a table, a function or a setting, for a hover or the prompt's help.
#pragma once

#include "Functions/FunctionProvider.h"
#include "Metastore/Model.h"

namespace hivec {
class Catalog;
class Session;
} // namespace hivec

namespace hivec::assist {

/// Plain text, which whoever shows it must escape.
struct Description {
  std::string Code;               ///< As HiveQL would declare it.
  std::vector<std::string> Notes; ///< A paragraph each.
};

/// "name type", and for an unknown type just the name.
std::string declarationOf(StringRef Name, const Type *Ty);
/// Heading, and then the columns in brackets, a line each.
std::string describeColumns(StringRef Heading, ArrayRef<Column> Columns);
Description describeTable(Catalog &Metadata, const Table &T);

/// What a call of Name would mean in the session. Nothing for a function of a database.
FunctionDefinition findCallable(Session &TheSession, StringRef Name);
/// False for an operator, such as AND.
bool isWrittenAsCall(const Function &Fn);
std::string signatureOf(StringRef Name, const FunctionDefinition &Callee);
Description describeFunction(StringRef Name, const FunctionDefinition &Callee);

/// Nothing when there is no such setting.
std::optional<Description> describeSetting(const Settings &Conf, StringRef Name);
/// Value, or *** for that of a key or a password.
std::string shownValue(const Settings &Conf, StringRef Name, StringRef Value);

/// The function, setting or table of that name.
std::optional<Description> describeName(Session &TheSession, Catalog &Metadata, StringRef Name);

} // namespace hivec::assist
