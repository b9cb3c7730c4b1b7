// Iceberg's schemas, and the Hive types that they stand for.
#pragma once

#include "Storage/FieldIds.h"

namespace hivec::iceberg {

enum class DataKind : uint8_t {
  Boolean,
  Int,
  Long,
  Float,
  Double,
  Decimal,
  Date,
  Time,
  Timestamp,
  TimestampTz,
  String,
  Uuid,
  Fixed,
  Binary,
  Struct,
  List,
  Map,
};

struct DataType {
  DataKind Kind = DataKind::Struct;
  unsigned Size = 0; ///< A decimal's precision, or a fixed's length.
  unsigned Scale = 0;

  bool operator==(const DataType &) const = default;

  bool is(DataKind Other) const { return Kind == Other; }
  bool isPrimitive() const { return Kind < DataKind::Struct; }
  bool isFloating() const { return is(DataKind::Float) || is(DataKind::Double); }
  bool isTimestamp() const { return is(DataKind::Timestamp) || is(DataKind::TimestampTz); }
  /// As the metadata spells it.
  std::string name() const;
  /// Of a primitive. Nothing when it is none of format versions 1 and 2.
  static std::optional<DataType> parse(StringRef Name);
};

/// A column, or a part of one.
struct SchemaField {
  static constexpr int32_t NoId = -1;

  int32_t Id = NoId;
  std::string Name;
  DataType Ty;
  bool IsRequired = false;
  std::vector<SchemaField> Parts = {}; ///< A struct's fields, an element, or a key and a value.
  std::optional<std::string> Doc = {};

  bool operator==(const SchemaField &) const = default;
};

struct Schema {
  int32_t Id = 0;
  std::vector<SchemaField> Columns;
  std::vector<int32_t> IdentifierIds;

  /// A field at any depth, or null.
  const SchemaField *find(int32_t FieldId) const;
  /// The fields from a column down to that one; empty when there is none.
  std::vector<const SchemaField *> pathTo(int32_t FieldId) const;
  /// Such as address.city.
  std::string nameOf(int32_t FieldId) const;
  /// Ignores case.
  const SchemaField *findColumn(StringRef Name) const;
};

void forEachField(ArrayRef<SchemaField> Fields, function_ref<void(const SchemaField &)> Visit);

/// The type that Hive shows. A time and a UUID are strings.
const Type *hiveType(const SchemaField &Of);
/// The type under which files are read and written. A time is a BIGINT, and a UUID is BINARY.
const Type *storedType(const SchemaField &Of);
std::vector<Field> storedColumns(ArrayRef<SchemaField> Fields);

/// What to do with Hive's types that Iceberg has only a wider one for, such as TINYINT and VARCHAR.
enum class Widening : uint8_t { Refuse, Allow };
/// A field without ids. Fails for a type that Iceberg lacks.
SchemaField fieldFor(StringRef Name, const Type *Ty, Widening Narrow);
/// Numbers these fields after LastId, and then their parts.
void assignIds(MutableArrayRef<SchemaField> Fields, int32_t &LastId);

/// The names that fields have in files without ids: schema.name-mapping.default.
struct MappedName {
  std::optional<int32_t> Id;
  std::vector<std::string> Names;
  std::vector<MappedName> Parts;
};

std::vector<MappedName> mappingOf(ArrayRef<SchemaField> Fields);
/// Mapping has the entries of Of's own level.
FieldId idsOf(const SchemaField &Of, ArrayRef<MappedName> Mapping = {});

} // namespace hivec::iceberg
