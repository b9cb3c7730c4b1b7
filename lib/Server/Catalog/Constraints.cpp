// The calls for keys, NOT NULL, DEFAULT and CHECK.
#include "Server/Catalog/Constraints.h"

#include "DDL/Constraints.h"
#include "Metastore/Thrift/ConstraintWire.h"
#include "Server/Catalog/Call.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {

void addConstraints(CatalogAccess &Access, Table &T, hms::Constraints All) {
  auto CheckOwner = [&](const auto &Parts) {
    for (const auto &Part : Parts) {
      checkCatalog(Part.catalog);
      if (!StringRef(T.qualifiedName()).equals_insensitive(Part.database + "." + Part.table))
        refuse(Fault::Invalid, "a constraint of {}.{} is among those of {}", Part.database,
               Part.table, T.qualifiedName());
    }
  };
  [&](const auto &...Lists) {
    (CheckOwner(Lists), ...);
  }(All.primaryKeys, All.foreignKeys, All.uniqueKeys, All.notNulls, All.defaults, All.checks);
  ddl::declareConstraints(Access.txn(), T, fromWire(std::move(All)));
}

namespace {

constexpr auto GetAllConstraints = [](CatalogAccess &Access, const auto &In) {
  return constraintsToWire(*Access.table(In.database, In.table));
};

template <auto Kind>
constexpr auto GetConstraints =
    [](CatalogAccess &Access, const auto &In) { return GetAllConstraints(Access, In).*Kind; };

/// The request names the table that has the keys, or the one that they refer to, or both.
constexpr auto GetForeignKeys = [](CatalogAccess &Access, const hms::ForeignKeysRequest &In) {
  std::vector<hms::ForeignKey> Keys;
  Catalog &Metadata = Access.catalog();
  if (!In.table.empty())
    Keys = GetAllConstraints(Access, In).foreignKeys;
  else
    for (StringRef Holder : In.database.empty() ? Metadata.listDatabases() : Names{In.database})
      for (StringRef Name : Metadata.listTables(Holder))
        if (TablePtr T = Metadata.getTable(Holder, Name))
          llvm::append_range(Keys, constraintsToWire(*T).foreignKeys);
  auto RulesOut = [](StringRef Wanted, StringRef Name) {
    return !Wanted.empty() && !Wanted.equals_insensitive(Name);
  };
  std::erase_if(Keys, [&](const hms::ForeignKey &Key) {
    return RulesOut(withoutCatalog(In.parentDatabase), Key.parentDatabase) ||
           RulesOut(In.parentTable, Key.parentTable);
  });
  for (hms::ForeignKey &Key : Keys)
    if (TablePtr Parent = Metadata.getTable(Key.parentDatabase, Key.parentTable))
      for (const Constraint &Primary : constraintsOf(*Parent, ConstraintKind::PrimaryKey))
        if (llvm::is_contained(Primary.Columns, Key.parentColumn))
          Key.__set_parentKey(Primary.Name);
  return Keys;
};

template <auto Kind>
constexpr auto AddConstraints = [](CatalogAccess &Access, const auto &In) {
  if (In.value.empty())
    return;
  checkCatalog(In.value.front().catalog);
  Table Changed = *Access.lockedTable(In.value.front().database, In.value.front().table);
  if (Changed.isView() || Changed.isMaterializedView())
    refuse(Fault::Invalid, "the view {} cannot have constraints", Changed.qualifiedName());
  hms::Constraints All;
  All.*Kind = In.value;
  addConstraints(Access, Changed, std::move(All));
  Access.txn().editor().alterTable(std::move(Changed));
};

constexpr auto DropConstraint = [](CatalogAccess &Access, const hms::DropConstraintRequest &In) {
  Table Changed = *Access.lockedTable(In.database, In.table);
  if (!std::erase_if(Changed.Constraints, [&](const Constraint &Each) {
        return StringRef(In.name).equals_insensitive(Each.Name);
      }))
    refuse(Fault::Missing, "{} has no constraint named '{}'", Changed.qualifiedName(), In.name);
  Access.txn().editor().alterTable(std::move(Changed));
};

} // namespace

void addConstraintCalls(CallTable &Calls) {
  using All = hms::Constraints;
  Calls.add(GetAllConstraints, HIVEC_CALL(get_all_table_constraints));
  Calls.add(GetConstraints<&All::primaryKeys>, HIVEC_CALL(get_primary_keys));
  Calls.add(GetForeignKeys, HIVEC_CALL(get_foreign_keys));
  Calls.add(GetConstraints<&All::uniqueKeys>, HIVEC_CALL(get_unique_constraints));
  Calls.add(GetConstraints<&All::notNulls>, HIVEC_CALL(get_not_null_constraints));
  Calls.add(GetConstraints<&All::defaults>, HIVEC_CALL(get_default_constraints));
  Calls.add(GetConstraints<&All::checks>, HIVEC_CALL(get_check_constraints));
  Calls.add(AddConstraints<&All::primaryKeys>, HIVEC_CALL(add_primary_key));
  Calls.add(AddConstraints<&All::foreignKeys>, HIVEC_CALL(add_foreign_key));
  Calls.add(AddConstraints<&All::uniqueKeys>, HIVEC_CALL(add_unique_constraint));
  Calls.add(AddConstraints<&All::notNulls>, HIVEC_CALL(add_not_null_constraint));
  Calls.add(AddConstraints<&All::defaults>, HIVEC_CALL(add_default_constraint));
  Calls.add(AddConstraints<&All::checks>, HIVEC_CALL(add_check_constraint));
  Calls.add(DropConstraint, HIVEC_CALL(drop_constraint));
}

} // namespace hivec::calls
