// The patterns of Java 8's DateTimeFormatter, in the US locale. Their calendar is the proleptic
// one.
#pragma once

#include "Java/Patterns/FixedTimePattern.h"

#include <memory>
#include <optional>
#include <vector>

namespace hivec {

struct PatternElement;

class DateTimePattern {
public:
  /// Nothing when Pattern is malformed.
  static std::optional<DateTimePattern> compile(StringRef Pattern);

  /// Appends the instant as Zone shows it. False when a value is too wide for its letters.
  bool format(std::string &Out, Int128 Instant, const TimeZone &Zone) const;

  /// What becomes of a field that is out of range: Java's ResolverStyle.
  enum class Resolver : uint8_t { Strict, Smart, Lenient };
  enum class LetterCase : uint8_t { Matters, Ignored };

  struct Parsed {
    WallTime Time; ///< What the text leaves out is as at the start of 1970.
    bool HasDate, HasTime;
    const TimeZone *Zone;
    std::optional<int32_t> Offset;

    /// Otherwise is the zone of a text that names none.
    Int128 instant(const TimeZone &Otherwise) const;
  };
  /// The whole text must fit, and its fields must agree.
  std::optional<Parsed> parse(StringRef Text, Resolver Style, LetterCase Case) const;

private:
  std::shared_ptr<const std::vector<PatternElement>> Elements;
  std::optional<FixedTimePattern> Fixed;
};

} // namespace hivec
