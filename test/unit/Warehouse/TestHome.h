// A fixture with a throwaway home, and short ways to fill and read it.
#pragma once

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <gtest/gtest.h>

namespace hivec {

class TestHome : public testing::Test {
protected:
  TestHome() {
    Conf.set("hive.lock.numretries", "0");
    Session.OnNotice = [this](StringRef Message) { Notices += Message; };
  }

  /// A table with one column, and these partition keys.
  static Table table(std::string Name, const std::vector<std::string> &Keys = {}) {
    Table T{.Database = "default", .Name = std::move(Name)};
    T.Storage.Columns = {{"a", Type::int32()}};
    for (const std::string &Key : Keys)
      T.PartitionKeys.push_back({Key, Type::string()});
    return T;
  }

  TablePtr createAt(std::string Name, const std::string &Place, TableKind Kind) {
    Table T = table(std::move(Name));
    T.Kind = Kind;
    T.Storage.Location = Place;
    return Txn.editor().createTable(T);
  }

  void insert(const Table &T, StringRef Content, const Partition *P = nullptr,
              bool Overwrite = false) {
    std::string Directory = Txn.places().directoryOf(T, P),
                Staged = Txn.staging().directoryFor(Directory);
    localDisk().writeFile(Staged + "/000000_0", Content);
    Overwrite ? Txn.changes().publish(Directory, Staged, WriteMode::Overwrite)
              : Txn.changes().publish(Directory, Staged, WriteMode::Append);
  }

  static std::string contents(Transaction &Reader, const Table &T, const Partition *P = nullptr) {
    std::string All;
    for (const FileStatus &File : Reader.files().dataFiles(T, P))
      All += localDisk().readFile(File.Path);
    return All;
  }

  /// The code with which Action fails.
  static std::optional<ErrorMsg> failure(function_ref<void()> Action) {
    try {
      Action();
    } catch (const Error &Failure) {
      return Failure.Code;
    }
    return std::nullopt;
  }

  std::string path(StringRef Name) const { return path::join(TheHome->directory(), Name); }

  std::shared_ptr<Home> TheHome = Home::throwaway();
  Settings Conf;
  Mounts Places;
  std::string Notices;
  MetastoreSession Session{TheHome, Conf, Places}, OtherSession{TheHome, Conf, Places};
  Transaction Txn{Session}, Other{OtherSession};
};

} // namespace hivec
