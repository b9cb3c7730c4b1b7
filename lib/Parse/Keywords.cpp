#include "Parse/Keywords.h"

#include "Parse/Parser.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace hivec {
namespace {

struct Keyword {
  StringRef Word;
  TokenKind Kind;
  KeywordClass Class;
};

constexpr Keyword Keywords[] = {
#define HIVEC_KEYWORD(Word, Class) {#Word, Grammar::token::T_##Word, KeywordClass::Class},
#include "Keywords.def"
};

constexpr size_t SlotCount = 2048;

/// Ignores the case of letters.
constexpr size_t firstSlot(StringRef Word) {
  uint32_t Hash = 0;
  for (char C : std::string_view(Word))
    Hash = Hash * 31 + uint32_t(C | 0x20);
  return Hash % SlotCount;
}

/// An open-addressed table of positions in Keywords, counted from 1.
constexpr auto Slots = [] {
  std::array<uint16_t, SlotCount> Table{};
  uint16_t Position = 0;
  for (const Keyword &K : Keywords) {
    size_t Slot = firstSlot(K.Word);
    while (Table[Slot])
      Slot = (Slot + 1) % SlotCount;
    Table[Slot] = ++Position;
  }
  return Table;
}();

constexpr auto Classes = [] {
  std::array<KeywordClass, Grammar::YYNTOKENS> Table{};
  for (const Keyword &K : Keywords)
    Table[K.Kind] = K.Class;
  return Table;
}();

} // namespace

TokenKind findKeyword(StringRef Word) {
  for (size_t Slot = firstSlot(Word); Slots[Slot]; Slot = (Slot + 1) % SlotCount) {
    const Keyword &K = Keywords[Slots[Slot] - 1];
    if (K.Word.equals_insensitive(Word))
      return K.Kind;
  }
  return Grammar::token::T_NAME;
}

KeywordClass keywordClass(TokenKind Kind) { return Classes[Kind]; }

bool isReservedWord(StringRef Word, ArrayRef<Dialect> Versions) {
  return keywordClass(findKeyword(Word)) == KeywordClass::Reserved ||
         llvm::any_of(Versions, [&](const Dialect &Each) { return Each.reserves(Word); });
}

std::vector<StringRef> reservedWords(const Dialect &Version) {
  std::vector<StringRef> Words;
  for (const Keyword &K : Keywords)
    if (isReservedWord(K.Word, Version))
      Words.push_back(K.Word);
  return Words;
}

} // namespace hivec
