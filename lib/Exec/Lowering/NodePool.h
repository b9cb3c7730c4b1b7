// Owns a query's nodes, and sees to it that costly work which occurs twice is done once.
#pragma once

#include "Exec/Lowering/NodeKey.h"

#include <unordered_map>

namespace hivec::exec {

/// Each use of a view or a CTE has operators of its own, with other column ids, so the plan does
/// not show that they repeat. Nodes do: two give the same rows when their keys are equal and their
/// inputs give the same rows. Nodes are added from the bottom up, and each is mapped to the first
/// one that gives its rows, so one comparison settles a whole subtree.
class NodePool {
public:
  explicit NodePool(Run &TheRun) : TheRun(TheRun) {}

  /// Gives Made, or an earlier node with the same rows when those cost more to compute than to
  /// store. A node with no key is like no other.
  Node *add(NodePtr Made, std::optional<NodeKey> Key = std::nullopt);
  /// Puts a SharedNode above each node that has several readers, and counts the bytes that will be
  /// read. Call this once, after the last node is added.
  void share(MutableArrayRef<Node *> Roots);

private:
  /// All that decides a node's rows.
  struct Identity {
    NodeKey Key;
    TypeList Types;
    std::vector<const Node *> Inputs; ///< For each, the first node with its rows.
    bool operator==(const Identity &) const = default;
  };
  struct IdentityHash {
    size_t operator()(const Identity &Of) const;
  };

  Run &TheRun;
  std::unordered_map<Identity, Node *, IdentityHash> FirstWithIdentity;
  llvm::DenseMap<const Node *, const Node *> FirstWithSameRows;
  std::vector<NodePtr> Nodes;
};

} // namespace hivec::exec
