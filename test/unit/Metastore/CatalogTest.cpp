// What every Catalog gets from the interface, shown on one that can only list all its partitions.
#include "Metastore/Catalog.h"

#include <gtest/gtest.h>

namespace hivec {
namespace {

using Names = std::vector<std::string>;

class ListingCatalog final : public Catalog {
public:
  ListingCatalog() {
    Sales.Storage.Location = "hdfs://nn/sales";
    Sales.PartitionKeys = {{"day", Type::string()}, {"shop", Type::string()}};
  }

  Names listDatabases() override { return {"default"}; }
  DatabasePtr getDatabase(StringRef) override { return nullptr; }
  Names listTables(StringRef) override { return {"sales"}; }
  TablePtr getTable(StringRef, StringRef) override { return std::make_shared<Table>(Sales); }
  std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Wanted) override {
    std::vector<PartitionPtr> Found;
    for (const std::string &Name : Wanted)
      if (llvm::is_contained(All, Name))
        Found.push_back(std::make_shared<Partition>(newPartition(T, partitionValues(Name))));
    return Found;
  }

  Table Sales{.Database = "default", .Name = "sales"};

private:
  Names findPartitionNames(const Table &, FixedKeys Fixed, PartitionFilter Keep) override {
    return keepMatching(All, Fixed, Keep);
  }

  const Names All = {"day=1/shop=a%2Fb", "day=1/shop=c", "day=2/shop=c"};
};

TEST(Catalog, NarrowsPartitionsByKeysAndByFilter) {
  ListingCatalog Source;
  EXPECT_EQ(Source.listPartitionNames(Source.Sales, {std::nullopt, "a/b"}),
            Names{"day=1/shop=a%2Fb"});
  auto NotFirstDay = [](ArrayRef<std::string> Leading) { return Leading.front() != "1"; };
  EXPECT_EQ(Source.listPartitionNames(Source.Sales, {}, NotFirstDay), Names{"day=2/shop=c"});
}

TEST(Catalog, FindsAPartitionOnlyByAllItsValues) {
  ListingCatalog Source;
  EXPECT_EQ(Source.getPartition(Source.Sales, {"1", "a/b"})->Storage.Location,
            "hdfs://nn/sales/day=1/shop=a%2Fb");
  EXPECT_EQ(Source.getPartition(Source.Sales, {"1"}), nullptr);
  EXPECT_EQ(Source.getPartition(Source.Sales, {"3", "c"}), nullptr);
}

} // namespace
} // namespace hivec
