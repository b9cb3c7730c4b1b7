// Puts a test's rows and files where its scripts read them.
#pragma once

#include "Project/Check/Schema.h"
#include "Project/Testing/TableSpec.h"

namespace hivec {

/// Holds the rows that tests give to views.
constexpr llvm::StringLiteral ViewInputsDatabase = "hivec_test_inputs";

/// Makes Input the content of T, or of the partitions that it names, so that scripts read exactly
/// its values. A table's definition stays as it is, and a view becomes one of just those rows.
/// Gives T as it is then.
TablePtr storeInput(Session &TheSession, const Table &T, const YamlFile &File,
                    const TestInput &Input);

/// Puts Content at a path of the local disk.
void placeContent(const FileContent &Content, StringRef Path);

/// A managed table that keeps exactly what is written to it, and reads files as delimited text.
Table plainTable(const TableKey &Key, ArrayRef<Field> Columns, ArrayRef<Field> PartitionKeys);

} // namespace hivec
