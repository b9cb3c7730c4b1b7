#include "SampleTable.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace hivec::iceberg {
namespace {

struct ModelRow {
  int64_t Id, Key;
  size_t File;
  int64_t Position;
};

std::multiset<int64_t> idsIn(SampleTable &Table) {
  std::multiset<int64_t> Ids;
  Table.scan(TableView(std::make_shared<Metadata>(Table.Version)), [&](const Batch &Rows) {
    for (size_t Row = 0; Row < Rows.Rows; ++Row)
      Ids.insert(Rows[0]->get<int64_t>(Row));
  });
  return Ids;
}

/// An equality delete takes the older rows of its partition. A position delete takes one of its own
/// commit too.
TEST(IcebergDeletes, AgreeWithAModel) {
  std::mt19937 Random(1);
  auto Below = [&](size_t Limit) { return int64_t(Random() % Limit); };
  SampleTable Table;
  Table.Version.Properties["commit.manifest.min-count-to-merge"] = "5";
  std::vector<DataFile> Files;
  std::vector<ModelRow> Model;
  for (int Commit = 0; Commit < 30; ++Commit) {
    std::vector<DataFile> Added;
    if (Below(2)) {
      const int64_t Key = Below(2), Id = Below(6);
      Added.push_back(Table.equalityDeletes(Key, Id));
      std::erase_if(Model, [&](const ModelRow &Row) { return Row.Key == Key && Row.Id == Id; });
    }
    const int64_t Key = Below(2);
    const std::vector<int64_t> Ids = {Below(6), Below(6), Below(6)};
    for (auto [Position, Id] : llvm::enumerate(Ids))
      Model.push_back({Id, Key, Files.size(), int64_t(Position)});
    Added.push_back(Files.emplace_back(Table.rows(Key, Ids)));
    if (Below(2)) {
      auto Gone = Model.end() - 1 - Below(std::min<size_t>(Model.size(), 8));
      Added.push_back(Table.positionDeletes(Files[Gone->File], Gone->Position));
      Model.erase(Gone);
    }
    Table.commit(std::move(Added));
    auto Wanted = llvm::map_range(Model, std::mem_fn(&ModelRow::Id));
    ASSERT_EQ(idsIn(Table), std::multiset<int64_t>(Wanted.begin(), Wanted.end())) << Commit;
  }
}

} // namespace
} // namespace hivec::iceberg
