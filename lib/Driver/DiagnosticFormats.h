// Diagnostics for programs: --diagnostics=json and sarif.
#pragma once

#include "Basic/Diagnostics.h"
#include "Basic/Json.h"

namespace hivec {

llvm::json::Value diagnosticAsJson(const Diagnostic &Finding);
std::string formatDiagnosticsJson(ArrayRef<Diagnostic> Diagnostics);
/// SARIF 2.1.0.
std::string formatDiagnosticsSarif(ArrayRef<Diagnostic> Diagnostics);

} // namespace hivec
