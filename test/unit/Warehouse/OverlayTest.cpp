// Random changes through a transaction must give what the same changes give when made directly.

#include "TestHome.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <random>

namespace hivec {
namespace {

using OverlayTest = TestHome;

std::string dump(Transaction &Txn, const std::string &Directory) {
  std::string Text;
  for (const DirectoryEntry &Item : Txn.files().list(Directory))
    Text += fmt::format("{}({})", Item.Name,
                        Item.Status.IsDirectory ? dump(Txn, path::join(Directory, Item.Name))
                                                : localDisk().readFile(Item.Status.Path));
  return Text;
}

bool hasTemporaries(const std::string &Directory) {
  return std::ranges::any_of(localDisk().listNames(Directory), [&](const std::string &Name) {
    return path::isHidden(Name) || hasTemporaries(path::join(Directory, Name));
  });
}

TEST_F(OverlayTest, AgreesWithDirectChanges) {
  const std::string Real = path("real"), Model = path("model");
  TheHome->create();
  localDisk().createDirectories(Real);
  localDisk().createDirectories(Model);
  std::mt19937 Random(7);
  auto RandomPath = [&] {
    std::string Path;
    for (unsigned Depth = Random() % 3 + 1; Depth; --Depth)
      Path += {'/', char('a' + Random() % 2)};
    return Path;
  };

  for (int Step = 0; Step < 400; ++Step) {
    std::string Path = RandomPath(), To = RandomPath(), Content = std::to_string(Step);
    switch (Random() % 7) {
    case 0:
      Txn.changes().remove(Real + Path);
      localDisk().remove(Model + Path);
      break;
    case 1:
      Txn.changes().makeDirectory(Real + Path);
      localDisk().createDirectories(Model + Path);
      break;
    case 2:
    case 3:
      if (!localDisk().exists(Model + Path) || path::isWithin(To, Path) ||
          !localDisk().listNames(Model + To).empty())
        break;
      Txn.changes().move(Real + Path, Real + To);
      localDisk().createDirectories(path::parentOf(Model + To));
      localDisk().rename(Model + Path, Model + To);
      break;
    case 4:
    case 5: {
      std::string Staged = Txn.staging().directoryFor(Real + Path);
      localDisk().remove(Model + Path);
      for (const std::string &Directory : {Staged, Model + Path}) {
        localDisk().createDirectories(Directory + "/a");
        localDisk().writeFile(Directory + "/file", Content);
        localDisk().writeFile(Directory + "/a/file", Content);
      }
      Txn.changes().publish(Real + Path, Staged, WriteMode::Overwrite);
      break;
    }
    default:
      Txn.commit();
      ASSERT_FALSE(hasTemporaries(Real)) << "step " << Step;
    }
    ASSERT_EQ(dump(Txn, Real), dump(Other, Model)) << "step " << Step;
  }
}

} // namespace
} // namespace hivec
