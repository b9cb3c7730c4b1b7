// A session's settings and definitions at one moment. Whatever the page asks beside a running
// script is answered in a copy made from one, since a session serves one thread.
#pragma once

#include "Server/Service.h"

namespace hivec::workbench {

struct SessionImage {
  /// Original runs nothing meanwhile.
  explicit SessionImage(RemoteSession &Original);

  std::string User;
  Settings Conf;
  Variables Vars;
  SessionState State;
  std::vector<std::string> Jars;
  std::vector<TablePtr> TemporaryTables;
};

/// Under RunMode::Run it has no temporary tables, whose files are the original's alone.
class SessionCopy : public RemoteSession {
public:
  SessionCopy(Service &Server, const SessionImage &Image, RunMode Mode);
  ~SessionCopy();

  Catalog &catalog();
  std::unique_ptr<CatalogViewer> viewer();
};

/// Whether authorization hides nothing from the session.
bool seesAllTables(Service &Server, const SessionImage &Image);

} // namespace hivec::workbench
