// Error codes, and the exception that ends a statement.
#pragma once

#include "Basic/Source.h"

#include <exception>
#include <optional>

namespace hivec {

/// GENERIC_ERROR is for what Hive refuses without a code of its own.
enum class ErrorMsg : int {
#define HIVEC_ERROR(Name, Code, State) Name = Code,
#include "Basic/ErrorMsg.def"
};

StringRef errorName(ErrorMsg Code);
StringRef sqlState(ErrorMsg Code);

/// What an error says does not exist, for the tools that act on that.
struct MissingName {
  enum Kind : uint8_t { Database, Table, Function };

  Kind K;
  std::string DatabaseName, Name; ///< In lower case. A function's Name is as its call spells it.
};

/// What mends a mistake: Meant in place of the name Written, which is the last such in Range.
struct Correction {
  SourceRange Range;
  std::string Written, Meant;
  bool IsIdentifier = true; ///< It may need back quotes, unlike a keyword, setting or variable.
};

/// Messages start in lower case, have no full stop, and name the cause.
class Error : public std::exception {
public:
  Error(ErrorMsg Code, SourceRange Range, std::string Message)
      : Code(Code), Range(Range), Message(std::move(Message)) {}

  const char *what() const noexcept override { return Message.c_str(); }
  Error &note(std::string Text) {
    Notes.push_back(std::move(Text));
    return *this;
  }
  Error &missing(MissingName What) {
    Missing = std::move(What);
    return *this;
  }
  /// Adds "did you mean" when one of Candidates is close to Name. That is written in Where, or by
  /// default in the error's range.
  Error &suggest(StringRef Name, ArrayRef<std::string> Candidates, SourceRange Where = {});
  Error &correct(Correction Remedy) {
    Fix = std::move(Remedy);
    return *this;
  }

  ErrorMsg Code;
  SourceRange Range; ///< Invalid: the error is reported at the whole statement.
  std::string Message;
  std::vector<std::string> Notes;
  std::optional<MissingName> Missing;
  std::optional<Correction> Fix;
};

/// The candidate nearest to Name by edit distance, ignoring case; empty when none is near.
StringRef closestName(StringRef Name, ArrayRef<std::string> Candidates);

[[noreturn]] void throwError(ErrorMsg Code, SourceRange Range, fmt::string_view Format,
                             fmt::format_args Args);

template <typename... Ts>
[[noreturn]] void fail(ErrorMsg Code, SourceRange Range, fmt::format_string<Ts...> Format,
                       Ts &&...Args) {
  throwError(Code, Range, Format.get(), fmt::make_format_args(Args...));
}

template <typename... Ts>
[[noreturn]] void fail(ErrorMsg Code, fmt::format_string<Ts...> Format, Ts &&...Args) {
  throwError(Code, {}, Format.get(), fmt::make_format_args(Args...));
}

/// Fails with error 90001: "<Feature> is not implemented".
[[noreturn]] void notImplemented(StringRef Feature, SourceRange Range = {});

} // namespace hivec
