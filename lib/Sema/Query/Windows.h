// The windowed calls of one query block, and its named windows.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

class WindowSet {
public:
  WindowSet(Analysis &A, ArrayRef<ast::NamedWindow> Definitions);

  /// Gives Call the window's frame, and returns the column that holds its result. Equal calls share
  /// one. R resolves the window's keys, and has the window when Spec is null.
  ColumnId add(WindowCall Call, const ast::WindowSpec *Spec, const Resolver &R);
  /// Whether E reads the result of a call.
  bool isUsedBy(const Expr *E) const { return firstLayerFor(E) != 0; }
  /// Input, with a column for each call.
  Relation *applyTo(Relation *Input);

private:
  ast::WindowSpec inherit(const ast::WindowSpec &Spec) const;
  size_t firstLayerFor(const Expr *E) const;

  Analysis &A;
  llvm::StringMap<const ast::WindowSpec *> Named;
  std::vector<WindowRelation *> Layers; ///< In the order in which they apply.
  llvm::DenseMap<ColumnId, size_t> LayerOf;
};

} // namespace hivec
