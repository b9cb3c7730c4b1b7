// Tables whose files are manifests, as SymlinkTextInputFormat reads them: each line is the location
// of a data file, a directory or a pattern.
#pragma once

#include "Storage/Reader.h"

namespace hivec {

constexpr llvm::StringLiteral ManifestInput = "org.apache.hadoop.hive.ql.io.SymlinkTextInputFormat";

/// The files that hold the rows: those that Files name if they are manifests, or else Files.
std::vector<FileStatus> filesWithRows(StringRef InputFormat, std::vector<FileStatus> Files,
                                      const Mounts &Places);

/// Cuts a manifest into ranges of the files that it names. Their format follows from the SerDe.
std::unique_ptr<Scan> makeManifestScan(FormatSpec Spec, ScanOptions Options);

/// The input format of the files that hold the rows, which for manifests is not their own.
StringRef formatOfRowFiles(StringRef InputFormat, StringRef SerDe);

} // namespace hivec
