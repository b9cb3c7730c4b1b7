#include "Java/Charsets/Charset.h"

#include "Basic/Error.h"
#include "Java/Charsets/CharsetCoder.h"
#include "Java/Utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

enum class CharsetKind : uint8_t { Unicode, Table, Shifting, Unbuilt };

struct KnownCharset {
  CharsetKind Kind;
  StringRef Names;
  CharsetTable Table;
};

constexpr KnownCharset KnownCharsets[] = {
#define HIVEC_CHARSET(Kind, Names, ...) {CharsetKind::Kind, Names, {__VA_ARGS__}},
#include "Java/Charsets/Charsets.def"
};

std::unique_ptr<CharsetCoder> makeCoder(const KnownCharset &Set, StringRef Name) {
  switch (Set.Kind) {
  case CharsetKind::Unicode:
    return makeUnicodeCoder(Name);
  case CharsetKind::Table:
    return makeTableCoder(Set.Table);
  case CharsetKind::Shifting:
    return makeIconvCoder(Set.Table.Nearest);
  case CharsetKind::Unbuilt:
    break;
  }
  return nullptr;
}

} // namespace

std::optional<JavaCharset> JavaCharset::find(StringRef Name) {
  for (const KnownCharset &Set : KnownCharsets) {
    if (llvm::none_of(llvm::split(Set.Names, ' '),
                      [&](StringRef Known) { return Known.equals_insensitive(Name); }))
      continue;
    StringRef FirstName = Set.Names.split(' ').first;
    std::unique_ptr<CharsetCoder> Coder = makeCoder(Set, FirstName);
    if (!Coder)
      notImplemented(fmt::format("the character set {}", FirstName));
    return JavaCharset(FirstName, std::move(Coder));
  }
  // iconv takes the empty name for the locale's set, and reads options after a slash.
  if (!Name.empty() && llvm::all_of(Name, [](char C) { return C > ' ' && C != '/'; }))
    if (std::unique_ptr<CharsetCoder> Coder = makeIconvCoder(Name))
      return JavaCharset(Name, std::move(Coder));
  return std::nullopt;
}

JavaCharset JavaCharset::named(StringRef Name) {
  std::optional<JavaCharset> Set = find(Name);
  if (!Set)
    fail(ErrorMsg::FUNCTION_FAILED, "there is no character set named '{}'", Name);
  return std::move(*Set);
}

void JavaCharset::encode(StringRef Text, OnError Policy, std::string &Out) {
  std::string Buffer;
  Coder->encode(wellFormed(Text, Buffer), Out, [&](StringRef Rest) {
    if (Policy == OnError::Fail)
      fail(ErrorMsg::FUNCTION_FAILED, "the character U+{:04X} cannot be converted to {}",
           uint32_t(takeCodePoint(Rest)), Name);
  });
}

void JavaCharset::decode(StringRef Bytes, OnError Policy, std::string &Out) {
  Coder->decode(Bytes, Out, [&](StringRef Rest) {
    if (Policy == OnError::Fail)
      fail(ErrorMsg::FUNCTION_FAILED, "the bytes {} cannot be converted from {}",
           llvm::toHex(Rest.take_front(4)), Name);
  });
}

} // namespace hivec
