#include "Metastore/Thrift/Service/PartitionNames.h"

#include "Basic/Quoting.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Metastore/Thrift/Service/Connection.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::service {

/// The service takes other characters for patterns or quotes.
static bool isPlainValue(StringRef Value) {
  return !Value.empty() && llvm::all_of(Value, [](char C) {
    return llvm::isAlnum(C) || StringRef("_-:. ").contains(C);
  });
}

/// Its database orders text by a collation, which agrees with the bytes on days and times.
static bool isDayOrTime(StringRef Value) {
  return !Value.empty() && Value.find_first_not_of("0123456789-:/ ") == StringRef::npos;
}

/// In the language of the service's filters. Empty when it can say nothing of the ranges.
static std::string filterOf(const Table &T, Catalog::FixedKeys Fixed,
                            ArrayRef<Catalog::KeyRange> Ranges) {
  std::vector<std::string> Terms;
  auto Add = [&](size_t Index, StringRef Operator, StringRef Value) {
    const Column &Key = T.PartitionKeys[Index];
    if (isPlainName(Key.Name))
      Terms.push_back(Key.Ty->isIntegral()
                          ? fmt::format("{} {} {}", Key.Name, Operator, Value)
                          : fmt::format(R"({} {} "{}")", Key.Name, Operator, Value));
  };
  for (const auto &[Key, Low, High] : Ranges) {
    if (Low && Low == High && isPlainValue(*Low)) {
      Add(Key, "=", *Low);
      continue;
    }
    if (Low && isDayOrTime(*Low))
      Add(Key, ">=", *Low);
    if (High && isDayOrTime(*High))
      Add(Key, "<=", *High);
  }
  for (auto [Key, Value] : llvm::enumerate(Fixed))
    if (!Terms.empty() && Value && isPlainValue(*Value) &&
        T.PartitionKeys[Key].Ty->is(TypeKind::String))
      Add(Key, "=", *Value);
  return llvm::join(Terms, " and ");
}

/// Nothing when the service cannot: the call came with Hive 2.3, and takes only some types.
static std::optional<std::vector<std::string>>
askByFilter(Connection &Link, const CatalogChoice &Within, const Table &T, std::string Filter) {
  hms::ValuesRequest Request;
  Request.database = T.Database;
  Request.table = T.Name;
  Request.keys = toWire(T.PartitionKeys);
  Request.filter = std::move(Filter);
  Within.applyTo(Request);
  hms::ValuesResult Answer;
  if (Link.ask([&] { Link.Client->get_partition_values(Answer, Request); },
               {Reply::NoSuchMethod, Reply::Refusal}) != Reply::Answer)
    return std::nullopt;
  std::vector<std::string> Names;
  for (const hms::ValuesRow &Row : Answer.value) {
    if (Row.values.size() != T.PartitionKeys.size())
      return std::nullopt;
    Names.push_back(partitionName(T.PartitionKeys, Row.values));
  }
  return Names;
}

std::vector<std::string> askPartitionNames(Connection &Link, const CatalogChoice &Within,
                                           const Table &T, Catalog::FixedKeys Fixed,
                                           ArrayRef<Catalog::KeyRange> Ranges) {
  if (std::string Filter = filterOf(T, Fixed, Ranges); !Filter.empty())
    if (auto Names = askByFilter(Link, Within, T, std::move(Filter)))
      return *Names;
  std::vector<std::string> Values, Names; // An empty value stands for any.
  for (const std::optional<std::string> &Value : Fixed)
    Values.push_back(Value && isPlainValue(*Value) ? *Value : "");
  while (!Values.empty() && Values.back().empty())
    Values.pop_back();
  std::string Database = Within.database(T.Database);
  Link.require([&] {
    Values.empty() ? Link.Client->get_partition_names(Names, Database, T.Name, -1)
                   : Link.Client->get_partition_names_ps(Names, Database, T.Name, Values, -1);
  });
  return Names;
}

} // namespace hivec::service
