#include "Storage/SerDe/Charset.h"

#include "Basic/Error.h"

namespace hivec {

Charset::Charset(const FormatSpec &Spec) {
  std::optional<StringRef> Name = Spec.find("serialization.encoding");
  if (!Name)
    return;
  Set = JavaCharset::find(Name->trim());
  if (!Set) {
    std::string Hyphenated = Name->trim().str();
    llvm::replace(Hyphenated, '_', '-');
    Set = JavaCharset::find(Hyphenated);
  }
  if (!Set)
    fail(ErrorMsg::INVALID_SETTING, "serialization.encoding names the unknown character set '{}'",
         *Name);
  if (Set->name() == "UTF-8")
    Set.reset();
}

StringRef Charset::toUtf8(StringRef Record) {
  if (!Set)
    return Record;
  Converted.clear();
  Set->decode(Record, JavaCharset::OnError::Replace, Converted);
  return Converted;
}

void Charset::fromUtf8(std::string &Text, size_t Start) {
  if (!Set)
    return;
  Converted.assign(Text, Start);
  Text.resize(Start);
  Set->encode(Converted, JavaCharset::OnError::Replace, Text);
}

} // namespace hivec
