// The three ways in which a character set is built: by rule, by table, and by iconv alone.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

class CharsetCoder {
public:
  /// Is told the input from a bad place on. When it returns, the coder writes a replacement.
  using ErrorHandler = function_ref<void(StringRef Rest)>;

  virtual ~CharsetCoder() = default;
  // These append to Out. Text is well formed.
  virtual void encode(StringRef Text, std::string &Out, ErrorHandler Report) = 0;
  virtual void decode(StringRef Bytes, std::string &Out, ErrorHandler Report) = 0;
};

/// A row of Charsets.def, which explains the form of the mappings.
struct CharsetTable {
  StringRef Nearest, BothWays, ToDecode, ToEncode;
};

/// For UTF-8, CESU-8, and the forms of UTF-16 and UTF-32, by Java's first name.
std::unique_ptr<CharsetCoder> makeUnicodeCoder(StringRef Name);
// These are null when iconv lacks the set.
std::unique_ptr<CharsetCoder> makeTableCoder(const CharsetTable &Table);
std::unique_ptr<CharsetCoder> makeIconvCoder(StringRef Name);

} // namespace hivec
