// Hive's readers put a map's entries into one of Java's maps, which decides the order that users
// see, and keeps only the last value of equal keys.
#pragma once

#include "Vector/Vector.h"

namespace hivec {

enum class MapOrder : uint8_t {
  AsStored,       ///< Parquet's LinkedHashMap.
  ByStringHash,   ///< Avro's HashMap of strings.
  ByWritableHash, ///< ORC's HashMap of Hadoop's writables, made as large as the map.
  AsCopied,       ///< The HashMap of writables in which a function keeps a copy of a value.
};

/// Rearranges every map in Values, a flat vector that nothing else uses yet.
void arrangeMaps(Vector &Values, MapOrder Order);
/// Has Fill append to Out, and puts the maps that it appended in the order MapOrder::AsCopied.
void appendCopies(Vector &Out, function_ref<void(Vector &)> Fill);

} // namespace hivec
