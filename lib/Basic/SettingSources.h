// The values that a program's files and options give to settings. A later one overrides an earlier
// one, and only the last is checked, so that an option can undo what a cluster's file asks for.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

class Settings;

class SettingSources {
public:
  void add(StringRef Name, StringRef Value);
  /// From a file in Hadoop's format, where ${name} stands for the value that another setting is
  /// given. Place is its file and line, for messages.
  void addFromSiteFile(StringRef Name, StringRef Value, std::string Place);

  /// Sets each last value, and fails as Settings::set does. An empty value leaves a setting that is
  /// refused, or is not text, at its default.
  void applyTo(Settings &Conf) const;

private:
  struct Given {
    std::string Name, Value;
    std::string SitePlace; ///< Empty unless it is from a site file.
  };

  std::string expandedValue(const Given &Setting) const;

  std::vector<Given> Latest;
};

} // namespace hivec
