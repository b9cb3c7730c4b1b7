// Reads JSON as leniently as Hive's functions do, and prints it as they do.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <memory>
#include <optional>
#include <string>

namespace hivec {

/// A path such as $.store.fruit[0].name or $.items[*].id. A malformed one leads nowhere.
struct JsonPath {
  /// The first has no key.
  struct Step {
    std::string Key;
    SmallVector<std::optional<size_t>, 1> Subscripts; ///< Nothing for [*].
  };

  explicit JsonPath(StringRef Text);

  std::vector<Step> Steps;
  bool FitsArray = false, FitsObject = false; ///< What the document must be.
};

/// One document at a time, for one thread. A copy starts empty.
class JsonDocument {
public:
  JsonDocument();
  JsonDocument(const JsonDocument &);
  ~JsonDocument();

  /// Whether Text starts with a JSON value. Strings in it may hold control characters, bytes
  /// that are no UTF-8, halves of pairs, and a backslash before any character.
  bool parse(StringRef Text);

  // These give a string's content, or the JSON text of any other value; nothing for null or for
  // what is not there. The text is valid until the next call.

  std::optional<StringRef> member(StringRef Key);
  std::optional<StringRef> extract(const JsonPath &Path);

  /// Appends the document as a value of Out's type; fails when its shape does not fit.
  void appendTo(Vector &Out, Conventions Rules) const;

private:
  struct State;
  std::unique_ptr<State> Impl;
};

} // namespace hivec
