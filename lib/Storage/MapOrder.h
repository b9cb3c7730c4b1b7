// Hive's readers put a map's entries into one of Java's maps, which decides the order that users
// see, and keeps only the last value of equal keys.
#pragma once

#include "Vector/Vector.h"

namespace hivec {

enum class MapOrder : uint8_t {
  AsStored,       ///< Parquet's LinkedHashMap.
  ByStringHash,   ///< Avro's HashMap of strings.
  ByWritableHash, ///< ORC's HashMap of Hadoop's writables, made as large as the map.
};

/// Rearranges every map in Values, a flat vector that nothing else uses yet.
void arrangeMaps(Vector &Values, MapOrder Order);

} // namespace hivec
