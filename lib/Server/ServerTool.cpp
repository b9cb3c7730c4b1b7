#include "Server/ServerTool.h"

#include "Basic/SettingTable.h"
#include "Exec/SpillDirectory.h"
#include "IO/LocalFileSystem.h"
#include "Project/FindFiles.h"
#include "Project/SiteFile.h"
#include "Server/Catalog/CatalogProtocol.h"
#include "Server/Network/ThriftOverHttp.h"
#include "Server/Query/QueryProtocol.h"
#include "Server/ServerFlags.h"
#include "Server/Workbench/WebServer.h"

#include <llvm/Support/raw_ostream.h>

#include <thrift/TOutput.h>

#include <climits>
#include <csignal>
#include <iostream>
#include <locale>

namespace hivec {
namespace {

/// As for hivec, the command line overrides hivec.yaml, which overrides its hive-site.xml.
void readConfiguration(ServerFlags &Flags, Service &Server) {
  SessionOptions &Options = Server.Defaults;
  SettingSources Given;
  if (std::string File = Flags.ProjectFile ? *Flags.ProjectFile : findProjectFile(".");
      !File.empty())
    Server.Repository = Flags.ProjectFile
                            ? readProjectFile(File, Options, Given)
                            : readFoundProjectFile(File, ProjectUse::Run, Options, Given);
  Server.Init = readScripts(Server.Repository.InitPaths);
  Flags.Remote.addBeneath(Server.Repository.Remote);
  for (const std::string &Site : Flags.HiveSites)
    readHiveSite(Site, Given);
  for (const auto &[Name, Value] : Flags.GivenSettings)
    Given.add(Name, Value);
  for (const auto &[Prefix, Directory] : Flags.GivenMounts)
    Options.Places.add(Prefix, Directory);
  llvm::append_range(Options.Jars.Listed, Flags.Jars);
  Given.applyTo(Options.Conf);
  checkServerSettings(Options.Conf);
  DiagnosticEngine Diags([](const Diagnostic &Doubt) { Doubt.print(errorStream()); });
  warnOfDoubtfulSettings(Diags, Options.Conf);
  Server.Limits = Flags.Limits;
}

bool isLoopback(StringRef Host) {
  bool IsDottedQuad = Host.find_first_not_of("0123456789.") == StringRef::npos;
  return Host == "localhost" || Host == "::1" || (IsDottedQuad && Host.starts_with("127."));
}

/// Sessions can load any file of the home and its mounts into a table.
void refuseIfSessionsRead(const ServerFlags &Flags, Mounts Places, StringRef Secret) {
  Places.confine(localDisk().realPath(Flags.HomeDirectory));
  for (const std::string &Path : {Secret.str(), localDisk().realPath(Secret)}) {
    try {
      Places.resolveLocal(Path, Mounts::Read);
    } catch (const Error &) {
      continue;
    }
    fail(ErrorMsg::INVALID_SETTING,
         "{} is in the home or a mounted directory, where any session could read it; move it out",
         Secret);
  }
}

/// Reads the passwords and the certificate, and refuses to go without one that is needed.
void secure(ServerFlags &Flags, Service &Server) {
  if (!Flags.PasswordFile.empty()) {
    Server.Users.emplace(Flags.PasswordFile);
    refuseIfSessionsRead(Flags, Server.Defaults.Places, Flags.PasswordFile);
  }
  if (!Flags.CertificateFile.empty()) {
    StringRef KeyFile = Flags.KeyFile.empty() ? Flags.CertificateFile : Flags.KeyFile;
    Server.Tls.emplace(Flags.CertificateFile, KeyFile);
    refuseIfSessionsRead(Flags, Server.Defaults.Places, KeyFile);
  } else if (!Flags.KeyFile.empty()) {
    fail(ErrorMsg::INVALID_SETTING, "--tls-key needs --tls-certificate");
  }
  for (auto AsksForTls : {setting::Server2UseSsl, setting::Server2WebuiUseSsl})
    if (Server.Defaults.Conf.get(AsksForTls) && !Server.Tls)
      fail(ErrorMsg::INVALID_SETTING,
           "{}=true needs --tls-certificate and --tls-key, which take PEM files in place of a "
           "keystore",
           AsksForTls.name());

  if (!isLoopback(Flags.Host) && !Server.Users)
    fail(ErrorMsg::INVALID_SETTING, "listening on {} needs --password-file", Flags.Host);
  if (!isLoopback(Flags.Host) && !Server.Tls && !Flags.BehindTlsProxy)
    throw Error(
        Error(ErrorMsg::INVALID_SETTING, {},
              fmt::format("listening on {} needs --tls-certificate and --tls-key, or "
                          "passwords would cross the network in the clear",
                          Flags.Host))
            .note("if a proxy or a tunnel encrypts the connections, give --behind-tls-proxy"));
  // The metastore protocol would let any local user around the passwords, so it must be asked
  // for. So it must where it would hand out remote locations, to which its clients write
  // themselves.
  bool HasRemotes = !Flags.Remote.Read.empty() || !Flags.Remote.Catalog.value_or("").empty();
  if ((Server.Users || HasRemotes) && !Flags.NamesMetastore)
    Flags.MetastorePort.reset();
}

/// Opens the home, and keeps the sessions inside it.
void openHome(const ServerFlags &Flags, Service &Server) {
  SessionOptions &Options = Server.Defaults;
  Options.TheHome = Home::open(Flags.HomeDirectory);
  Options.TheHome->create();
  Options.Jars.adopt(Options.Conf, Options.Places);
  Flags.Remote.applyTo(Options);
  Options.Vars.SeesProcess = false;
  Server.CheckOptions = Options;
  Server.CheckOptions.Mode = RunMode::Check;
  Options.Jars.confine(Options.TheHome->directory());
  Options.Places.confine(Options.TheHome->directory());
  Options.Remote = Options.CountsModifiedRows = true;
  constexpr SettingKey Forbidden = setting::Server2BuiltinUdfBlacklist;
  Options.Conf.set(Forbidden,
                   "in_file," + Options.Conf.text(Forbidden).str()); // It reads any local file.
  Server.Results = std::make_unique<ResultPool>(
      Options.Conf, exec::spillDirectory(Options.Conf, Options.Places, *Options.TheHome),
      Server.Limits.AllResultsBytes);
}

/// For a statement that is slow to notice its cancellation. Commits are all or nothing, and the
/// next one sweeps up what this leaves.
void exitSoon() {
  std::thread([] {
    std::this_thread::sleep_for(std::chrono::seconds(2));
    std::_Exit(0);
  }).detach();
}

std::string hostInUrl(StringRef Host) {
  return Host.contains(':') ? fmt::format("[{}]", Host) : Host.str();
}

/// Each HTTP connection compiles its routes with std::regex, for which libstdc++ would fill a table
/// of the locale on demand, and without a lock.
void fillLocaleTable() {
  const auto &Characters = std::use_facet<std::ctype<char>>(std::locale());
  for (int Code = 0; Code <= UCHAR_MAX; ++Code)
    Characters.narrow(char(Code), 0);
}

void serve(const ServerFlags &Flags, Service &Server) {
  // Threads inherit the mask, so only sigwait sees these.
  sigset_t Stops;
  sigemptyset(&Stops);
  sigaddset(&Stops, SIGINT);
  sigaddset(&Stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &Stops, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  fillLocaleTable();
  apache::thrift::GlobalOutput.setOutputFunction([](const char *) {});

  const TlsIdentity *Tls = Server.Tls ? &*Server.Tls : nullptr;
  std::vector<std::string> HostNames = Flags.WebHosts;
  llvm::append_values(HostNames, "localhost", "127.0.0.1", "[::1]",
                      StringRef(hostInUrl(Flags.Host)).lower());
  std::list<Listener> Ports;
  auto Listen = [&](const std::string &Host, int Port, const TlsIdentity *Identity,
                    Listener::Protocol Serve) {
    return fmt::format("{}:{}", hostInUrl(Host),
                       Ports.emplace_back(Server, Host, Port, Identity, std::move(Serve)).port());
  };
  std::string Banner;
  ServerTransport Mode = Server.Defaults.Conf.get(setting::Server2TransportMode);
  auto Choose = [](const std::optional<ServerFlags::PortChoice> &Given, bool IsOn, int Usual) {
    return Given.value_or(IsOn ? std::optional(Usual) : std::nullopt);
  };
  if (auto Port = Choose(Flags.Port, Mode != ServerTransport::Http, 10000))
    Banner +=
        fmt::format("hiveserver2 jdbc:hive2://{}{}\n",
                    Listen(Flags.Host, *Port, Tls, queryProtocol(Server)), Tls ? "/;ssl=true" : "");
  if (auto Port = Choose(Flags.HttpPort, Mode != ServerTransport::Binary, 10001))
    Banner += fmt::format("hiveserver2-http jdbc:hive2://{}/;transportMode=http;httpPath={}{}\n",
                          Listen(Flags.Host, *Port, Tls, httpQueryProtocol(Server, HostNames)),
                          thriftHttpPath(Server.Defaults.Conf), Tls ? ";ssl=true" : "");
  if (Flags.MetastorePort)
    Banner +=
        fmt::format("metastore thrift://{}\n", Listen(Flags.MetastoreHost, *Flags.MetastorePort,
                                                      nullptr, catalogProtocol(Server)));
  if (Flags.WebPort)
    Banner += fmt::format(
        "web {}://{}\n", Tls ? "https" : "http",
        Listen(Flags.Host, *Flags.WebPort, Tls, workbench::pageProtocol(Server, HostNames)));
  (llvm::outs() << Banner << "ready\n").flush();
  int Signal = 0;
  sigwait(&Stops, &Signal);
  pthread_sigmask(SIG_UNBLOCK, &Stops, nullptr); // A second signal ends the process at once.
  Server.Stopping = true;
  exitSoon();
}

} // namespace

int runServer(int Argc, char **Argv) {
  int OnError = 2;
  try {
    ServerFlags Flags(std::vector<const char *>(Argv + 1, Argv + Argc));
    if (Flags.WantsHelp) {
      llvm::outs() << ServerFlags::help();
      return 0;
    }
    if (!Flags.HashFor.empty()) {
      std::string Password;
      std::getline(std::cin, Password);
      llvm::outs() << Passwords::makeLine(Flags.HashFor, StringRef(Password).rtrim('\r'));
      return 0;
    }
    Service Server;
    readConfiguration(Flags, Server);
    secure(Flags, Server);
    OnError = 1;
    openHome(Flags, Server);
    serve(Flags, Server);
    return 0;
  } catch (const Error &Failure) {
    llvm::errs() << "hivec-server: error: " << Failure.Message << '\n';
    for (const std::string &Note : Failure.Notes)
      llvm::errs() << "note: " << Note << '\n';
    return OnError;
  }
}

} // namespace hivec
