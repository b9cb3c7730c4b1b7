// What a driver and the server tell each other when a session of the HiveServer2 protocol opens.
#pragma once

#include "Server/Query/QuerySessions.h"

#include <HiveServer2_types.h>

namespace hivec {

/// Versions 6 to 11, which the wire numbers from 0: those with columnar results.
constexpr int OldestProtocol = 5, NewestProtocol = 10;
/// From this one on, a client learns from an operation's state whether it has rows.
constexpr int ProtocolWithLateResults = 8;
/// From this one on, a client knows the type of a timestamp with a zone.
constexpr int ProtocolWithZones = 10;

/// The session of a user who has logged in, with the database and the settings that Request asks
/// for.
std::shared_ptr<QuerySession> openQuerySession(Service &Server, std::string User,
                                               const hs2::OpenRequest &Request);
/// The settings that drivers read from the reply. Only while no statement runs.
std::map<std::string, std::string> settingsForDriver(QuerySession &Opened);
/// The answer to GetInfo, whose kinds are ODBC's.
hs2::InfoValue serverInfo(const QuerySession &Asking, int Kind);

} // namespace hivec
