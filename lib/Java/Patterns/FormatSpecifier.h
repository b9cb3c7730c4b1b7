// One %[index$][flags][width][.precision]conversion of Java's Formatter, in the US locale. Whatever
// Java refuses fails with FUNCTION_FAILED.
#pragma once

#include "Java/Conventions.h"

#include <optional>
#include <string>

namespace hivec {

class FormatSpecifier {
public:
  /// What the conversion makes of its argument.
  enum class Category : uint8_t {
    Fixed,     ///< %% and %n, which take none.
    Truth,     ///< %b
    Hash,      ///< %h
    Text,      ///< %s
    Character, ///< %c
    Integer,   ///< %d, %o and %x
    Floating,  ///< %e, %f, %g and %a
    Time,      ///< %t and a letter
  };

  /// Reads it from Rest, which starts at the percent sign.
  explicit FormatSpecifier(StringRef &Rest);

  Category category() const { return Takes; }
  /// Its argument's position, counting from 1; 0 when it names none.
  size_t index() const { return Index; }
  bool reusesArgument() const { return has('<'); }
  [[noreturn]] void refuse(StringRef Why) const;

  // Each of these spells a value of its categories, for print().
  StringRef fixed() const { return Conversion == 'n' ? "\n" : "%"; }
  /// For Truth, Hash and Text, whose Spelling only the caller knows.
  std::string general(StringRef Spelling) const;
  std::string character(int64_t CodePoint) const;
  std::string integer(int64_t Value, unsigned Bits) const;
  std::string floating(double Value) const;
  std::string time(Int128 Timestamp, Conventions Rules) const;
  /// For any category.
  std::string null() const;

  /// Appends Text in the specifier's case and width.
  void print(std::string &Out, std::string Text) const;

private:
  bool has(char Flag) const { return Flags.contains(Flag); }
  void allowFlags(StringRef Allowed) const;
  std::string truncated(StringRef Text) const;
  std::string signedNumber(bool Negative, StringRef Radix, StringRef Digits, bool Padded) const;
  std::string hexadecimal(double Magnitude) const;

  StringRef Written, Flags;
  size_t Index = 0, Width = 0;
  std::optional<size_t> Precision;
  Category Takes = Category::Fixed;
  char Conversion = 0, TimeField = 0;
  bool InUpperCase = false;
};

} // namespace hivec
