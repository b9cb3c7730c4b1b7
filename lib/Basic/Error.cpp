#include "Basic/Error.h"

namespace hivec {

StringRef errorName(ErrorMsg Code) {
  switch (Code) {
#define HIVEC_ERROR(Name, Number, State)                                                           \
  case ErrorMsg::Name:                                                                             \
    return #Name;
#include "Basic/ErrorMsg.def"
  }
  return "";
}

StringRef sqlState(ErrorMsg Code) {
  switch (Code) {
#define HIVEC_ERROR(Name, Number, State)                                                           \
  case ErrorMsg::Name:                                                                             \
    return State;
#include "Basic/ErrorMsg.def"
  }
  return "";
}

StringRef closestName(StringRef Name, ArrayRef<std::string> Candidates) {
  StringRef Best;
  // Two edits cover a pair of swapped letters; longer names may be further off.
  unsigned Limit = Name.size() < 4 ? 1 : std::max<unsigned>(2, Name.size() / 4);
  for (StringRef Candidate : Candidates) {
    unsigned Distance = Name.edit_distance_insensitive(Candidate, true, Limit);
    if (Candidate != Name && Distance < Name.size() && Distance + !Best.empty() <= Limit) {
      Best = Candidate;
      Limit = Distance;
    }
  }
  return Best;
}

Error &Error::suggest(StringRef Name, ArrayRef<std::string> Candidates) {
  StringRef Best = closestName(Name, Candidates);
  return Best.empty() ? *this : note(fmt::format("did you mean '{}'?", Best));
}

void throwError(ErrorMsg Code, SourceRange Range, fmt::string_view Format, fmt::format_args Args) {
  throw Error(Code, Range, fmt::vformat(Format, Args));
}

void notImplemented(StringRef Feature, SourceRange Range) {
  fail(ErrorMsg::NOT_IMPLEMENTED, Range, "{} is not implemented", Feature);
}

} // namespace hivec
