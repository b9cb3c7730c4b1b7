// One step of an XPath location path: an axis, a test of the nodes on it, and predicates.
#pragma once

#include "Functions/XPath/Expression.h"

#include <optional>

namespace hivec::xpath {

enum class Axis : uint8_t {
  Self,
  Child,
  Attribute,
  Namespace,
  Descendant,
  DescendantOrSelf,
  Following,
  FollowingSibling,
  Parent,
  Ancestor,
  AncestorOrSelf,
  Preceding,
  PrecedingSibling,
};

struct Step {
  Axis Along = Axis::Child;
  std::optional<NodeKind> Kind; ///< Nothing for any.
  std::string Name; ///< Empty for any. No prefix but xml: is bound, so others match nothing.
  std::vector<Expression> Predicates;
  /// When the first predicate is a position, the axis is followed no further than that.
  size_t LastPosition = SIZE_MAX;

  NodeSet apply(const NodeSet &From) const;
};

/// Keeps the nodes for which Predicate is true, or is their position.
void filter(NodeSet &Nodes, const Expression &Predicate);
/// Puts Nodes in document order, each once.
void normalize(NodeSet &Nodes);

} // namespace hivec::xpath
