// Reads the directories of a transactional table that was copied from a cluster: base_N,
// delta_A_B and delete_delta_A_B, and the files that were there before them. The cluster's list of
// aborted and open transactions is not at hand, so every one counts as committed.
#pragma once

#include "Storage/Reader.h"

namespace hivec {

bool isAcidDirectory(const FileStatus &Entry);
/// Whether the file is in such a directory.
bool isAcidFile(StringRef Path);
/// Drops those entries of a table's or partition's directory that a compaction has replaced, and
/// puts the rest in the order of their writes. False when none is an ACID directory.
bool keepCurrentEntries(std::vector<FileStatus> &Entries);
/// Whether the file only tells how much of another has been flushed.
bool isAcidSideFile(StringRef Name);
/// The bucket that a name such as bucket_00003 or 000003_0 tells, or else 0.
unsigned bucketOfFile(StringRef Name);

/// Gives an ORC scan that also reads those directories, without the rows that were since changed
/// or deleted. MakePlain makes the scans that it needs.
std::unique_ptr<Scan> makeAcidScan(FormatSpec Spec, ScanOptions Options,
                                   std::unique_ptr<Scan> (*MakePlain)(FormatSpec, ScanOptions));

} // namespace hivec
