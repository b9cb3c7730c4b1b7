#include "Storage/SerDe/TimestampFormats.h"

#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

TimestampFormats::TimestampFormats(const FormatSpec &Spec) : Rules(Spec.Rules) {
  std::string Pattern;
  for (StringRef Piece : llvm::split(Spec.get("timestamp.formats"), ',')) {
    bool Continues = Piece.consume_back("\\");
    Pattern += Piece;
    if (Continues) {
      Pattern += ',';
      continue;
    }
    if (StringRef(Pattern).equals_insensitive("millis"))
      AcceptsMillis = true;
    else if (!Pattern.empty())
      Patterns.emplace_back(Pattern, "timestamp.formats");
    Pattern.clear();
  }
}

bool TimestampFormats::parse(StringRef Text, Int128 &Timestamp) const {
  for (const JodaPattern &Pattern : Patterns)
    if (Pattern.parse(Text, Rules.zone(), Timestamp))
      return true;
  if (int64_t Millis = 0; AcceptsMillis && parseInteger(Text, 64, Millis)) {
    Timestamp = Int128(Millis) * NanosPerMilli;
    return true;
  }
  return parseTimestamp(Text, Timestamp, Rules);
}

} // namespace hivec
