// Avro schemas whose fields have ids.
#pragma once

#include "Storage/Avro/Schema.h"

namespace hivec::avro {

/// The schema of records that are called Name, as Iceberg's specification maps these types.
std::string printSchemaWithIds(StringRef Name, ArrayRef<Field> Columns, ArrayRef<FieldId> Ids);

/// The fields of a record.
std::vector<FileField> fileFieldsOf(const Node &Record);

} // namespace hivec::avro
