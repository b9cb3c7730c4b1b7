// Converts between the vectors of a session and those of Iceberg's files.
#pragma once

#include "Iceberg/Metadata/Value.h"
#include "Java/Conventions.h"

namespace hivec::iceberg {

/// Values, which has Of's hiveType(), as a flat vector of its storedType(). Its dates and
/// timestamps count as files do, in whole microseconds. Fails for a value that Of's type cannot
/// hold.
VectorPtr toStored(const VectorPtr &Values, size_t Rows, const SchemaField &Of, Conventions Rules);

/// What a scan has read as Of's storedType(), as its hiveType().
VectorPtr toShown(const VectorPtr &Values, size_t Rows, const SchemaField &Of);

/// A constant, as a scan would read it from a file.
VectorPtr storedConstant(const Value &Held, DataType Ty, Conventions Rules);
/// A constant, as a query sees it.
VectorPtr shownConstant(const Value &Held, DataType Ty, Conventions Rules);

} // namespace hivec::iceberg
