#include "Basic/Operation.h"

#include "Basic/Error.h"

namespace hivec {

SmallVector<StringRef, 2> grantableNames(Privileges Set) {
  using enum Privileges;
  static constexpr std::pair<Privileges, StringRef> Spellings[] = {
      {Select, "SELECT"}, {Insert, "INSERT"}, {Alter, "ALTER"},
      {Update, "UPDATE"}, {Delete, "DELETE"}, {Create, "CREATE"},
      {Drop, "DROP"},     {Index, "INDEX"},   {Lock, "LOCK"}};
  SmallVector<StringRef, 2> Names;
  for (auto [Privilege, Name] : Spellings)
    if (includes(Set, Privilege))
      Names.push_back(Name);
  return Names;
}

const OperationInfo &operationInfo(Operation Kind) {
  using enum Privileges;
  switch (Kind) {
  case Operation::Unlisted:
    break;
#define HIVEC_OPERATION(Id, Name, Allowed, StandardIn, StandardOut, LegacyIn, LegacyOut)           \
  case Operation::Id: {                                                                            \
    static constexpr OperationInfo Info{                                                           \
        Name, OperationInfo::Allowed, {StandardIn, StandardOut}, {LegacyIn, LegacyOut}};           \
    return Info;                                                                                   \
  }
#include "Basic/Operations.def"
  }
  fail(ErrorMsg::ACCESS_DENIED, "permission denied: no privileges are defined for this statement");
}

} // namespace hivec
