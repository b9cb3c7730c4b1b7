#include "Exec/ListBucketing.h"

#include "Basic/Error.h"
#include "Vector/Cast.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

std::optional<ListBuckets> ListBuckets::of(const Table &T) {
  const SkewInfo &Skew = T.Storage.Skew;
  if (!T.Storage.StoredAsSubDirectories || Skew.Columns.empty())
    return std::nullopt;
  ListBuckets Result;
  std::vector<Column> Keys;
  for (const std::string &Name : Skew.Columns) {
    std::optional<size_t> Position = findColumn(T.Storage.Columns, Name);
    if (!Position)
      fail(ErrorMsg::SKEWED_TABLE_INVALID_COLUMN,
           "{} is skewed by '{}', which is not one of its columns", T.qualifiedName(), Name);
    Result.Columns.push_back(*Position);
    Keys.push_back(T.Storage.Columns[*Position]);
  }
  Result.Directories.push_back(
      llvm::join(std::vector<StringRef>(Keys.size(), "HIVE_DEFAULT_LIST_BUCKETING_DIR_NAME"), "/"));
  for (const std::vector<std::string> &Values : Skew.Values)
    if (Result.Indices.try_emplace(Values, Result.size()).second)
      Result.Directories.push_back(partitionName(Keys, Values));
  return Result;
}

std::vector<Selection> ListBuckets::split(const Batch &Rows, Conventions Rules) const {
  std::vector<VectorPtr> Texts;
  Texts.reserve(Columns.size());
  for (size_t Position : Columns)
    Texts.push_back(castVector(Rows[Position], Rows.Rows, Type::string(), Rules));
  std::vector<Selection> Members(size());
  std::vector<std::string> Values(Columns.size());
  for (uint32_t Row = 0; Row < Rows.Rows; ++Row) {
    for (auto [Value, Text] : llvm::zip(Values, Texts))
      Value = Text->isNull(Row) ? "null" : Text->get<StringRef>(Row);
    auto Found = Indices.find(Values);
    Members[Found == Indices.end() ? 0 : Found->second].push_back(Row);
  }
  return Members;
}

} // namespace hivec
