#include "Basic/Error.h"

namespace hivec {

namespace {
struct ErrorRow {
  ErrorMsg Code;
  StringRef Name, State;
};
} // namespace

static ErrorRow errorRow(ErrorMsg Code) {
  static constexpr ErrorRow Rows[] = {
#define HIVEC_ERROR(Name, Number, State) {ErrorMsg::Name, #Name, State},
#include "Basic/ErrorMsg.def"
  };
  for (const ErrorRow &Row : Rows)
    if (Row.Code == Code)
      return Row;
  return {Code, "", ""};
}

StringRef errorName(ErrorMsg Code) { return errorRow(Code).Name; }
StringRef sqlState(ErrorMsg Code) { return errorRow(Code).State; }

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

Error &Error::suggest(StringRef Name, ArrayRef<std::string> Candidates, SourceRange Where) {
  StringRef Best = closestName(Name, Candidates);
  if (Best.empty())
    return *this;
  return note(fmt::format("did you mean '{}'?", Best))
      .correct({Where.isValid() ? Where : Range, Name.str(), Best.str()});
}

void throwError(ErrorMsg Code, SourceRange Range, fmt::string_view Format, fmt::format_args Args) {
  throw Error(Code, Range, fmt::vformat(Format, Args));
}

void notImplemented(StringRef Feature, SourceRange Range) {
  fail(ErrorMsg::NOT_IMPLEMENTED, Range, "{} is not implemented", Feature);
}

} // namespace hivec
