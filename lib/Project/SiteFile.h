// Reads Hadoop's files of settings, such as hive-site.xml.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

class SettingSources;

void readHiveSite(StringRef Path, SettingSources &Given);
/// Place is the file and the line.
void forEachSiteProperty(StringRef Path,
                         function_ref<void(StringRef Name, StringRef Value, StringRef Place)> Take);

} // namespace hivec
