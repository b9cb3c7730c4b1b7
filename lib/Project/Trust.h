// Whether a hivec.yaml that nobody named may be obeyed. Anyone can leave one in a shared folder
// such as /tmp, above other people's scripts.
#pragma once

#include "Project/Project.h"
#include "Project/Yaml/YamlFile.h"

namespace hivec {

/// Says who else could have written the file or put it there; empty when nobody could.
std::string foreignOwner(StringRef Path);

/// Fails when File holds something that could run a program, reach a path or change a statement's
/// form. Owner is what foreignOwner said.
void checkHarmless(const YamlFile &File, ProjectUse Use, StringRef Owner);

} // namespace hivec
