// How an operation stands, in the terms of the HiveServer2 protocol.
#pragma once

#include "Server/Query/QuerySessions.h"

#include <HiveServer2_types.h>

namespace hivec {

/// The error of a statement that has failed, with the message that clients expect.
Error errorForClient(const Outcome &Ended);

/// Gives a status, or an operation's state, an error's code, SQLSTATE and message.
template <typename Reply> void setError(Reply &To, const Error &Failure) {
  To.__set_errorCode(int(Failure.Code));
  To.__set_sqlState(sqlState(Failure.Code).str());
  To.__set_message(Failure.Message);
}

/// Fills all of Reply but its status. Done is null while the operation runs.
void describeState(hs2::StateResponse &Reply, QueryOperation &Operation,
                   const StatementResult *Done, bool WithProgress);

} // namespace hivec
