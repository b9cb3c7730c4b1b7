// What the user who started the program has said about JARs. No script can change it.
#pragma once

#include "IO/Mounts.h"

namespace hivec {
class Settings;
}

namespace hivec::jvm {

/// Those of hive.aux.jars.path and hive.reloadable.aux.jars.path.
std::vector<std::string> auxiliaryJars(const Settings &Conf);

struct JarPolicy {
  /// Locations that every session has: JARs, patterns, and folders of JARs or of classes.
  std::vector<std::string> Listed;
  /// By which JARs are found. They are no sandbox, where a session could put a JAR of its own.
  Mounts Places;
  /// A JAR can do anything, so a sandbox loads only those that are Listed.
  bool OnlyListed = false;
  std::string WritableHome; ///< With OnlyListed: where sessions write, and so no JAR may be.
  /// Whether a session that only checks or explains runs classes too.
  bool AsksForTypes = false;

  /// Takes the mounts, and the auxiliary JARs of the settings and of Hive's environment.
  void adopt(const Settings &Conf, const Mounts &Mounted);
  void confine(StringRef Home);
};

} // namespace hivec::jvm
