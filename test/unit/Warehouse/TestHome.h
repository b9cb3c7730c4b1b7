// A fixture with a throwaway home, and short ways to fill and read it.
#pragma once

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Home.h"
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
    return Txn.createTable(T);
  }

  void insert(const Table &T, StringRef Content, const Partition *P = nullptr,
              bool Overwrite = false) {
    std::string Directory = Txn.directoryOf(T, P), Staged = Txn.stagingDirectory(Directory);
    localDisk().writeFile(Staged + "/000000_0", Content);
    Overwrite ? Txn.replaceContents(Directory, Staged) : Txn.addContents(Directory, Staged);
  }

  static std::string contents(Transaction &Reader, const Table &T, const Partition *P = nullptr) {
    std::string All;
    for (const FileStatus &File : Reader.dataFiles(T, P))
      All += localDisk().readFile(File.Path);
    return All;
  }

  /// The code with which Action fails.
  static std::optional<ErrorMsg> failure(function_ref<void()> Action) {
    try {
      Action();
    } catch (const Error &E) {
      return E.Code;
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
