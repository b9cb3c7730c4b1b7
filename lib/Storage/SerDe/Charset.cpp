#include "Storage/SerDe/Charset.h"

#include "Basic/Error.h"

#include <llvm/Support/ConvertUTF.h>

#include <iconv.h>

namespace hivec {

static std::shared_ptr<void> openConverter(const std::string &To, const std::string &From) {
  iconv_t Converter = iconv_open(To.c_str(), From.c_str());
  if (reinterpret_cast<intptr_t>(Converter) == -1)
    return nullptr;
  return {Converter, iconv_close};
}

static void convert(iconv_t Converter, StringRef Text, bool FromUtf8, std::string &Out) {
  Out.clear();
  iconv(Converter, nullptr, nullptr, nullptr, nullptr);
  while (!Text.empty()) {
    char Buffer[1024], *To = Buffer, *From = const_cast<char *>(Text.data());
    size_t Left = Text.size(), Room = sizeof Buffer;
    bool Stuck = iconv(Converter, &From, &Left, &To, &Room) == size_t(-1) && errno != E2BIG;
    Out.append(Buffer, To);
    Text = Text.take_back(Left);
    if (Stuck) {
      Out += FromUtf8 ? "?" : "\xef\xbf\xbd";
      Text = Text.substr(FromUtf8 ? llvm::getNumBytesForUTF8(Text[0]) : 1);
    }
  }
}

Charset::Charset(const FormatSpec &Spec) {
  std::string Name = Spec.get("serialization.encoding", "UTF-8").trim().upper();
  if (Name == "UTF-8" || Name == "UTF8")
    return;
  // Java also spells names such as ISO8859_1 and EUC_JP with an underscore.
  if (Name != "SHIFT_JIS")
    llvm::replace(Name, '_', '-');
  Decoder = openConverter("UTF-8", Name);
  Encoder = openConverter(Name, "UTF-8");
  if (Name.empty() || !Decoder || !Encoder)
    fail(ErrorMsg::INVALID_SETTING, "serialization.encoding names the unknown character set '{}'",
         Spec.get("serialization.encoding"));
}

StringRef Charset::toUtf8(StringRef Record) {
  if (isUtf8())
    return Record;
  convert(Decoder.get(), Record, false, Converted);
  return Converted;
}

void Charset::fromUtf8(std::string &Text, size_t Start) {
  if (isUtf8())
    return;
  convert(Encoder.get(), StringRef(Text).substr(Start), true, Converted);
  Text.replace(Start, std::string::npos, Converted);
}

} // namespace hivec
