// The things that a script can name.
#pragma once

#include <cstdint>
#include <string>

namespace hivec::assist {

enum class SymbolKind : uint8_t {
  Database,
  Table,  ///< Or a view.
  Column, ///< Of one of those.
  CommonTable,
  TableAlias,
  ColumnAlias, ///< Or a macro's parameter.
  Field,
  Function, ///< Or a macro.
  Variable,
  Setting,
  Script, ///< As SOURCE names it.
  FileFormat,
  Keyword,
};

/// Whether only its own statement can name it.
inline bool isLocal(SymbolKind Kind) {
  return Kind == SymbolKind::CommonTable || Kind == SymbolKind::TableAlias ||
         Kind == SymbolKind::ColumnAlias;
}

enum class Role : uint8_t { Read, Write, Definition };

/// Equal for all places that name the same thing.
struct Symbol {
  SymbolKind Kind = SymbolKind::Table;
  std::string Name;   ///< In lower case, but for a variable's.
  std::string Holder; ///< A table's database, or a column's database.table.
  /// Empty for what the whole repository shares. Else the file of a temporary table, or the file
  /// and the offset of what is local.
  std::string Scope;

  auto operator<=>(const Symbol &) const = default;
};

} // namespace hivec::assist
