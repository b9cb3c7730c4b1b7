// Accidents of Hive's built-in functions, which hivec imitates.
//
// Each gives a value that a job goes on to store or compare, so a job that is tried here must get
// the same one.
#pragma once

#include "Java/DateTime.h"
#include "Java/Utf8.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::quirks {

/// What concat_ws writes for a NULL in an array. Hive skips a NULL argument, but hands an element
/// to Java's StringBuilder, which spells it out.
constexpr StringRef NullElementText = "null";

/// How many bytes of its delimiter substring_index drops when it counts from the end. Hive starts
/// the result one UTF-16 unit after the delimiter's start, however long that is.
inline size_t droppedOfDelimiter(StringRef Delimiter) { return skipUnits(Delimiter, 1); }

/// The key that a step of get_json_object's path names. Hive matches a pattern against the step's
/// start, and ignores what follows the first character that the pattern does not know.
inline StringRef keyOfPathStep(StringRef Step) {
  return Step.take_while(
      [](char C) { return llvm::isAlnum(C) || llvm::isSpace(C) || StringRef("_-:").contains(C); });
}

/// Whether NULL is the smallest value of a key in rank(...) WITHIN GROUP and its kin. Hive reads
/// NULLS FIRST as that and then applies DESC, which so puts the NULLs last.
inline bool hypotheticalNullIsSmallest(bool NullsFirst) { return NullsFirst; }

/// A timestamp as Unix time. Java's milliseconds round down, and Hive's division of them rounds
/// towards 1970, so before then the two steps round in opposite directions.
inline int64_t unixSeconds(Int128 Timestamp) {
  return int64_t(floorDiv(Timestamp, NanosPerMilli) / 1000);
}

} // namespace hivec::quirks
