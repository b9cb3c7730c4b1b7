// The names under which a relation's columns are known.
//
// Relations and expressions know a column only by its id. Names live here, beside the relation, and
// may repeat: a join's scope is those of its two sides together, and a name is ambiguous only when
// it is used. A subquery in FROM, a view or a CTE starts a new scope, with only its result columns
// under its alias. Scopes do not nest; a subquery in an expression reaches the one around it
// through an OuterQuery.
#pragma once

#include "Sema/Relation.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace hivec {

/// Where a column's name comes from: a table or view, or else an alias in the statement. A name
/// that is made up has neither.
struct NameSource {
  const Table *Owner = nullptr;
  SourceRange Alias;
};

struct NamedColumn {
  enum Visibility : uint8_t {
    Ordinary,
    Virtual,       ///< Left out of *.
    OnlyQualified, ///< A USING column of one side: reached only through its table.
    InStar,        ///< The same, but * has it.
  };

  std::string Table, Name; ///< In lower case. Table may be empty.
  ColumnId Id = NoColumn;
  Visibility Shown = Ordinary;
  /// In a select list: the column that this one only repeats, if it does.
  ColumnId Origin = NoColumn;
  bool IsAmbiguous = false; ///< Its subquery gave another column this name.
  NameSource Declared;
};

/// Stands for the columns of a table that are not known, so that any name is accepted for them.
/// The table is open, or it had an error.
struct OpenPart {
  std::string Table; ///< May be empty.
  /// The open tables in the catalog's terms, each of which has every column that is used here.
  std::vector<std::string> Sources;
  size_t Position = 0; ///< How many of the scope's columns are sure to come before them.
};

class Scope {
public:
  /// Whether it may have tables under names that are not known.
  bool MayHaveOtherTables = false;

  /// Part's Position counts from the columns that there are now.
  void open(OpenPart Part = {});
  bool isOpen() const { return !Open.empty(); }
  /// Those of Table, or all when that is empty.
  std::vector<OpenPart> openParts(StringRef Table = {}) const;
  /// The first columns, before which no unknown one can stand.
  ArrayRef<NamedColumn> placedColumns() const;
  /// The same tables, open where these are, to which the columns can be added anew.
  Scope withoutColumns() const;
  /// As withoutColumns, with the one table Alias in place of all.
  Scope withoutColumnsAs(StringRef Alias) const;

  void add(NamedColumn Column);
  /// Column is one of columns().
  void markAmbiguous(const NamedColumn &Column) {
    Columns[&Column - Columns.data()].IsAmbiguous = true;
  }
  /// Written is where the FROM clause gives it that name.
  void addTable(StringRef Alias, SourceRange Written = {});
  SourceRange placeOfTable(StringRef Alias) const { return Tables.lookup(Alias); }
  void append(const Scope &Other);

  ArrayRef<NamedColumn> columns() const { return Columns; }
  bool hasTable(StringRef Alias) const { return Tables.contains(Alias); }
  /// Sorted.
  std::vector<std::string> tables() const;
  /// The columns of that name: in Table, or in any table when that is empty.
  SmallVector<const NamedColumn *, 1> find(StringRef Table, StringRef Name) const;
  /// What Table.* stands for, or * when Table is empty.
  std::vector<const NamedColumn *> expandStar(StringRef Table) const;
  /// The names that expandStar gives.
  std::vector<std::string> names(StringRef Table = {}) const;

private:
  std::vector<NamedColumn> Columns;
  llvm::StringMap<SmallVector<unsigned, 1>> ByName;
  llvm::StringMap<SourceRange> Tables;
  std::vector<OpenPart> Open;
};

/// A relation, with names. For a query's result, the names are those of its outputs, in order.
struct NamedRelation {
  Relation *Rel = nullptr;
  Scope Names;
};

} // namespace hivec
