#include "Server/Workbench/SessionImage.h"

#include "Metastore/Catalog.h"
#include "Metastore/CatalogViewer.h"
#include "Sema/SessionFunctions.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

namespace hivec::workbench {

static SessionState withOwnFunctions(SessionState State) {
  State.Functions = std::make_shared<SessionFunctions>(*State.Functions);
  return State;
}

SessionImage::SessionImage(RemoteSession &Original)
    : User(Original.session().user()), Conf(Original.session().settings()),
      Vars(Original.session().variables()), State(withOwnFunctions(Original.session().state())),
      TemporaryTables(Original.standing().TemporaryTables) {
  const auto &Resources = Original.session().Resources;
  if (auto Added = Resources.find("JAR"); Added != Resources.end())
    Jars = Added->second;
}

SessionCopy::SessionCopy(Service &Server, const SessionImage &Image, RunMode Mode)
    : RemoteSession(*Server.Results, Server.optionsFor(Image.User, Mode)) {
  restore(Image.Conf);
  session().variables() = Image.Vars;
  session().state() = withOwnFunctions(Image.State);
  for (const std::string &Jar : Image.Jars)
    session().addJar(SourceText::whole("<session>", ""), Jar);
  if (Mode == RunMode::Run)
    return;
  for (const TablePtr &T : Image.TemporaryTables)
    if (catalog().getDatabase(T->Database))
      session().transaction().editor().createTable(*T);
}

SessionCopy::~SessionCopy() { releaseRemotes(session().metastore(), /*ForgetsCatalog=*/true); }

Catalog &SessionCopy::catalog() { return session().transaction().catalog(); }

std::unique_ptr<CatalogViewer> SessionCopy::viewer() { return session().metastore().MakeViewer(); }

bool seesAllTables(Service &Server, const SessionImage &Image) {
  return SessionCopy(Server, Image, RunMode::Check).viewer()->seesAll();
}

} // namespace hivec::workbench
