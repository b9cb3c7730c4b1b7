#include "Basic/Version.h"

namespace hivec {

StringRef versionText() { return "hivec " HIVEC_VERSION "\n"; }

} // namespace hivec
