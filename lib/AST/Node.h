// What all syntax nodes share: the base classes, names, and the arena that owns them.
//
// Nodes are trivially destructible. A part that the statement leaves out is a null pointer, an
// empty list, or a Name that converts to false. Text may point into the SourceText that was parsed,
// so that must outlive the tree.
#pragma once

#include "Basic/Source.h"

#include <llvm/Support/Allocator.h>

#include <type_traits>

namespace hivec {

class Type;

namespace ast {

enum class NodeKind : uint8_t {
#define HIVEC_NODE(Class) Class,
#include "AST/Nodes.def"
};

struct Node {
  NodeKind Kind;
  SourceRange Range;

  bool isWithin(NodeKind First, NodeKind Last) const { return Kind >= First && Kind <= Last; }
};

struct Expr : Node {
  /// Whether it stands in parentheses. Range leaves them out.
  bool Parenthesized = false;

  static bool classof(const Node *N) { return N->Kind <= NodeKind::DefaultExpr; }
};

struct Query;

struct Stmt : Node {
  static bool classof(const Node *N) { return N->Kind >= NodeKind::QueryStmt; }
};

/// Gives a concrete node its kind.
template <NodeKind K, typename Base> struct NodeOf : Base {
  NodeOf() { this->Kind = K; }
  static bool classof(const Node *N) { return N->Kind == K; }
};

/// A name in the case that it was written in, without its back quotes.
struct Name {
  StringRef Text;
  SourceRange Range;

  explicit operator bool() const { return Text.data() != nullptr; }
  std::string lower() const { return Text.lower(); }
};

/// A string literal outside an expression: Text is its value, with escapes resolved. It converts to
/// true also when it is ''.
using String = Name;

/// [database.]table, and likewise the name of a view or an index.
struct TableName {
  Name Database;
  Name Table;
  SourceRange Range;
  /// After another dot: an Iceberg table's branch, tag or metadata table. The grammar takes it only
  /// where rows are read or written.
  Name Part = {};

  explicit operator bool() const { return bool(Table); }
};

/// 'key'='value'. Value is absent in UNSET ... ('key').
struct Property {
  String Key;
  String Value;
};

/// A type as written. The parser has checked lengths, precisions and scales. Field names of structs
/// keep their case.
struct TypeName {
  const Type *Ty = nullptr;
  SourceRange Range;
};

/// One item of PARTITION (...).
struct PartitionValue {
  Name Column;
  /// "=", or in DROP PARTITION also "!=", "<", "<=", ">", ">=" or "like". Empty when there is no
  /// value.
  StringRef Operator;
  /// A Literal (a minus sign is part of it), an IntervalExpr, or a CallExpr for CURRENT_DATE and
  /// the like. Null for a dynamic partition column.
  const Expr *Value = nullptr;
};

struct PartitionSpec {
  ArrayRef<PartitionValue> Values;
  SourceRange Range;

  explicit operator bool() const { return !Values.empty(); }
};

/// Owns the nodes of one or more statements.
class ASTContext {
public:
  template <typename T> T *make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Memory.Allocate<T>()) T();
  }
  template <typename T> ArrayRef<T> copy(ArrayRef<T> Items) { return Items.copy(Memory); }
  StringRef copy(StringRef Text) { return Text.empty() ? StringRef("") : Text.copy(Memory); }
  llvm::BumpPtrAllocator &memory() { return Memory; }

private:
  llvm::BumpPtrAllocator Memory;
};

} // namespace ast
} // namespace hivec
