// The command line of hivec-server.
#pragma once

#include "Project/RemoteAccess.h"
#include "Server/Service.h"

namespace hivec {

struct ServerFlags {
  using Assignments = std::vector<std::pair<std::string, std::string>>;
  using PortChoice = std::optional<int>; ///< Nothing: off.

  /// Fails for an option that is unknown, or has a wrong value.
  explicit ServerFlags(ArrayRef<const char *> Arguments);

  static StringRef help();

  bool WantsHelp = false;
  std::string HashFor; ///< The user of --hash-password.

  // What sessions start with.
  std::string HomeDirectory = Home::defaultDirectory();
  std::optional<std::string> ProjectFile; ///< Empty: --no-config.
  std::vector<std::string> HiveSites, Jars;
  Assignments GivenSettings, GivenMounts;
  RemoteAccess Remote;

  // Where the server listens.
  std::string Host = "127.0.0.1", MetastoreHost = "127.0.0.1";
  std::optional<PortChoice> Port, HttpPort; ///< Unless they are given, the transport mode decides.
  PortChoice WebPort = 10002, MetastorePort = 9083;
  bool NamesMetastore = false; ///< Whether an option of the metastore protocol was given.
  std::vector<std::string> WebHosts;

  std::string PasswordFile, CertificateFile, KeyFile;
  bool BehindTlsProxy = false;
  ServerLimits Limits;

private:
  bool readSessionOption(OptionReader &Option);
  bool readMetastoreOption(OptionReader &Option);
  bool readNetworkOption(OptionReader &Option);
  bool readLimit(OptionReader &Option);
};

} // namespace hivec
