// The windowed calls of one query block, and its named windows.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

class WindowSet {
public:
  WindowSet(Analysis &Analyzer, ArrayRef<ast::NamedWindow> Definitions);

  /// Gives Call the window's frame, and returns the column that holds its result. Equal calls share
  /// one. TheResolver resolves the window's keys, and has the window when Spec is null.
  ColumnId add(WindowCall Call, const ast::WindowSpec *Spec, const Resolver &TheResolver);
  /// Hive's name for the call whose result is Id, such as rank_window_0. Only the calls over the
  /// last partitioning keep theirs; for the others, and for any other column, it is empty.
  std::string nameOf(ColumnId Id) const;
  bool empty() const { return Layers.empty(); }
  /// Notes a select item's alias, unless its value reads the result of a window.
  void addAlias(StringRef Name, const Expr *Value);
  /// These are what HAVING, and in a grouped query the keys of windows, may name.
  const llvm::StringMap<const Expr *> &aliases() const { return Aliases; }
  /// Input, with a column for each call.
  Relation *applyTo(Relation *Input);

private:
  ast::WindowSpec inherit(const ast::WindowSpec &Spec) const;
  size_t firstLayerFor(const Expr *Value) const;

  Analysis &Analyzer;
  llvm::StringMap<const ast::WindowSpec *> Named;
  llvm::StringMap<const Expr *> Aliases;
  std::vector<WindowRelation *> Layers; ///< In the order in which they apply.
  llvm::DenseMap<ColumnId, size_t> LayerOf;
  llvm::DenseMap<ColumnId, std::string> Names;
};

} // namespace hivec
