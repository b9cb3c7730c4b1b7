#include "Basic/Quoting.h"

#include "Basic/Lexical.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

bool isPlainName(StringRef Name) { return !Name.empty() && llvm::all_of(Name, isWordCharacter); }

std::string quoteName(StringRef Name) {
  std::string Quoted = "`";
  for (char C : Name)
    Quoted.append(C == '`' ? 2 : 1, C);
  return Quoted + '`';
}

std::string quoteString(StringRef Text) {
  std::string Quoted = "'";
  char Previous = 0;
  for (char C : Text) {
    bool OpensTemplate = (C == '{' && (Previous == '$' || Previous == '{')) ||
                         ((C == '%' || C == '#') && Previous == '{');
    if (C == '\'' || C == '\\' || C == ';')
      Quoted += {'\\', C};
    else if (C == '\n' || C == '\t' || C == '\r')
      Quoted += C == '\n' ? "\\n" : C == '\t' ? "\\t" : "\\r";
    else if (static_cast<unsigned char>(C) < ' ' || OpensTemplate)
      Quoted += fmt::format("\\u{:04X}", int(C));
    else
      Quoted += C;
    Previous = C;
  }
  return Quoted + '\'';
}

std::string quoteForShell(StringRef Text) {
  if (!Text.empty() &&
      llvm::all_of(Text, [](char C) { return llvm::isAlnum(C) || StringRef("/._-").contains(C); }))
    return Text.str();
  std::string Quoted = "'";
  for (char C : Text)
    Quoted += C == '\'' ? R"('\'')" : std::string(1, C);
  return Quoted + "'";
}

std::string fileUri(StringRef Path) {
  std::string Uri = Path.starts_with("/") ? "file://" : "";
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                              : fmt::format("%{:02X}", uint8_t(C));
  return Uri;
}

char jsonEscapeLetter(char32_t Character) {
  static constexpr std::pair<char32_t, char> Escapes[] = {
      {'"', '"'}, {'\\', '\\'}, {'\b', 'b'}, {'\f', 'f'}, {'\n', 'n'}, {'\r', 'r'}, {'\t', 't'}};
  for (auto [Escaped, Letter] : Escapes)
    if (Escaped == Character)
      return Letter;
  return 0;
}

void appendJsonString(std::string &Out, StringRef Text, HexDigits Digits) {
  Out += '"';
  for (char Byte : Text) {
    if (uint8_t(Byte) >= ' ' && Byte != '"' && Byte != '\\')
      Out += Byte;
    else if (char Letter = jsonEscapeLetter(Byte))
      Out += {'\\', Letter};
    else if (Digits == HexDigits::Upper)
      Out += fmt::format("\\u{:04X}", int(Byte));
    else
      Out += fmt::format("\\u{:04x}", int(Byte));
  }
  Out += '"';
}

} // namespace hivec
