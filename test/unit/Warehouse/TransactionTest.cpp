#include "TestHome.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <thread>

namespace hivec {
namespace {

using TransactionTest = TestHome;
using Names = std::vector<std::string>;

TEST_F(TransactionTest, OthersSeeChangesOnlyAtCommit) {
  TablePtr T = Txn.editor().createTable(table("T"));
  insert(*T, "1\n");
  EXPECT_EQ(contents(Txn, *T), "1\n");
  EXPECT_EQ(Other.catalog().getTable("default", "t"), nullptr);
  EXPECT_FALSE(Other.refresh());
  Txn.commit();
  EXPECT_TRUE(Other.refresh());
  EXPECT_EQ(contents(Other, *Other.catalog().getTable("DEFAULT", "t")), "1\n");
  EXPECT_EQ(localDisk().listNames(path("warehouse")), Names{"t"});
}

TEST_F(TransactionTest, ATableIsParsedAgainOnlyWhenItsTextHasChanged) {
  Txn.editor().createTable(table("t"));
  Txn.commit();
  auto Read = [&] { return Transaction(Session).catalog().getTable("default", "t"); };
  const TablePtr First = Read();
  EXPECT_EQ(Read(), First);

  const std::string File = path("metastore/default/t/table.yaml");
  std::string Text = localDisk().readFile(File);
  localDisk().writeFile(File, Text.replace(Text.find("\"a\""), 3, "\"b\""));
  EXPECT_EQ(Read()->Storage.Columns.front().Name, "b");
  localDisk().writeFile(File, "[");
  EXPECT_EQ(failure(Read), ErrorMsg::CORRUPT_METADATA);
}

TEST_F(TransactionTest, RollbackLeavesNothing) {
  insert(*Txn.editor().createTable(table("t")), "1\n");
  Txn.rollback();
  EXPECT_EQ(localDisk().listNames(path("warehouse")), Names{});
  EXPECT_EQ(Txn.catalog().listTables("default"), Names{});
}

TEST_F(TransactionTest, DryRunTouchesNoDiskAndHasSavepoints) {
  Transaction Dry(Session, Transaction::DryRun);
  TablePtr T = Dry.editor().createTable(table("t", {"ds"}));
  Dry.editor().addPartition(*T, newPartition(*T, {"1"}));
  Dry.savepoint();
  TablePtr U = Dry.editor().renameTable(*T, "default", "u");
  EXPECT_EQ(Dry.catalog().getPartitionByName(*U, "ds=1")->Storage.Location,
            "file:" + path("warehouse/u/ds=1"));
  Dry.editor().dropTable(*U);
  Dry.rollbackToSavepoint();
  EXPECT_EQ(Dry.catalog().listTables("default"), Names{"t"});
  EXPECT_EQ(Dry.catalog().listPartitionNames(*T), Names{"ds=1"});
  EXPECT_FALSE(localDisk().exists(TheHome->directory()));
}

TEST_F(TransactionTest, TablesCanSwapNamesInOneCommit) {
  insert(*Txn.editor().createTable(table("a")), "a");
  insert(*Txn.editor().createTable(table("b")), "b");
  Txn.commit();
  insert(*Txn.catalog().getTable("default", "a"), "+");
  TablePtr Aside =
      Txn.editor().renameTable(*Txn.catalog().getTable("default", "a"), "default", "c");
  Txn.editor().renameTable(*Txn.catalog().getTable("default", "b"), "default", "a");
  Txn.editor().renameTable(*Aside, "default", "b");
  Txn.commit();
  EXPECT_EQ(contents(Txn, *Txn.catalog().getTable("default", "a")), "b");
  EXPECT_EQ(contents(Txn, *Txn.catalog().getTable("default", "b")), "a+");
  EXPECT_EQ(localDisk().listNames(path("warehouse/b")), (Names{"000000_0", "000000_0_copy_1"}));
}

TEST_F(TransactionTest, PartitionsKeepTheirStorageWhenTheTableChanges) {
  Table T = *Txn.editor().createTable(table("t", {"ds", "hr"}));
  for (const char *Day : {"1", "2", "../x"})
    for (const char *Hour : {"a", ""})
      Txn.editor().addPartition(T, newPartition(T, {Day, Hour}));
  Txn.commit();
  EXPECT_EQ(Txn.catalog().listPartitionNames(T, {"../x"}),
            (Names{"ds=..%2Fx/hr=__HIVE_DEFAULT_PARTITION__", "ds=..%2Fx/hr=a"}));
  EXPECT_EQ(
      Txn.catalog().listPartitionNames(
          T, {std::nullopt, "a"}, [](ArrayRef<std::string> Values) { return Values[0] > "1"; }),
      Names{"ds=2/hr=a"});

  Partition Before = *Txn.catalog().getPartitionByName(T, "ds=1/hr=a");
  T.Storage.Columns.push_back({"b", Type::string()});
  T.Storage.Location = "hdfs://nn/t";
  Txn.editor().alterTable(T);
  Txn.commit();
  EXPECT_TRUE(*Txn.catalog().getPartitionByName(T, "ds=1/hr=a") == Before);
}

TEST_F(TransactionTest, DroppingAPartitionRemovesEmptyParents) {
  TablePtr T = Txn.editor().createTable(table("t", {"ds", "hr"}));
  PartitionPtr P = Txn.editor().addPartition(*T, newPartition(*T, {"1", "2"}));
  Txn.commit();
  Txn.editor().dropPartition(*T, *P);
  Txn.commit();
  EXPECT_TRUE(localDisk().isDirectory(path("warehouse/t")));
  EXPECT_EQ(localDisk().listNames(path("warehouse/t")), Names{});
}

TEST_F(TransactionTest, TemporaryTablesShadowAndEndWithTheirSession) {
  Txn.editor().createTable(table("t"));
  Txn.commit();
  std::string Directory;
  {
    MetastoreSession Brief(TheHome, Conf, Places);
    Transaction Own(Brief);
    Table T = table("t"), Placed = table("placed");
    T.Temporary = Placed.Temporary = true;
    Placed.Storage.Location = path("placed");
    Directory = Own.places().directoryOf(*Own.editor().createTable(T));
    Own.editor().createTable(Placed);
    Own.commit();
    EXPECT_TRUE(Own.catalog().getTable("default", "t")->Temporary);
    EXPECT_FALSE(Txn.catalog().getTable("default", "t")->Temporary);
    EXPECT_TRUE(localDisk().exists(Directory) && localDisk().exists(path("placed")));
  }
  EXPECT_FALSE(localDisk().exists(Directory) || localDisk().exists(path("placed")));
}

TEST_F(TransactionTest, DropSparesOthersData) {
  TablePtr Owner = Txn.editor().createTable(table("owner"));
  insert(*Owner, "1");
  createAt("pointer", path("warehouse/owner"), TableKind::External);
  TablePtr Squatter = createAt("squatter", path("warehouse/owner"), TableKind::Managed);
  TablePtr Around = createAt("around", path(""), TableKind::Managed);
  Txn.commit();
  TablePtr Pointer =
      Txn.editor().renameTable(*Txn.catalog().getTable("default", "pointer"), "default", "renamed");
  for (const TablePtr &T : {Squatter, Around, Owner}) {
    Txn.editor().dropTable(*T);
    Txn.commit();
    EXPECT_EQ(contents(Txn, *Pointer), "1");
  }
  EXPECT_NE(Notices.find("holds data of default.renamed"), std::string::npos);
  Txn.editor().dropTable(*Pointer);
  Txn.editor().dropTable(*Txn.editor().createTable(table("owner")));
  Txn.commit();
  EXPECT_FALSE(localDisk().exists(path("warehouse/owner")));
}

TEST_F(TransactionTest, OverwritingRefusesWhatIsVital) {
  Txn.editor().createTable(table("t"));
  Txn.commit();
  for (const std::string &Directory :
       {path(""), path("warehouse"), path("metastore/default"), path::absolute(".")})
    EXPECT_EQ(failure([&] { Txn.changes().clearDirectory(Directory); }), ErrorMsg::ILLEGAL_PATH)
        << Directory;
}

TEST_F(TransactionTest, AFileThatAppearedMeanwhileIsNotReplaced) {
  TablePtr T = Txn.editor().createTable(table("t"));
  Txn.commit();
  insert(*T, "mine");
  localDisk().writeFile(path("warehouse/t/000000_0"), "theirs");
  EXPECT_EQ(failure([&] { Txn.commit(); }), ErrorMsg::FILE_ERROR);
  EXPECT_EQ(contents(Txn, *T), "theirs");
}

TEST_F(TransactionTest, AChangeFromStaleMetadataIsRefused) {
  Txn.editor().createTable(table("t"));
  Txn.commit();
  Table Mine = *Txn.catalog().getTable("default", "t"),
        Theirs = *Other.catalog().getTable("default", "t");
  Theirs.Params["k"] = "v";
  Other.editor().alterTable(Theirs);
  Other.commit();
  EXPECT_EQ(failure([&] { Txn.editor().alterTable(Mine); }), ErrorMsg::LOCK_CANNOT_BE_ACQUIRED);
}

TEST_F(TransactionTest, LocksConflictAsTheyShould) {
  TheHome->create();
  const LockRequest ReadAll{"d", "t"}, ReadOne{"d", "t", "p=1"};
  const LockRequest WriteAll{"d", "T", "", LockMode::Exclusive};
  const LockRequest WriteOne{"d", "t", "p=1", LockMode::Exclusive};
  const LockRequest WriteTwo{"d", "t", "p=2", LockMode::Exclusive};
  const LockRequest WriteDatabase{"d", "", "", LockMode::Exclusive};
  auto Conflict = [&](const LockRequest &First, const LockRequest &Second) {
    Txn.lock(First);
    bool Failed = failure([&] { Other.lock(Second); }) == ErrorMsg::LOCK_CANNOT_BE_ACQUIRED;
    Txn.rollback();
    Other.rollback();
    return Failed;
  };
  for (const auto &[A, B, Expected] : {std::tuple(ReadAll, ReadOne, false),
                                       {WriteOne, WriteTwo, false},
                                       {ReadOne, WriteTwo, false},
                                       {ReadOne, WriteOne, true},
                                       {ReadAll, WriteOne, true},
                                       {ReadOne, WriteAll, true},
                                       {ReadOne, WriteDatabase, true}}) {
    EXPECT_EQ(Conflict(A, B), Expected) << A.name() << " " << B.name();
    EXPECT_EQ(Conflict(B, A), Expected) << B.name() << " " << A.name();
  }
}

TEST_F(TransactionTest, ExplicitLocksAreListedAndStopTheirOwnSession) {
  Conf.set("hive.lock.numretries", "100");
  Session.lock({"d", "t"});
  std::vector<HeldLock> Held = OtherSession.listLocks();
  ASSERT_EQ(Held.size(), 2U);
  EXPECT_EQ(Held[1].Object.name(), "d@t");
  EXPECT_TRUE(Held[1].Explicit);
  const LockRequest Write{"d", "t", "", LockMode::Exclusive};
  EXPECT_EQ(failure([&] { Txn.lock(Write); }), ErrorMsg::LOCK_CANNOT_BE_ACQUIRED);
  EXPECT_TRUE(Session.unlock({"d", "T"}));
  EXPECT_FALSE(Session.unlock({"d", "t"}));
  EXPECT_EQ(failure([&] { Txn.lock(Write); }), std::nullopt);
}

TEST_F(TransactionTest, ExactlyOneSideOfADeadlockGivesUp) {
  Conf.set("hive.lock.numretries", "100");
  TheHome->create();
  Txn.lock({{"d", "t"}});
  Other.lock({{"d", "t"}});
  std::atomic<int> Failures = 0;
  auto Upgrade = [&](Transaction &Side) {
    Failures += failure([&] { Side.lock({{"d", "t", "", LockMode::Exclusive}}); }).has_value();
    Side.rollback();
  };
  std::thread Second(Upgrade, std::ref(Other));
  Upgrade(Txn);
  Second.join();
  EXPECT_EQ(Failures, 1);
}

} // namespace
} // namespace hivec
