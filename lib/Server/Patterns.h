// The patterns by which clients choose names and partitions.
#pragma once

#include "Java/Regex.h"

#include <vector>

namespace hivec {

/// Matches a whole text that any of its alternatives does. It and its copies serve one thread.
class ClientPattern {
public:
  /// JDBC's pattern of names, in any case: %, * or .* for any text, _ for a character, and
  /// backslash escapes. An empty one matches every name.
  static ClientPattern ofJdbc(StringRef Pattern);
  /// The metastore's, in any case: * or .* for any text, . for a character, and | between
  /// alternatives. An empty one matches every name.
  static ClientPattern ofMetastore(StringRef Pattern);
  /// What follows LIKE in a partition filter. It is no regular expression. Up to Hive 3 it goes
  /// through JDO, which knows only ".*", "." and the backslash; Hive 4 gives it to SQL's LIKE, with
  /// "%" and "_". Spark writes the user's text, with nothing escaped, beside the wildcard of
  /// either. The filter does not say who wrote it, so each of these readings is an alternative.
  static ClientPattern ofPartitionFilter(StringRef Pattern);

  bool matches(StringRef Text) const;
  std::vector<std::string> choose(std::vector<std::string> Names) const;

private:
  std::shared_ptr<std::vector<Regex>> Alternatives = std::make_shared<std::vector<Regex>>();
};

} // namespace hivec
