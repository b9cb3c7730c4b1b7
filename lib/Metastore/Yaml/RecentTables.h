// The tables that a session has lately parsed. Each statement reads its tables' files again, and
// mostly finds the text that the one before it did.
#pragma once

#include "Metastore/Model.h"

#include <llvm/ADT/StringMap.h>

namespace hivec {

class RecentTables {
public:
  /// What Parse gave for this text at this path, if that is still known, and else what it gives
  /// now.
  TablePtr get(StringRef Path, StringRef Text, function_ref<TablePtr()> Parse) {
    if (auto Found = ByPath.find(Path); Found != ByPath.end() && Found->second.Text == Text)
      return Found->second.Parsed;
    TablePtr Parsed = Parse();
    if (ByPath.size() == MostKept)
      ByPath.clear();
    ByPath[Path] = {Text.str(), Parsed};
    return Parsed;
  }

private:
  static constexpr unsigned MostKept = 64;
  struct Entry {
    std::string Text;
    TablePtr Parsed;
  };

  llvm::StringMap<Entry> ByPath;
};

} // namespace hivec
