#include "Storage/Orc/Skipping.h"

#include "Basic/Decimal.h"
#include "Java/DateTime.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Protobuf.h"
#include "Vector/Text.h"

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

/// Statistics is the message ColumnStatistics, of an integer, date, decimal or text column.
static bool mayHold(StringRef Statistics, const ColumnPredicate &Test) {
  const Type *Ty = Test.Value->type();
  ProtoField Known = fieldOf(Statistics, Ty->isText()                ? field::TextStatistics
                                         : Ty->is(TypeKind::Decimal) ? field::DecimalStatistics
                                         : Ty->is(TypeKind::Date)    ? field::DateStatistics
                                                                     : field::IntegerStatistics);
  auto Read = [&](ProtoField Bound) -> VectorPtr {
    if (!Bound)
      return nullptr;
    if (Ty->isText())
      return Vector::constant<StringRef>(Ty, Bound.Content);
    if (!Ty->is(TypeKind::Decimal))
      return Vector::constant<int64_t>(Ty, Bound.signedValue());
    std::optional<Decimal> Written = parseDecimal(Bound.Content);
    if (!Written)
      return nullptr;
    VectorPtr Value = Vector::create(Ty);
    appendRescaled(*Value, Written->Unscaled, Written->Scale);
    return Value->isNull(0) ? nullptr : Value;
  };
  const VectorPtr Least = Read(Known[field::Minimum]), Greatest = Read(Known[field::Maximum]);
  return !Least || !Greatest || Test.mayHoldBetween(*Least, *Greatest);
}

static std::vector<StringRef> contentsOf(StringRef Message, uint64_t Number) {
  std::vector<StringRef> Contents;
  forEachField(Message, [&](const ProtoField &Next) {
    if (Next.Number == Number)
      Contents.push_back(Next.Content);
  });
  return Contents;
}

StripeBounds::StripeBounds(const orc::Reader &File, const StreamSource &Source)
    : Tail(File.getSerializedFileTail()),
      OfFile(contentsOf(fieldOf(Tail, field::TailFooter).Content, field::FileStatistics)) {
  const uint64_t End =
      File.getFileLength() - 1 - File.getFilePostscriptLength() - File.getFileFooterLength();
  if (File.getNumberOfStripes() <= 1)
    return;
  if (File.getStripeStatisticsLength() > End)
    damaged("its stripes' statistics lie outside the file");
  Metadata = Stream(Source, {End - File.getStripeStatisticsLength(), End}).takeAll();
  OfStripes = contentsOf(Metadata, field::MetadataStripe);
  if (OfStripes.size() != File.getNumberOfStripes())
    OfStripes.clear();
}

bool StripeBounds::rulesOut(uint64_t Stripe, uint64_t Column, const ColumnPredicate &Test) const {
  auto Denies = [&](ArrayRef<StringRef> Columns) {
    return Column < Columns.size() && !mayHold(Columns[Column], Test);
  };
  return Denies(OfFile) ||
         (!OfStripes.empty() && Denies(contentsOf(OfStripes[Stripe], field::MetadataColumn)));
}

/// The C++ writer hashed wrongly until 1.7.1 (ORC-1024), and did not always give its version.
static bool bloomFiltersHold(const orc::Reader &File) {
  if (File.getWriterId() != orc::ORC_CPP_WRITER)
    return true;
  std::string Software = File.getSoftwareVersion();
  llvm::VersionTuple Version;
  return StringRef(Software).contains("hivec") ||
         (!Version.tryParse(StringRef(Software).rsplit(' ').second.split('-').first) &&
          Version >= llvm::VersionTuple(1, 7, 1));
}

void ruleOutRowGroups(const orc::Reader &File, uint64_t Number, Stripe &Streams, uint64_t Column,
                      const ColumnPredicate &Test, std::vector<bool> &AreWanted) {
  const Vector &Value = *Test.Value;
  ArrayRef<IndexEntry> Index = Streams.indexOf(Column);
  for (size_t Group = 0; Group < std::min(Index.size(), AreWanted.size()); ++Group)
    AreWanted[Group] = AreWanted[Group] && mayHold(Index[Group].Statistics, Test);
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
