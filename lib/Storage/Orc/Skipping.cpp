#include "Storage/Orc/Skipping.h"

#include "Java/DateTime.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VersionTuple.h>

namespace hivec::orcfile {

bool statisticsHoldFor(const orc::Reader &File, const Vector &Value, bool HasSessionCalendar) {
  const Type *Ty = Value.type();
  // Before HIVE-8732 they were merged wrongly, and strings were ordered as UTF-16.
  if (File.getWriterVersion() == orc::WriterVersion_ORIGINAL)
    return false;
  // Each writer numbers its own versions, and only Java's had ORC-517 and HIVE-13083.
  if (Ty->is(TypeKind::Decimal))
    return File.getWriterId() == orc::ORC_CPP_WRITER ||
           File.getWriterVersion() >= orc::WriterVersion_ORC_517;
  if (Ty->is(TypeKind::Date))
    return HasSessionCalendar || Value.get<int64_t>(0) > FirstGregorianDay;
  // Java stores U+FFFD for bytes that are no UTF-8, which keeps their order only beside ASCII.
  if (Ty->is(TypeKind::String) || Ty->is(TypeKind::Varchar))
    return File.getWriterId() != orc::ORC_JAVA_WRITER || llvm::isASCII(Value.get<StringRef>(0));
  return Ty->isIntegral(); // Older writers got the others wrong, or NaN upsets them.
}

/// The C++ writer hashed wrongly until 1.7.1 (ORC-1024), and did not always give its version.
static bool bloomFiltersHold(const orc::Reader &File) {
  if (File.getWriterId() != orc::ORC_CPP_WRITER)
    return true;
  std::string Software = File.getSoftwareVersion();
  llvm::VersionTuple Version;
  return StringRef(Software).contains("hivec") || (!Version.tryParse(StringRef(Software).rsplit(' ').second.split('-').first) &&
         Version >= llvm::VersionTuple(1, 7, 1));
}

void ruleOutRowGroups(const orc::Reader &File, uint64_t Number, Stripe &Streams, uint64_t Column,
                      const ColumnPredicate &Test, std::vector<bool> &AreWanted) {
  const Vector &Value = *Test.Value;
  ArrayRef<IndexEntry> Index = Streams.indexOf(Column);
  for (size_t Group = 0; Group < std::min(Index.size(), AreWanted.size()); ++Group)
    if (AreWanted[Group])
      if (auto [Least, Greatest] = Index[Group].bounds(Value.type()); Least && Greatest)
        AreWanted[Group] = Test.mayHoldBetween(*Least, *Greatest);

  if (Test.Op != ColumnPredicate::Equal || Value.type()->is(TypeKind::Decimal) ||
      !Streams.has(Column, StreamKind::BloomFilter) || !bloomFiltersHold(File))
    return;
  const auto Filters = File.getBloomFilters(Number, {uint32_t(Column)})[Column].entries;
  for (size_t Group = 0; Group < std::min(Filters.size(), AreWanted.size()); ++Group) {
    if (!AreWanted[Group] || !Filters[Group])
      continue;
    StringRef Text = Value.type()->isText() ? Value.get<StringRef>(0) : "";
    AreWanted[Group] = Value.type()->isText()
                           ? Filters[Group]->testBytes(Text.data(), int64_t(Text.size()))
                           : Filters[Group]->testLong(Value.get<int64_t>(0));
  }
}

} // namespace hivec::orcfile
