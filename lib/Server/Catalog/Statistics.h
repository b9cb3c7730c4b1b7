// The statistics of columns, for the calls that carry them inside a table or a partition. A null
// partition stands for the table itself.
#pragma once

#include "Server/Catalog/CatalogAccess.h"

namespace hivec::calls {

/// Of every column, for each of Partitions.
std::vector<hms::Statistics> allStatistics(CatalogAccess &Access, const Table &T,
                                           ArrayRef<PartitionPtr> Partitions);
void storeStatistics(CatalogAccess &Access, const Table &T, const PartitionPtr &P,
                     ArrayRef<hms::ColumnFigures> Sent);

} // namespace hivec::calls
