#include "Functions/Support/JavaCharset.h"

#include "Basic/Error.h"
#include "Functions/Support/Utf8.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <iconv.h>

namespace hivec {

// Java's UTF-16 is big-endian unless a mark says otherwise; iconv's is the machine's.
constexpr StringRef BigEndianMark = "\xFE\xFF", LittleEndianMark = "\xFF\xFE";

/// The name that iconv has for one of Java's.
static std::string iconvName(StringRef Name) {
  std::string Upper = Name.upper();
  return llvm::StringSwitch<StringRef>(Upper)
      .Case("UTF8", "UTF-8")
      .Case("UTF-16", "UTF-16BE")
      .Case("UTF-32", "UTF-32BE")
      .Cases({"ISO8859_1", "ISO_8859_1", "8859_1"}, "ISO-8859-1")
      .Default(Upper)
      .str();
}

JavaCharset::JavaCharset(StringRef Name)
    : Name(Name), HasByteOrderMark(Name.equals_insensitive("UTF-16")),
      Encoder(open(iconvName(Name).c_str(), "UTF-8")),
      Decoder(open("UTF-8", iconvName(Name).c_str())) {}

JavaCharset::Converter JavaCharset::open(const char *To, const char *From) const {
  // iconv takes the empty name for the locale's set, and reads options after a slash.
  if (!Name.empty() && llvm::all_of(Name, [](char C) { return C > ' ' && C != '/'; }))
    if (iconv_t Opened = iconv_open(To, From); intptr_t(Opened) != -1)
      return {Opened, iconv_close};
  fail(ErrorMsg::FUNCTION_FAILED, "there is no character set named '{}'", Name);
}

std::string JavaCharset::convert(const Converter &Through, StringRef In,
                                 StringRef Replacement) const {
  std::string Out;
  char Buffer[1024];
  auto Run = [&](char **From, size_t *Left) {
    char *To = Buffer;
    size_t Room = sizeof Buffer;
    bool Valid = iconv(Through.get(), From, Left, &To, &Room) != size_t(-1) || errno == E2BIG;
    Out.append(Buffer, To);
    return Valid;
  };
  while (!In.empty()) {
    char *From = const_cast<char *>(In.data());
    size_t Left = In.size();
    bool Valid = Run(&From, &Left);
    In = In.take_back(Left);
    if (Valid)
      continue;
    if (Replacement.empty())
      fail(ErrorMsg::FUNCTION_FAILED, "the bytes {} cannot be converted {} {}",
           llvm::toHex(In.take_front(4)), &Through == &Encoder ? "to" : "from", Name);
    Out += Replacement;
    In = In.drop_front(&Through == &Encoder ? skipCharacters(In, 1) : 1);
  }
  Run(nullptr, nullptr); // Ends a shift sequence.
  return Out;
}

std::string JavaCharset::encode(StringRef Text, StringRef Replacement) const {
  std::string Bytes = convert(Encoder, Text, Replacement);
  return HasByteOrderMark && !Text.empty() ? BigEndianMark.str() + Bytes : Bytes;
}

std::string JavaCharset::decode(StringRef Bytes, StringRef Replacement) const {
  if (HasByteOrderMark && !Bytes.consume_front(BigEndianMark) &&
      Bytes.consume_front(LittleEndianMark))
    return convert(open("UTF-8", "UTF-16LE"), Bytes, Replacement);
  return convert(Decoder, Bytes, Replacement);
}

} // namespace hivec
