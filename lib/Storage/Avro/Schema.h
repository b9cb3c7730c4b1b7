// Avro schemas, and the Hive types that they stand for.
#pragma once

#include "Storage/Format.h"

#include <llvm/Support/JSON.h>

#include <deque>
#include <memory>

namespace hivec::avro {

enum class Kind : uint8_t {
  Null,
  Boolean,
  Int,
  Long,
  Float,
  Double,
  Bytes,
  String,
  Record,
  Enum,
  Array,
  Map,
  Fixed,
  Union,
};

struct Node;

/// A record's field; or, with only a type, a union's branch or a collection's items.
struct Member {
  const Node *Value = nullptr;
  std::string Name, Doc;
  std::vector<std::string> Aliases;
  const llvm::json::Value *Default = nullptr;
  std::optional<int32_t> Id;
};

struct Node {
  Kind Tag = Kind::Null;
  std::string Name; ///< The full name of a record, enum or fixed.
  std::vector<Member> Members;
  std::vector<std::string> Symbols;
  size_t Size = 0;          ///< Of a fixed.
  int64_t TimeUnit = 0;     ///< Of a timestamp, in nanoseconds.
  bool IsWallTime = false;  ///< Whether that timestamp has no zone.
  const Type *Ty = nullptr; ///< Null only while a record that holds itself is being parsed.

  const Node &items() const { return *Members[0].Value; }
  /// Whether it is a union of null and one type, which Hive takes as that type.
  bool isOptional() const;
  /// Among a union's branches, the position of one when null is not counted.
  size_t tagOf(size_t Branch) const;
};

/// Iceberg has more logical types than Hive's SerDe: timestamps in microseconds, with or without a
/// zone, and an array of pairs that stands for a map.
enum class Reading : uint8_t { AsHive, AsIceberg };

class Schema {
public:
  /// Fails with GENERIC_ERROR when Text is not the schema of a record. One that a table declares is
  /// checked more strictly than a file's, by the rules that it is declared under.
  explicit Schema(StringRef Text, std::optional<Conventions> DeclaredUnder = std::nullopt,
                  Reading How = Reading::AsHive);
  Schema(const Schema &) = delete;
  Schema &operator=(const Schema &) = delete;

  const std::string &text() const { return Text; }
  const Node &record() const { return *Root; }

private:
  std::string Text;
  llvm::json::Value Json = nullptr;
  std::deque<Node> Nodes;
  const Node *Root = nullptr;
};

/// What avro.schema.literal or avro.schema.url gives, or null when there is neither.
std::unique_ptr<Schema> declaredSchema(const FormatSpec &Spec, const Mounts *Places,
                                       std::optional<Conventions> DeclaredUnder = std::nullopt);
/// The schema that Hive makes for a table's columns.
std::unique_ptr<Schema> schemaOfColumns(const FormatSpec &Spec);

} // namespace hivec::avro
