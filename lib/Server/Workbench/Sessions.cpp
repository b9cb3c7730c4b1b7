// The calls that start, interrupt and end a tab's session.
#include "Basic/Quoting.h"
#include "Server/Workbench/Calls.h"

namespace hivec::workbench {

json::Object describeSession(const SessionImage &Image) {
  return json::Object{{"database", jsonText(Image.State.Database)},
                      {"user", jsonText(Image.User)},
                      {"version", Image.Conf.dialect().version()}};
}

json::Object openSession(const Call &Asked) {
  auto New = std::make_shared<Tab>(Asked.Server, Asked.User);
  if (Asked.In.has("database")) {
    New->Remote.require("USE " + quoteName(Asked.In.text("database")));
    New->renewImage();
  }
  json::Object State = describeSession(*New->image());
  return json::Object{{"session", Asked.Tabs.add(std::move(New))}, {"state", std::move(State)}};
}

json::Object stopScripts(const Call &Asked) {
  ++Asked.tab()->Stops;
  return {};
}

json::Object leaveSession(const Call &Asked) {
  Asked.Tabs.leave(Asked.In.text("session"), Asked.User, Asked.In.textOr("visit", ""));
  return {};
}

} // namespace hivec::workbench
