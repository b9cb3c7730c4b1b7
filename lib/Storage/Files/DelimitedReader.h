// The fast path for delimited text files: cells are parsed only when, and where, a query reads
// them.
#pragma once

#include "Storage/FileFormat.h"
#include "Storage/Files/Lines.h"

namespace hivec {

class DelimitedSyntax;

std::unique_ptr<FileReader> openDelimitedReader(const FileScan &Source,
                                                const DelimitedSyntax &Syntax,
                                                const FileRef &Origin, ChunkSupply NextChunk);

} // namespace hivec
