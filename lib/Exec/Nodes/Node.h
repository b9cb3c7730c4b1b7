// The nodes that a plan is lowered to. They know columns by position alone, and each runs once.
#pragma once

#include "Exec/Runtime/KeyFilter.h"
#include "Exec/Runtime/Pipeline.h"
#include "Storage/Reader.h"

namespace hivec::exec {

class SharedNode;
class UnaryNode;

class Node {
public:
  Node(Run &TheRun, TypeList Types, std::vector<Node *> Inputs = {})
      : Types(std::move(Types)), Inputs(std::move(Inputs)), TheRun(TheRun) {}
  virtual ~Node() = default;

  /// Runs all that is below, and pushes the rows to Target.
  virtual void produce(Sink &Target) = 0;

  // Hints from above, which come before produce(). A node may drop the rows that fail them, at
  // any step; the node that gave the hint drops them in any case.
  /// Says whether this node, or one below, will apply the filter.
  virtual bool offerFilter(unsigned /*Column*/, const KeyFilterPtr &) { return false; }
  virtual void offerPredicate(const ColumnPredicate &) {}

  /// Whether the rows are in an order that must be kept at any size.
  virtual bool isOrdered() const { return false; }
  /// The size of the files that this node itself reads.
  virtual uint64_t bytesToRead() const { return 0; }
  virtual UnaryNode *asUnary() { return nullptr; }
  virtual SharedNode *asShared() { return nullptr; }

  const TypeList Types;
  std::vector<Node *> Inputs;

protected:
  Run &TheRun;
};

/// A node that is the sink of its one input.
class UnaryNode : public Node, public Sink {
public:
  UnaryNode(Run &TheRun, TypeList Types, Node &Input) : Node(TheRun, std::move(Types), {&Input}) {}

  void produce(Sink &Target) override {
    connect(Target);
    input().produce(*this);
    finish();
  }
  UnaryNode *asUnary() override { return this; }
  Node &input() const { return *Inputs[0]; }

  virtual void connect(Sink &Target) { Next = &Target; }
  /// The input has ended: pushes on what was held back.
  virtual void finish() {}

protected:
  Sink *Next = nullptr;
};

/// A node that passes each batch on as it comes.
class StreamingNode : public UnaryNode {
public:
  using UnaryNode::UnaryNode;
  bool isSatisfied() const override { return Next->isSatisfied(); }
  bool isOrdered() const override { return input().isOrdered(); }
};

using NodePtr = std::unique_ptr<Node>;

} // namespace hivec::exec
