// The parts of a URL, as Java's URL class finds them, and the encoding of its query.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>

namespace hivec {

/// Points into the text that it was parsed from, or into static text.
class Url {
public:
  /// Nothing when Text has no protocol that Java knows, or a bad port.
  static std::optional<Url> parse(StringRef Text);

  /// HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO.
  std::optional<StringRef> part(StringRef Name) const;
  /// The first value of Key in the query, still encoded.
  std::optional<StringRef> parameter(StringRef Key) const;

private:
  bool parseAuthority(StringRef Text);

  StringRef Protocol, Host = "", Path, File;
  std::optional<StringRef> Authority, UserInfo, Query, Ref;
};

/// As java.net.URLEncoder encodes these bytes.
std::string encodeForQuery(StringRef Bytes);

} // namespace hivec
