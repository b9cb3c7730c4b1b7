// JSON as OpenX's SerDe reads it. Text needs no quotes, or has single ones; a key is followed by
// ':', '=' or '=>'; items are parted by ',' or ';', and one more may end them; an array's item may
// be left out. A number is only text without quotes, and what follows the first value is ignored.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/Support/Allocator.h>

#include <string>
#include <vector>

namespace hivec {

/// Holds one document at a time.
class LenientJson {
public:
  enum class Kind : uint8_t { Null, Boolean, Bare, Quoted, Array, Object };

  /// The items of an array or object follow it directly, each with its own items.
  struct Value {
    Kind Is = Kind::Null;
    uint32_t Descendants = 0;
    StringRef Key;  ///< In an object.
    StringRef Text; ///< Of a scalar.

    bool isText() const { return Is == Kind::Bare || Is == Kind::Quoted; }
    bool isScalar() const { return Is < Kind::Array; }
    template <typename F> void forEachItem(F Visit) const {
      for (const Value *Item = this + 1; Item <= this + Descendants; Item += Item->Descendants + 1)
        Visit(*Item);
    }
    /// An object's items in the order of Java's HashMap. Of equal keys, the last wins.
    SmallVector<const Value *, 16> members() const;
    /// As OpenX prints a value that is read as a string, in which even numbers have quotes.
    void print(std::string &Out) const;
  };

  LenientJson(bool LowersKeys, bool RefusesRepeatedKeys)
      : LowersKeys(LowersKeys), RefusesRepeatedKeys(RefusesRepeatedKeys) {}

  /// Throws Damage when Line is malformed. The result may point into Line.
  const Value &parse(StringRef Line);

private:
  void parseValue(StringRef Key, unsigned Depth);
  void parseArray(unsigned Depth);
  void parseObject(unsigned Depth);
  Value parseScalar();
  StringRef parseQuoted();
  void parseEscape(std::u16string &Units);
  StringRef lowerKey(StringRef Key);
  /// The next byte that is no space or control character; 0 at the end.
  char peek();
  bool consume(char Wanted);
  /// Takes what follows an item, and says whether that was the last.
  bool consumeItemEnd(char Closing);
  [[noreturn]] void refuse(StringRef Why) const;

  const bool LowersKeys, RefusesRepeatedKeys;
  StringRef Whole, Rest;
  std::vector<Value> Values;
  llvm::BumpPtrAllocator Strings;
  std::string Repaired, Buffer;
};

} // namespace hivec
