// The calls of the web page, which docs/workbench.md lists. Each gives a JSON object, or fails.
#pragma once

#include "Server/Workbench/Request.h"
#include "Server/Workbench/TabSessions.h"

namespace hivec::workbench {

namespace json = llvm::json;

struct Call {
  Service &Server;
  TabSessions &Tabs;
  StringRef User;
  const Request &In;
  function_ref<bool()> IsAbandoned;
  /// Sends something ahead of the answer. Null unless the caller wants that.
  function_ref<void(json::Value)> Notify;

  /// The one that the request names. Throws TabSessions::Ended.
  std::shared_ptr<Tab> tab() const {
    return Tabs.use(In.text("session"), User, In.textOr("visit", ""));
  }
};

// Sessions.cpp
json::Object openSession(const Call &Asked);
json::Object stopScripts(const Call &Asked);
json::Object leaveSession(const Call &Asked);
json::Object describeSession(const SessionImage &Image);

// Scripts.cpp
json::Object runScript(const Call &Asked);

// Editing.cpp
json::Object checkScript(const Call &Asked);
json::Object completeWord(const Call &Asked);

// Browsing.cpp
json::Object listCatalog(const Call &Asked);
json::Object searchCatalog(const Call &Asked);
json::Object describeTable(const Call &Asked);

// Cells.cpp
json::Object readRows(const Call &Asked);
json::Object openCell(const Call &Asked);

// LineageGraph.cpp
json::Object traceLineage(const Call &Asked);
json::Object traceImpact(const Call &Asked);

} // namespace hivec::workbench
