// The numbers by which a table format names columns and their parts, so that they can be renamed,
// reordered and dropped without rewriting files. Parquet, ORC and Avro each have a place for them.
//
// Files that are written with ids hold their values as Iceberg's specification says. Dates and
// timestamps count by the proleptic calendar, and a TIMESTAMP is a wall time.
#pragma once

#include "Vector/Vector.h"

#include <optional>

namespace hivec {

/// Stands beside a column's type, or a part of it.
struct FieldId {
  /// What a file says of a BIGINT or a BINARY besides.
  enum Form : uint8_t { Plain, MicrosOfDay, Uuid, FixedLength };

  int32_t Id = 0;
  bool IsRequired = false;
  Form Stored = Plain;
  unsigned Length = 0; ///< Of each value of a Uuid or a FixedLength.
  /// What it may be called in a file that has no ids.
  std::vector<std::string> Names;
  std::vector<FieldId> Parts; ///< One for each of the type's fields().
};

/// A column of a file, or a part of one.
struct FileField {
  std::string Name;
  std::optional<int32_t> Id;
  std::vector<FileField> Parts; ///< A struct's fields, a list's element, or a map's key and value.
};

std::optional<size_t> findById(ArrayRef<FileField> Fields, const FieldId &Wanted);

/// Wanted, with each field of a struct named as in Stored. One that Stored lacks gets a name that
/// no file has. What is read by name as that type becomes Wanted through withOwnNames().
const Type *withStoredNames(const Type *Wanted, const FieldId &Ids, const FileField &Stored);
VectorPtr withOwnNames(const VectorPtr &Values, const Type *Wanted);

} // namespace hivec
