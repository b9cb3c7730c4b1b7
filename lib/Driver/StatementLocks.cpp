#include "Driver/StatementLocks.h"

#include "AST/DDL.h"
#include "Metastore/Catalog.h"
#include "Sema/Statement.h"

namespace hivec {

std::vector<LockRequest> locksFor(const ResolvedStatement &Statement, Catalog &Metadata) {
  // These must work on an object that is locked.
  if (isa<ast::LockStmt, ast::ShowStmt, ast::DescribeStmt, ast::UseStmt>(Statement.Syntax))
    return {};

  std::vector<LockRequest> Locks;
  auto Add = [&](const Entity &E, bool Exclusive) {
    LockMode Mode = Exclusive ? LockMode::Exclusive : LockMode::Shared;
    if (E.K == Entity::Database)
      Locks.push_back({E.DatabaseName, "", "", Mode});
    if ((E.K != Entity::Table && E.K != Entity::Partition) || E.DatabaseName == SysDatabaseName)
      return;
    if (TablePtr T = Metadata.getTable(E.DatabaseName, E.Name); !T || !T->Temporary)
      Locks.push_back({E.DatabaseName, E.Name, E.PartitionName, Mode});
  };
  auto WritesPartitionOf = [&](const Entity &Whole) {
    return llvm::any_of(Statement.Outputs, [&](const Entity &E) {
      return !E.PartitionName.empty() && E.Name == Whole.Name &&
             E.DatabaseName == Whole.DatabaseName;
    });
  };
  for (const Entity &E : Statement.Inputs)
    Add(E, false);
  for (const Entity &E : Statement.Outputs)
    Add(E, E.Exclusive || !E.PartitionName.empty() ||
               (E.K != Entity::Database && !WritesPartitionOf(E)));
  return Locks;
}

std::string describeLocks(ArrayRef<LockRequest> Locks) {
  std::map<std::string, LockMode> Strongest;
  for (const LockRequest &Lock : Locks) {
    std::string Name = Lock.name();
    std::ranges::replace(Name, '@', '.');
    Strongest[Name] = std::max(Strongest[Name], Lock.Mode);
  }
  std::string Text = "LOCK INFORMATION:\n";
  for (const auto &[Name, Mode] : Strongest)
    Text += Name + (Mode == LockMode::Shared ? " -> SHARED_READ\n" : " -> EXCLUSIVE\n");
  return Text;
}

} // namespace hivec
