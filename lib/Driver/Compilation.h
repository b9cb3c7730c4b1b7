// What Sema needs of a session for one statement. It owns all that the analysis and the plan make.
#pragma once

#include "Sema/Sema.h"

namespace hivec {

class Session;
class Transaction;

class Compilation {
public:
  /// As in FunctionContext and SemaContext.
  struct Purpose {
    bool MayRunUserCode = false, MakesCalls = false, OnlyExplained = false;
  };

  /// Assumed has the gaps that the parser found in Text. Only a lenient session uses it.
  Compilation(Session &TheSession, Transaction &Txn, const SourceText &Text,
              DiagnosticEngine &Diags, Assumptions &Assumed, Purpose For);

  SemaContext &sema() { return Sema; }

private:
  std::vector<std::shared_ptr<FunctionProvider>> Providers;
  QueryContext Ctx;
  SemaContext Sema;
};

} // namespace hivec
