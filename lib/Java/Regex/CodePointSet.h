// Sets of code points, and those that Java knows by name.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace hivec {

constexpr char32_t MaxCodePoint = 0x10FFFF;

class CodePointSet {
public:
  struct Range {
    char32_t First, Last;
  };

  CodePointSet() = default;
  CodePointSet(char32_t First, char32_t Last) : Ranges{{First, Last}} {}
  /// From hexadecimal ranges in ascending order, such as "9-D 20".
  static CodePointSet parse(StringRef Text);

  /// In ascending order, with a gap between each two.
  ArrayRef<Range> ranges() const { return Ranges; }
  bool empty() const { return Ranges.empty(); }
  bool contains(char32_t CodePoint) const;

  CodePointSet operator|(const CodePointSet &Other) const;
  CodePointSet operator&(const CodePointSet &Other) const { return ~(~*this | ~Other); }
  CodePointSet operator~() const;

private:
  SmallVector<Range, 4> Ranges;
};

enum class SetKind : uint8_t {
  Category, ///< Lu, Alpha, javaDigit and the like. Only these names must match in case.
  Property, ///< Alphabetic, White_Space and the like.
  Block,
  Script,
};

/// As Unicode 6.2 has it, which is JDK 8's.
std::optional<CodePointSet> findNamedSet(SetKind Kind, StringRef Name);
/// For a name that is known to exist.
CodePointSet namedSet(SetKind Kind, StringRef Name);

} // namespace hivec
