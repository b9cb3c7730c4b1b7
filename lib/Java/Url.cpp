#include "Java/Url.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {

/// Cuts Text at the first Separator, and returns what followed it.
static std::optional<StringRef> cutAt(StringRef &Text, char Separator) {
  size_t At = Text.find(Separator);
  if (At == StringRef::npos)
    return std::nullopt;
  return std::exchange(Text, Text.take_front(At)).drop_front(At + 1);
}

bool Url::parseAuthority(StringRef Text) {
  Authority = Text;
  if (std::optional<StringRef> After = cutAt(Text, '@')) {
    if (After->contains('@'))
      return true;
    UserInfo = std::exchange(Text, *After);
  }
  bool IsIPv6 = Text.starts_with("[");
  if (IsIPv6 && !Text.contains(']'))
    return false;
  Host = Text.substr(0, IsIPv6 ? Text.find(']') + 1 : Text.find(':'));
  StringRef Port = Text.drop_front(Host.size());
  int Number = 0;
  return Port.empty() || (Port.consume_front(":") &&
                          (Port.empty() || (!Port.getAsInteger(10, Number) && Number >= -1)));
}

std::optional<Url> Url::parse(StringRef Text) {
  Text = Text.drop_while([](char C) { return uint8_t(C) <= ' '; });
  while (!Text.empty() && uint8_t(Text.back()) <= ' ')
    Text = Text.drop_back();
  if (Text.size() > 3 && Text[3] == ':')
    Text.consume_front_insensitive("url:");

  static constexpr StringRef Protocols[] = {"http", "https", "ftp", "file", "jar", "mailto"};
  std::optional<StringRef> Rest = cutAt(Text, ':');
  const StringRef *Known = llvm::find_if(Protocols, [&](StringRef Name) {
    return Name.size() == Text.size() && Name.equals_insensitive(Text);
  });
  if (!Rest || Known == std::end(Protocols))
    return std::nullopt;

  Url Result;
  Result.Protocol = *Known;
  Result.Ref = cutAt(*Rest, '#');
  if (!Rest->starts_with("////") && Rest->consume_front("//")) {
    StringRef Authority = Rest->take_until([](char C) { return C == '/' || C == '?'; });
    if (!Result.parseAuthority(Authority))
      return std::nullopt;
    Rest = Rest->drop_front(Authority.size());
  }
  Result.File = Result.Path = *Rest;
  Result.Query = cutAt(Result.Path, '?');
  return Result;
}

std::optional<StringRef> Url::part(StringRef Name) const {
  return llvm::StringSwitch<std::optional<StringRef>>(Name)
      .Case("HOST", Host)
      .Case("PATH", Path)
      .Case("QUERY", Query)
      .Case("REF", Ref)
      .Case("PROTOCOL", Protocol)
      .Case("FILE", File)
      .Case("AUTHORITY", Authority)
      .Case("USERINFO", UserInfo)
      .Default(std::nullopt);
}

std::optional<StringRef> Url::parameter(StringRef Key) const {
  for (StringRef Rest = Query.value_or(""), Pair; !Rest.empty();) {
    Pair = Rest.substr(0, Rest.find('&'));
    Rest = Rest.substr(Pair.size() + 1);
    if (Pair.consume_front(Key) && Pair.consume_front("="))
      return Pair;
  }
  return std::nullopt;
}

std::string encodeForQuery(StringRef Bytes) {
  std::string Encoded;
  for (char C : Bytes)
    if (llvm::isAlnum(C) || StringRef(".-*_ ").contains(C))
      Encoded += C == ' ' ? '+' : C;
    else
      Encoded += fmt::format("%{:02X}", uint8_t(C));
  return Encoded;
}

} // namespace hivec
