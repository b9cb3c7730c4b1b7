#include "Exec/Lowering/NodePool.h"

#include "Exec/Executor.h"
#include "Exec/Nodes/Shared.h"

namespace hivec::exec {

static llvm::hash_code hashProgram(const Program &Compiled) {
  return llvm::hash_combine(ArrayRef(Compiled.Steps), ArrayRef(Compiled.Results));
}

/// Only of scans, filters and projections can there be many over the same inputs, as in a wide
/// union. For the other nodes the inputs spread the hashes well enough.
static llvm::hash_code hashKey(const NodeKey &Key) {
  if (const auto *Project = std::get_if<key::Project>(&Key))
    return hashProgram(Project->Columns);
  if (const auto *Filter = std::get_if<key::Filter>(&Key))
    return hashProgram(Filter->Terms);
  const auto *Scan = std::get_if<key::Scan>(&Key);
  if (!Scan)
    return Key.index();
  llvm::hash_code Hash = llvm::hash_combine(Scan->Database, Scan->Table);
  for (ArrayRef<std::string> Values : Scan->Partitions)
    Hash = llvm::hash_combine(Hash, Values);
  return Scan->Files ? llvm::hash_combine(Hash, ArrayRef(*Scan->Files)) : Hash;
}

size_t NodePool::IdentityHash::operator()(const Identity &Of) const {
  return llvm::hash_combine(hashKey(Of.Key), ArrayRef(Of.Inputs));
}

/// A shared node's rows are stored, and take no key filters from the joins above. That pays only
/// for a node that holds its input anyway.
static bool isWorthSharing(const NodeKey &Key) {
  // A SharedNode would cut the batches that KeepTogether makes.
  if (const auto *Sort = std::get_if<key::Sort>(&Key))
    return !Sort->KeepTogether;
  return std::holds_alternative<key::Aggregate>(Key) || std::holds_alternative<key::Join>(Key) ||
         std::holds_alternative<key::Window>(Key);
}

Node *NodePool::add(NodePtr Made, std::optional<NodeKey> Key) {
  Node *First = Made.get();
  if (Key) {
    Identity Own{std::move(*Key), Made->Types, {}};
    for (const Node *Input : Made->Inputs)
      Own.Inputs.push_back(FirstWithSameRows.at(Input));
    auto [Entry, IsNew] = FirstWithIdentity.try_emplace(std::move(Own), First);
    First = Entry->second;
    if (!IsNew && isWorthSharing(Entry->first.Key))
      return First;
  }
  FirstWithSameRows[Made.get()] = First;
  return Nodes.emplace_back(std::move(Made)).get();
}

void NodePool::share(MutableArrayRef<Node *> Roots) {
  llvm::DenseMap<Node *, SmallVector<Node **, 1>> Readers;
  std::vector<Node **> Pending;
  for (Node *&Root : Roots)
    Pending.push_back(&Root);
  while (!Pending.empty()) {
    Node **Edge = Pending.back();
    Pending.pop_back();
    Readers[*Edge].push_back(Edge);
    if (Readers[*Edge].size() == 1)
      for (Node *&Input : (*Edge)->Inputs)
        Pending.push_back(&Input);
  }
  for (auto &[Read, Edges] : Readers) {
    TheRun.Status.BytesToRead += Read->bytesToRead();
    if (Edges.size() == 1)
      continue;
    Node *Shared = add(std::make_unique<SharedNode>(TheRun, *Read, Edges.size()));
    for (Node **Edge : Edges)
      *Edge = Shared;
  }
}

} // namespace hivec::exec
