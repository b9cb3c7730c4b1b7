#include "Server/ServerFlags.h"

#include "Basic/OptionReader.h"

namespace hivec {

StringRef ServerFlags::help() {
  return R"(hivec-server serves a home to Hive's clients, to Spark and to a browser.

usage: hivec-server [options]
       hivec-server --hash-password USER    read a password, and print its line for the password file

  --home DIR              as for hivec; so are --hive-site FILE, --mount PREFIX=DIR, --jar PATH,
                          --catalog URL, --no-catalog, --remote PREFIX, --hive VERSION and --hiveconf K=V
  --config FILE           read this hivec.yaml, not the nearest one; --no-config: read none

Where to listen. For each port, 0 takes a free one and "off" serves nothing:
  --host ADDRESS          127.0.0.1. Any but loopback needs --password-file, and TLS
  --port N                the HiveServer2 protocol: 10000
  --http-port N           the same over HTTP: off
  --web-port N            the web page: 10002
  --web-host NAME         a name by which browsers may reach the page, besides --host and localhost
  --metastore-port N      the Hive Metastore protocol: 9083
  --metastore-host ADDRESS
                          where that listens: 127.0.0.1. It has no login and no TLS

Who may connect:
  --password-file FILE    the users who may log in
  --tls-certificate FILE  serve queries and the page over TLS, with this PEM certificate and its chain
  --tls-key FILE          its private key, unless the same file has it
  --behind-tls-proxy      a proxy or a tunnel encrypts the connections, so any --host may do without TLS

Limits:
  --max-sessions N        64
  --max-results-mb N      the disk for all results that clients have not closed: 4096
  --idle-seconds N        after which a silent connection, or an unused session, ends: 3600
)";
}

static ServerFlags::PortChoice readPort(OptionReader &Option) {
  StringRef Value = Option.value();
  return Value == "off" ? std::nullopt : std::optional(Option.asNumber(Value, 0, UINT16_MAX));
}

ServerFlags::ServerFlags(ArrayRef<const char *> Arguments) {
  for (OptionReader Option(Arguments); !WantsHelp && Option.next();) {
    if (Option.is({"-h", "--help"}))
      WantsHelp = true;
    else if (Option.is({"--hash-password"}))
      HashFor = Option.nonEmptyValue();
    else if (readMetastoreOption(Option))
      NamesMetastore = true;
    else if (!readSessionOption(Option) && !readNetworkOption(Option) && !readLimit(Option))
      Option.rejectUnknown();
  }
}

bool ServerFlags::readSessionOption(OptionReader &Option) {
  if (Option.is({"--home"}))
    HomeDirectory = Option.value();
  else if (Option.is({"--config"}))
    ProjectFile = Option.value();
  else if (Option.is({"--no-config"}))
    ProjectFile = "";
  else if (Option.is({"--hive-site"}))
    HiveSites.emplace_back(Option.value());
  else if (Option.is({"--hive"}))
    GivenSettings.emplace_back(setting::HivecHiveVersion.name(),
                               Dialect::named(Option.value()).version());
  else if (Option.is({"--hiveconf"}))
    GivenSettings.emplace_back(Option.assignment());
  else if (Option.is({"--jar"}))
    Jars.emplace_back(Option.value());
  else if (Option.is({"--mount"}))
    GivenMounts.emplace_back(Option.assignment());
  else
    return Remote.readFlag(Option, /*MayWrite=*/false);
  return true;
}

bool ServerFlags::readMetastoreOption(OptionReader &Option) {
  if (Option.is({"--metastore-host"}))
    MetastoreHost = Option.nonEmptyValue();
  else if (Option.is({"--metastore-port"}))
    MetastorePort = readPort(Option);
  else
    return false;
  return true;
}

bool ServerFlags::readNetworkOption(OptionReader &Option) {
  if (Option.is({"--host"}))
    Host = Option.nonEmptyValue();
  else if (Option.is({"--port"}))
    Port.emplace(readPort(Option));
  else if (Option.is({"--http-port"}))
    HttpPort.emplace(readPort(Option));
  else if (Option.is({"--web-port"}))
    WebPort = readPort(Option);
  else if (Option.is({"--web-host"}))
    WebHosts.push_back(Option.value().lower());
  else if (Option.is({"--password-file"}))
    PasswordFile = Option.nonEmptyValue();
  else if (Option.is({"--tls-certificate"}))
    CertificateFile = Option.nonEmptyValue();
  else if (Option.is({"--tls-key"}))
    KeyFile = Option.nonEmptyValue();
  else if (Option.is({"--behind-tls-proxy"}))
    BehindTlsProxy = true;
  else
    return false;
  return true;
}

bool ServerFlags::readLimit(OptionReader &Option) {
  if (Option.is({"--max-sessions"})) {
    Limits.Sessions = Option.number(1, 10'000);
    Limits.Connections = std::max(Limits.Connections, 2 * Limits.Sessions);
  } else if (Option.is({"--max-results-mb"})) {
    Limits.AllResultsBytes = size_t(Option.number(1, 1'000'000'000)) << 20;
  } else if (Option.is({"--idle-seconds"})) {
    Limits.Idle = std::chrono::seconds(Option.number(1, 1'000'000));
  } else {
    return false;
  }
  return true;
}

} // namespace hivec
