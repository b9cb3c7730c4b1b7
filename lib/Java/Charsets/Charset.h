// Converts text between UTF-8 and the character sets that Java names. An object serves one thread.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>

namespace hivec {

class CharsetCoder;

class JavaCharset {
public:
  /// What becomes of a character that the set lacks, or of bytes that are none.
  enum class OnError : uint8_t {
    Fail,    ///< With FUNCTION_FAILED.
    Replace, ///< By '?', or by U+FFFD.
  };

  /// By any of Java's names and aliases, or else by one of iconv's, in any case.
  static std::optional<JavaCharset> find(StringRef Name);
  /// Fails with FUNCTION_FAILED when there is no such set.
  static JavaCharset named(StringRef Name);

  /// The first of Java's names for it.
  StringRef name() const { return Name; }

  // These append to Out.
  void encode(StringRef Text, OnError Policy, std::string &Out);
  void decode(StringRef Bytes, OnError Policy, std::string &Out);

private:
  JavaCharset(StringRef Name, std::shared_ptr<CharsetCoder> Coder)
      : Name(Name), Coder(std::move(Coder)) {}

  std::string Name;
  std::shared_ptr<CharsetCoder> Coder;
};

} // namespace hivec
