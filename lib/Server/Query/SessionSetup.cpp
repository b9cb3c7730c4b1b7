#include "Server/Query/SessionSetup.h"

#include "Basic/Quoting.h"
#include "Basic/Version.h"
#include "Parse/Parser.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

constexpr StringRef ProxyUserKey = "hive.server2.proxy.user";

static void configureSession(RemoteSession &Remote, StringRef Key, StringRef Value) {
  if (Key == ProxyUserKey)
    return;
  if (Key == "use:database")
    return Remote.require("USE " + quoteName(Value));
  if (Key.starts_with("use:"))
    notImplemented(fmt::format("opening a session with {}", Key));
  if (Key == "set:hivevar:mode" && Value == "HPLSQL")
    notImplemented("HPL/SQL");
  Key.consume_front("set:");
  // Drivers send this one unasked, so no list of allowed settings may refuse it. Some send 0 for
  // "the server's".
  if (constexpr auto FetchSize = setting::Server2DefaultFetchSize;
      Key == fmt::format("hiveconf:{}", FetchSize)) {
    if (FetchSize.parse(Value) > 0)
      Remote.session().settings().set(FetchSize, Value);
    return;
  }
  Remote.assign(Key, Value);
}

std::shared_ptr<QuerySession> openQuerySession(Service &Server, std::string User,
                                               const hs2::OpenRequest &Request) {
  if (Request.protocol < OldestProtocol)
    notImplemented("a HiveServer2 protocol before version 6");
  if (auto Proxy = Request.configuration.find(ProxyUserKey.str());
      Proxy != Request.configuration.end() && !Proxy->second.empty()) {
    if (Server.Users && Proxy->second != User)
      fail(ErrorMsg::ACCESS_DENIED, "{} may not act as {}; log in as that user", User,
           Proxy->second);
    User = Proxy->second;
  }
  auto Opened = std::make_shared<QuerySession>(Server, std::move(User),
                                               std::min(Request.protocol, NewestProtocol));
  for (const auto &[Key, Value] : Request.configuration)
    configureSession(Opened->Remote, Key, Value);
  return Opened;
}

std::map<std::string, std::string> settingsForDriver(QuerySession &Opened) {
  const Settings &Conf = Opened.Remote.session().settings();
  // Hive 4's driver refuses a session without a positive size that fits an int.
  int64_t FetchSize = std::clamp<int64_t>(Conf.get(setting::Server2DefaultFetchSize), 1, INT32_MAX);
  return {{setting::Server2DefaultFetchSize.name().str(), std::to_string(FetchSize)},
          {setting::DefaultNullsLast.name().str(),
           fmt::format("{}", Conf.get(setting::DefaultNullsLast))}};
}

hs2::InfoValue serverInfo(const QuerySession &Asking, int Kind) {
  enum InfoKind : uint16_t {
    ServerName = 13,
    SearchPatternEscape = 14,
    ProductName = 17,
    ProductVersion = 18,
    IdentifierQuote = 29,
    LongestColumnName = 30,
    LongestSchemaName = 32,
    LongestTableName = 35,
    UserName = 47,
    Keywords = 10006
  };
  auto Text = [](StringRef Answer) {
    hs2::InfoValue Value;
    Value.__set_text(Answer.str());
    return Value;
  };
  switch (Kind) {
  case ServerName:
    return Text(StringRef(versionText()).trim());
  case SearchPatternEscape:
    return Text("\\");
  // JDBC tools choose their SQL dialect by the product's name and version.
  case ProductName:
    return Text("Apache Hive");
  case ProductVersion:
    return Text(Asking.Remote.dialect().release());
  case IdentifierQuote:
    return Text("`");
  case LongestColumnName:
  case LongestSchemaName:
  case LongestTableName: {
    hs2::InfoValue Value;
    Value.__set_length(128); // Hive's answer, so that names which a tool makes fit its metastore.
    return Value;
  }
  case UserName:
    return Text(Asking.User);
  case Keywords:
    return Text(llvm::join(reservedWords(Asking.Remote.dialect()), ","));
  default:
    notImplemented(fmt::format("GetInfo of kind {}", Kind));
  }
}

} // namespace hivec
