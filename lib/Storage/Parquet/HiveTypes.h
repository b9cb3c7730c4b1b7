// The Hive types that the columns of a Parquet file stand for, when no table declares them.
#pragma once

#include "Storage/FieldIds.h"

#include <vector>

namespace parquet::schema {
class GroupNode;
} // namespace parquet::schema

namespace hivec::pq {

/// Bytes that are not marked as text have the type Bytes. Fails for a type that Hive lacks.
std::vector<Field> hiveFieldsOf(const parquet::schema::GroupNode &Group, const Type *Bytes);
/// The names and ids of the same fields, whatever their types.
std::vector<FileField> fileFieldsOf(const parquet::schema::GroupNode &Group);

} // namespace hivec::pq
