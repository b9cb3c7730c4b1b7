#include "Metastore/Sql/Reader.h"

#include "Basic/Error.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace hivec::sql {

static constexpr size_t MaxIdsPerQuery = 500;

/// The tables that some versions of Hive lack. Without any other, the source cannot be read: MySQL
/// hides a table from a user who may not read it, and that must not pass for an empty one.
static constexpr StringRef OptionalTables[] = {
    "DATABASE_PARAMS", "FUNCS", "IDXS", "KEY_CONSTRAINTS", "SKEWED_COL_NAMES", "SKEWED_VALUES"};

Reader::Reader(std::unique_ptr<SqlConnection> Link) : Connection(std::move(Link)) {
  for (const auto &Cells : Connection->listTables().Rows) {
    std::string Spelling = Cells.front().value_or("");
    Spellings[StringRef(Spelling).upper()] = Spelling;
  }
}

bool Reader::hasColumn(StringRef From, StringRef Name) {
  SqlResult Empty =
      Connection->query(fmt::format(R"(SELECT * FROM "{}" WHERE 1 = 0)", Spellings.at(From.str())));
  return llvm::any_of(Empty.Columns,
                      [&](StringRef Known) { return Known.equals_insensitive(Name); });
}

Rows Reader::selectAll(StringRef From) {
  return run(fmt::format(R"(SELECT * FROM "{}")", Spellings.at(From.str())));
}

Rows Reader::run(const std::string &Text) {
  auto Result = std::make_shared<const SqlResult>(Connection->query(Text));
  Rows All;
  for (size_t Index = 0; Index < Result->Rows.size(); ++Index)
    All.emplace_back(Result, Index);
  return All;
}

RowsById Reader::select(StringRef From, StringRef Key, ArrayRef<int64_t> Ids) {
  RowsById Found;
  auto Spelling = Spellings.find(From.str());
  if (Spelling == Spellings.end() && !Ids.empty() && !llvm::is_contained(OptionalTables, From))
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the metastore's database has no table {}, or this user may not read it", From);
  while (Spelling != Spellings.end() && !Ids.empty()) {
    ArrayRef<int64_t> Some = Ids.take_front(MaxIdsPerQuery);
    Ids = Ids.drop_front(Some.size());
    for (Row &Record : run(fmt::format(R"(SELECT * FROM "{}" WHERE "{}" IN ({}))", Spelling->second,
                                       Key, fmt::join(Some, ","))))
      Found[Record.integer(Key)].push_back(std::move(Record));
  }
  for (Rows &List : llvm::make_second_range(Found))
    std::ranges::stable_sort(List, {}, [](const Row &Record) {
      return Record.integer(Record.find("POSITION") ? "POSITION" : "INTEGER_IDX");
    });
  return Found;
}

} // namespace hivec::sql
