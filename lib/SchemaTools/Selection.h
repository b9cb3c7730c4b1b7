// Which tables and partitions a verb works on.
#pragma once

#include "Metastore/Catalog.h"

#include <chrono>

namespace hivec {

/// Reads 20100720 and 2010-07-20 alike.
std::optional<std::chrono::sys_days> parseDay(StringRef Text);

/// With nothing set, the last seven days that a date-partitioned table has.
struct PartitionWindow {
  std::optional<std::chrono::sys_days> Since, Until; ///< Both are included.
  bool All = false;

  bool isDefault() const { return !Since && !Until && !All; }
  /// The names, of one table's partitions, that are in the window.
  std::vector<std::string> select(ArrayRef<std::string> Names) const;
};

/// The tables that [database.]name stands for, where each part may have the wildcards * and %, and
/// | separates alternatives. A bare name is looked for in Database; without one, in the default
/// database, and then in all. Fails when nothing matches.
std::vector<TablePtr> findTables(Catalog &Source, StringRef Pattern, StringRef Database);

/// Lists the tables on standard error, and reads a choice from standard input.
std::vector<TablePtr> askForChoice(ArrayRef<TablePtr> Tables);

/// Each table once, after those among them that its view text or foreign keys refer to.
std::vector<TablePtr> inCreationOrder(ArrayRef<TablePtr> Tables);

} // namespace hivec
