// The numbers that ORC's messages give their fields, and the codes in them.
#pragma once

#include <cstdint>

namespace hivec::orcfile {

enum class StreamKind : uint8_t {
  Present = 0,
  Data = 1,
  Length = 2,
  DictionaryData = 3,
  Secondary = 5,
  RowIndex = 6,
  BloomFilter = 8,
};

enum class NamedCalendar : uint8_t { JulianGregorian = 1, Proleptic = 2 };

namespace field {

constexpr uint64_t TailFooter = 2;
constexpr uint64_t PostscriptFooterLength = 1, PostscriptCompression = 2, PostscriptChunkSize = 3,
                   PostscriptVersion = 4, PostscriptMetadataLength = 5, PostscriptWriterVersion = 6,
                   PostscriptMagic = 8000;
constexpr uint64_t FileHeaderLength = 1, FileContentLength = 2, FileStripe = 3, FileType = 4,
                   FileRows = 6, FileStatistics = 7, FileStride = 8, FileWriter = 9,
                   FileCalendar = 11, FileSoftware = 12;
constexpr uint64_t MetadataStripe = 1, MetadataColumn = 1;
constexpr uint64_t TypeCode = 1, TypeParts = 2, TypeName = 3, TypeLength = 4, TypePrecision = 5,
                   TypeScale = 6, TypeAttribute = 7, AttributeKey = 1, AttributeValue = 2;

constexpr uint64_t StripeOffset = 1, StripeIndexLength = 2, StripeDataLength = 3,
                   StripeFooterLength = 4, StripeRows = 5;
constexpr uint64_t FooterStream = 1, FooterEncoding = 2, FooterZone = 3;
constexpr uint64_t StreamCode = 1, StreamColumn = 2, StreamLength = 3;
constexpr uint64_t EncodingKind = 1, EncodingDictionarySize = 2, EncodingOfBloomFilter = 3;
constexpr uint64_t IndexEntry = 1, EntryPositions = 1, EntryStatistics = 2;
constexpr uint64_t BloomFilter = 1, BloomHashCount = 1, BloomBits = 3;

constexpr uint64_t ValueCount = 1, IntegerStatistics = 2, RealStatistics = 3, TextStatistics = 4,
                   BooleanStatistics = 5, DecimalStatistics = 6, DateStatistics = 7,
                   BinaryStatistics = 8, TimeStatistics = 9, HasNull = 10, ListStatistics = 12;
constexpr uint64_t Minimum = 1, Maximum = 2, Sum = 3, TrueCount = 1, BinaryLength = 1;
constexpr uint64_t MinimumMillis = 3, MaximumMillis = 4, MinimumNanos = 5, MaximumNanos = 6;

} // namespace field
} // namespace hivec::orcfile
