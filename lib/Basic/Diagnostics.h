// Collects a statement's errors and warnings, and prints them as clang does.
#pragma once

#include "Basic/Error.h"

#include <bitset>
#include <functional>
#include <mutex>
#include <optional>

namespace hivec {

enum class Warning {
#define HIVEC_WARNING(Name, Flag, Always) Name,
#include "Basic/Warnings.def"
};

StringRef warningFlag(Warning Kind);
std::optional<Warning> findWarning(StringRef Flag);

/// A Correction, at the place where the user wrote the name.
struct FixIt {
  SourcePlace At;
  std::string Name;
  bool IsIdentifier = true; ///< As in a Correction.
};

struct Diagnostic {
  bool IsError = true;
  ErrorMsg Code = ErrorMsg::GENERIC_ERROR;
  std::optional<Warning> Flag; ///< Set for a warning, also one that -Werror made an error.
  std::string Message;
  std::vector<std::string> Notes;
  std::shared_ptr<const SourceFile> File; ///< Null when there is no place to show.
  SourceRange Range;                      ///< Offsets in File.
  std::optional<MissingName> Missing;
  std::optional<FixIt> Fix;
  /// Set when File is a copy with a password masked: the offsets in the file itself.
  std::optional<SourceRange> UnmaskedRange;

  void print(raw_ostream &OS) const;
};

/// A phase that can go on after an error reports it here; the driver stops after that phase.
/// Reporting is thread-safe.
class DiagnosticEngine {
public:
  using Consumer = std::function<void(const Diagnostic &)>;
  explicit DiagnosticEngine(Consumer Consume);

  /// Makes ranges refer to Text, which may be null, and forgets the previous statement's errors.
  void beginStatement(const SourceText *Text);

  void report(const Error &Failure);
  template <typename... Ts>
  void error(ErrorMsg Code, SourceRange Range, fmt::format_string<Ts...> Format, Ts &&...Args) {
    report(Error(Code, Range, fmt::format(Format, std::forward<Ts>(Args)...)));
  }
  void warn(Warning Kind, SourceRange Range, std::string Message, std::string Note = {},
            const std::optional<Correction> &Fix = {});

  bool hasErrors() const { return FirstError.has_value(); }
  /// Leaves out the warnings that -Werror made errors.
  bool hasHardErrors() const { return HardErrors; }
  /// The current statement's first error: the one on the FAILED line.
  const std::optional<Diagnostic> &firstError() const { return FirstError; }

  bool isEnabled(Warning Kind) const { return Enabled[size_t(Kind)]; }
  void enable(Warning Kind, bool On) { Enabled[size_t(Kind)] = On; }
  void enableAllWarnings() { Enabled.set(); }
  void setWarningsAsErrors(bool On) { WarningsAsErrors = On; }

private:
  void emit(Diagnostic Finding, SourceRange Range, const std::optional<Correction> &Fix);

  Consumer Consume;
  const SourceText *Text = nullptr;
  std::optional<Diagnostic> FirstError;
  std::vector<std::pair<uint32_t, std::string>> Seen;
  std::bitset<32> Enabled;
  bool WarningsAsErrors = false, HardErrors = false;
  std::mutex Mutex;
};

/// Standard error, in colour when it is a terminal and NO_COLOR is not set.
raw_ostream &errorStream();

} // namespace hivec
