// Reads the command line of any of hivec's programs, a word at a time:
//
//   for (OptionReader Option(Arguments); Option.next();)
//     if (Option.is({"-f", "--file"}))
//       Files.push_back(Option.value());
//     else
//       Option.rejectUnknown();
//
// A value follows its option, or is attached with '='. As in Hive, a long option may also be
// written with one dash. After "--" every word is an operand. All that is wrong is a GENERIC_ERROR.
#pragma once

#include "Basic/Error.h"

#include <optional>

namespace hivec {

/// A word of the command line, and what it means.
template <typename T> struct Choice {
  StringRef Word;
  T Meaning;
};

/// Fails with "<Chooser> takes a, b, not '<Word>'".
[[noreturn]] void rejectChoice(StringRef Chooser, StringRef Word, ArrayRef<std::string> Words);

template <typename T>
T choose(StringRef Chooser, StringRef Word, std::initializer_list<Choice<T>> Choices) {
  std::vector<std::string> Words;
  for (const Choice<T> &Each : Choices) {
    if (Each.Word == Word)
      return Each.Meaning;
    Words.push_back(Each.Word.str());
  }
  rejectChoice(Chooser, Word, Words);
}

class OptionReader {
public:
  /// Without the program's name.
  explicit OptionReader(ArrayRef<const char *> Arguments) : Rest(Arguments) {}

  /// Moves to the next option or operand. Fails when the last had a value that was not taken.
  bool next();
  /// The operand, or the option as it was written, without an attached value.
  StringRef word() const { return Word; }
  /// A lone "-" is one too.
  bool isOperand() const { return IsOperand; }
  bool is(std::initializer_list<StringRef> Spellings);
  /// Suggests the nearest of the spellings that is() was asked about.
  [[noreturn]] void rejectUnknown() const;

  // Each of these takes the option's value.
  StringRef value();
  StringRef nonEmptyValue();
  /// NAME=VALUE
  std::pair<StringRef, StringRef> assignment();
  template <typename T> T choice(std::initializer_list<Choice<T>> Choices) {
    return choose(Word, value(), Choices);
  }
  int number(int Least, int Most) { return asNumber(value(), Least, Most); }
  /// For a value that was taken already.
  int asNumber(StringRef Value, int Least, int Most) const;

private:
  ArrayRef<const char *> Rest;
  StringRef Word;
  std::optional<StringRef> Attached; ///< The value in --option=value, until it is taken.
  SmallVector<StringRef, 48> Compared;
  bool IsOperand = false, OptionsEnded = false;
};

} // namespace hivec
