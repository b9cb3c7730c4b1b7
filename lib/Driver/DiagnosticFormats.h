// Diagnostics for programs: --diagnostics=json and sarif.
#pragma once

#include "Basic/Diagnostics.h"

namespace hivec {

std::string formatDiagnosticsJson(ArrayRef<Diagnostic> Diagnostics);
/// SARIF 2.1.0.
std::string formatDiagnosticsSarif(ArrayRef<Diagnostic> Diagnostics);

} // namespace hivec
