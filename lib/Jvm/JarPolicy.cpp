#include "Jvm/JarPolicy.h"

#include "Basic/Environment.h"
#include "Basic/Settings.h"
#include "IO/Path.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::jvm {

std::vector<std::string> auxiliaryJars(const Settings &Conf) {
  std::vector<std::string> Jars;
  for (auto Key : {setting::AuxJarsPath, setting::ReloadableAuxJarsPath})
    for (StringRef Jar : Conf.get(Key))
      Jars.push_back(Jar.str());
  return Jars;
}

void JarPolicy::adopt(const Settings &Conf, const Mounts &Mounted) {
  Places = Mounted;
  llvm::append_range(Listed, auxiliaryJars(Conf));
  SmallVector<StringRef> Auxiliary;
  std::string FromEnvironment = environmentValue("HIVE_AUX_JARS_PATH");
  llvm::SplitString(FromEnvironment, Auxiliary, ",:");
  Listed.insert(Listed.end(), Auxiliary.begin(), Auxiliary.end());
}

void JarPolicy::confine(StringRef Home) {
  OnlyListed = true;
  WritableHome = path::absolute(Home);
}

} // namespace hivec::jvm
