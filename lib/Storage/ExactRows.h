// Files that hold any values whatever their table's format. hivec test keeps in them the inputs
// that the declared format would change, or that hivec cannot write.
#pragma once

#include "Storage/Reader.h"

namespace hivec {

/// Scans look for such files only under hivec.test.exact.rows.
constexpr llvm::StringLiteral ExactRowsExtension = ".hivec-rows";

void writeExactRows(const FileRef &Target, ArrayRef<Field> Columns, const Batch &Rows);

/// A scan that reads those files, and any other by Spec. A class that hivec lacks is thus an error
/// only once a file needs it.
std::unique_ptr<Scan> makeExactRowsScan(FormatSpec Spec, ScanOptions Options);

} // namespace hivec
