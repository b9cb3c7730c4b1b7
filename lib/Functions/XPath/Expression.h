// XPath's values, and its expressions compiled to functions that give them.
#pragma once

#include "Functions/XPath/Document.h"

#include <functional>
#include <variant>

namespace hivec::xpath {

/// In document order, each node once.
using NodeSet = std::vector<const Node *>;
using Value = std::variant<bool, double, std::string, NodeSet>;

bool toBoolean(const Value &Given);
double toNumber(const Value &Given);
std::string toText(const Value &Given);
/// Fails with FUNCTION_FAILED for any other value.
NodeSet toNodes(Value Given);

enum class Comparison : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
/// A set of nodes compares as any one of them does.
bool compare(Comparison Operator, const Value &Left, const Value &Right);

struct Context {
  const Node *At;
  size_t Position, Size;
};

using Expression = std::function<Value(const Context &)>;

/// Fails with FUNCTION_FAILED when Path is invalid.
Expression compile(StringRef Path);

/// A call of one of XPath's functions. Empty when none of that name takes so many arguments.
Expression makeCall(StringRef Name, std::vector<Expression> Arguments);

} // namespace hivec::xpath
