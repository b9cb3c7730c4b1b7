// The members of a call from the page: one JSON object that nests nothing.
#pragma once

#include "Basic/Json.h"

namespace hivec::workbench {

/// Fails with SYNTAX_ERROR for a member that is missing, or of another type.
class Request {
public:
  explicit Request(llvm::json::Object Members) : Members(std::move(Members)) {}
  static Request parse(const std::string &Body);

  bool has(StringRef Name) const { return Members.get(Name) != nullptr; }
  StringRef text(StringRef Name) const;
  StringRef textOr(StringRef Name, StringRef Default) const {
    return has(Name) ? text(Name) : Default;
  }
  /// A whole number from 0 on. In an address it is written as text.
  size_t number(StringRef Name) const;
  size_t numberOr(StringRef Name, size_t Default) const {
    return has(Name) ? number(Name) : Default;
  }
  bool flag(StringRef Name) const;
  /// Choices have the order of the enum's values.
  template <typename Enum> Enum choice(StringRef Name, ArrayRef<StringRef> Choices) const {
    return Enum(indexOfChoice(Name, Choices));
  }

private:
  size_t indexOfChoice(StringRef Name, ArrayRef<StringRef> Choices) const;

  llvm::json::Object Members;
};

} // namespace hivec::workbench
