#include "Functions/XPath/Step.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::xpath {

/// Visits the nodes in the order in which their positions count. The long axes end at IsDone.
static void walk(Axis Along, const Node *From, const bool &IsDone,
                 function_ref<void(const Node *)> Visit) {
  auto VisitContent = [&](const Node *Each) {
    if (Each->Kind != NodeKind::Attribute)
      Visit(Each);
  };
  const Node *Parent = From->parent();
  bool HasSiblings = Parent && From->Kind != NodeKind::Attribute;
  if (Along == Axis::Self || Along == Axis::DescendantOrSelf || Along == Axis::AncestorOrSelf)
    Visit(From);
  switch (Along) {
  case Axis::Self:
  case Axis::Namespace:
    break;
  case Axis::Child:
    for (const Node *Each = From + 1; Each != From->end(); Each = Each->end())
      VisitContent(Each);
    break;
  case Axis::Attribute:
    for (const Node *Each = From + 1; Each != From->end() && Each->Kind == NodeKind::Attribute;
         ++Each)
      Visit(Each);
    break;
  case Axis::Descendant:
  case Axis::DescendantOrSelf:
    for (const Node *Each = From + 1; Each != From->end(); ++Each)
      VisitContent(Each);
    break;
  case Axis::Following:
    for (const Node *Each = From->end(), *End = From->root()->end(); Each != End && !IsDone; ++Each)
      VisitContent(Each);
    break;
  case Axis::FollowingSibling:
    for (const Node *Each = From->end(); HasSiblings && !IsDone && Each != Parent->end();
         Each = Each->end())
      Visit(Each);
    break;
  case Axis::Parent:
  case Axis::Ancestor:
  case Axis::AncestorOrSelf:
    for (const Node *Each = Parent; Each; Each = Along == Axis::Parent ? nullptr : Each->parent())
      Visit(Each);
    break;
  case Axis::Preceding:
    for (const Node *Each = From; Each->parent() && !IsDone;)
      if ((--Each)->end() <= From)
        VisitContent(Each);
    break;
  case Axis::PrecedingSibling:
    for (const Node *Each = From; HasSiblings && !IsDone && --Each != Parent;)
      if (Each->parent() == Parent)
        VisitContent(Each);
    break;
  }
}

NodeSet Step::apply(const NodeSet &From) const {
  NodeSet All, Found;
  size_t Distinct = 0;
  for (const Node *Origin : From) {
    Found.clear();
    bool IsDone = false;
    walk(Along, Origin, IsDone, [&](const Node *Each) {
      if ((!Kind || Each->Kind == Kind) && (Name.empty() || Each->localName() == Name ||
                                            (Each->Name == Name && Name.starts_with("xml:"))))
        Found.push_back(Each);
      IsDone = Found.size() >= LastPosition;
    });
    for (const Expression &Predicate : Predicates)
      filter(Found, Predicate);
    llvm::append_range(All, Found);
    // Overlapping axes give the same nodes again and again.
    if (All.size() > 2 * Distinct + 4096) {
      normalize(All);
      Distinct = All.size();
    }
  }
  normalize(All);
  return All;
}

void filter(NodeSet &Nodes, const Expression &Predicate) {
  size_t Kept = 0;
  for (size_t I = 0; I < Nodes.size(); ++I) {
    Value Result = Predicate({Nodes[I], I + 1, Nodes.size()});
    const auto *Position = std::get_if<double>(&Result);
    if (Position ? *Position == double(I + 1) : toBoolean(Result))
      Nodes[Kept++] = Nodes[I];
  }
  Nodes.resize(Kept);
}

void normalize(NodeSet &Nodes) {
  if (!llvm::is_sorted(Nodes))
    llvm::sort(Nodes);
  Nodes.erase(llvm::unique(Nodes), Nodes.end());
}

} // namespace hivec::xpath
