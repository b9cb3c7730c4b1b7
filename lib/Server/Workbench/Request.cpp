#include "Server/Workbench/Request.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <simdjson.h>

namespace hivec::workbench {

Request Request::parse(const std::string &Body) {
  // LLVM's parser recurses as deep as a request nests.
  simdjson::dom::parser Parser;
  simdjson::dom::object Root;
  if (simdjson::error_code Problem = Parser.parse(Body).get(Root))
    fail(ErrorMsg::SYNTAX_ERROR, "the request is not a JSON object: {}",
         simdjson::error_message(Problem));
  llvm::json::Object Members;
  for (auto [Name, Value] : Root) {
    llvm::json::Value &Member = Members[std::string(Name)];
    if (Value.is_string())
      Member = std::string(Value.get_string().value_unsafe());
    else if (Value.is_int64())
      Member = Value.get_int64().value_unsafe();
    else if (Value.is_bool())
      Member = Value.get_bool().value_unsafe();
  }
  return Request(std::move(Members));
}

[[noreturn]] static void lacksMember(StringRef Name, StringRef What) {
  fail(ErrorMsg::SYNTAX_ERROR, "the request needs {} as \"{}\"", What, Name);
}

StringRef Request::text(StringRef Name) const {
  std::optional<StringRef> Text = Members.getString(Name);
  if (!Text)
    lacksMember(Name, "a text");
  return *Text;
}

size_t Request::number(StringRef Name) const {
  int64_t Value = Members.getInteger(Name).value_or(-1);
  if (std::optional<StringRef> Text = Members.getString(Name))
    llvm::to_integer(*Text, Value, 10);
  if (Value < 0)
    lacksMember(Name, "a whole number");
  return Value;
}

bool Request::flag(StringRef Name) const {
  if (has(Name) && !Members.getBoolean(Name))
    lacksMember(Name, "true or false");
  return Members.getBoolean(Name).value_or(false);
}

size_t Request::indexOfChoice(StringRef Name, ArrayRef<StringRef> Choices) const {
  const auto *Found = llvm::find(Choices, Members.getString(Name).value_or(""));
  if (Found == Choices.end())
    lacksMember(Name, "one of " + llvm::join(Choices, ", "));
  return Found - Choices.begin();
}

} // namespace hivec::workbench
