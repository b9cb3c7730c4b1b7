#include "Driver/Compilation.h"

#include "Driver/Session.h"
#include "Functions/SurrogateKeys.h"
#include "Jvm/SessionClasses.h"
#include "Sema/Assumptions.h"
#include "Warehouse/Clock.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

namespace hivec {

static std::vector<std::shared_ptr<FunctionProvider>>
withLast(std::vector<std::shared_ptr<FunctionProvider>> Providers,
         std::shared_ptr<FunctionProvider> Last) {
  Providers.push_back(std::move(Last));
  return Providers;
}

Compilation::Compilation(Session &TheSession, Transaction &Txn, const SourceText &Text,
                         DiagnosticEngine &Diags, Assumptions &Assumed, Purpose For)
    : Providers(withLast(TheSession.Options.Providers, TheSession.Classes)),
      Ctx({.Conf = &TheSession.Conf,
           .Database = TheSession.State.Database,
           .User = TheSession.user(),
           .Now = statementTime(TheSession.Conf),
           .Providers = Providers,
           .MayRunUserCode = For.MayRunUserCode,
           .MakesCalls = For.MakesCalls,
           .Keys = std::make_shared<SurrogateKeys>()}),
      Sema{.Conf = TheSession.Conf,
           .Diags = Diags,
           .Metadata = Txn.catalog(),
           .Files = Txn.files(),
           .Ctx = Ctx,
           .Functions = *TheSession.State.Functions,
           .Source = Text,
           .OnlyExplained = For.OnlyExplained,
           .Assumed = TheSession.isLenient() ? &Assumed : nullptr} {
  Assumed.Elsewhere = TheSession.Options.Elsewhere.get();
  Assumed.AssumesTables = TheSession.Lenient >= Leniency::Tables;
  Assumed.PartitionsAreKnown = &TheSession.Checked.withKnownPartitions();
  if (const FunctionContext &Functions = Ctx.Functions; Functions.MayRunUserCode)
    TheSession.Classes->beginStatement({Functions.Database, Functions.User, Functions.Now,
                                        TheSession.Vars.Hivevars, TheSession.State.Files});
}

} // namespace hivec
