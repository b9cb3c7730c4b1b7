// Writes ORC files.
#include "Storage/Orc/Ids.h"
#include "Storage/Orc/Orc.h"
#include "Storage/Orc/Tail.h"
#include "Storage/WriterClock.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <orc/OrcFile.hh>

#include <numeric>

namespace hivec {
namespace {

constexpr size_t BatchBytes = size_t(1) << 20;

/// Holds back the last bytes, among which is the postscript, so that the footer can be added to.
class Output final : public orc::OutputStream {
public:
  explicit Output(OutputFile &File) : File(File) {}

  uint64_t getLength() const override { return File.size() + Ending.size(); }
  uint64_t getNaturalWriteSize() const override { return 128 << 10; }
  const std::string &getName() const override { return File.path(); }
  void write(const void *Start, size_t Length) override {
    StringRef Bytes(static_cast<const char *>(Start), Length);
    if (Length >= LongestOrcEnding) {
      File.write(std::exchange(Ending, {}));
      File.write(Bytes.drop_back(LongestOrcEnding));
    }
    Ending += Bytes.take_back(LongestOrcEnding);
    File.write(StringRef(Ending).drop_back(std::min(Ending.size(), LongestOrcEnding)));
    Ending.erase(0, Ending.size() - std::min(Ending.size(), LongestOrcEnding));
  }
  void close() override {}

  /// Call when the library has closed the file.
  void finish(std::optional<bool> IsProleptic) {
    File.write(IsProleptic ? nameCalendar(Ending, *IsProleptic) : Ending);
  }

private:
  OutputFile &File;
  std::string Ending;
};

std::unique_ptr<orc::Type> orcType(const Type *Ty) {
  switch (Ty->kind()) {
  case TypeKind::Void:
  case TypeKind::IntervalYearMonth:
  case TypeKind::IntervalDayTime:
  case TypeKind::Unknown:
    fail(ErrorMsg::GENERIC_ERROR, "ORC cannot store the type {}", Ty->name());
  case TypeKind::Array:
    return orc::createListType(orcType(Ty->element()));
  case TypeKind::Map:
    return orc::createMapType(orcType(Ty->key()), orcType(Ty->value()));
  case TypeKind::Struct: {
    std::unique_ptr<orc::Type> Struct = orc::createStructType();
    for (const Field &Part : Ty->fields())
      Struct->addStructField(Part.Name, orcType(Part.Ty));
    return Struct;
  }
  case TypeKind::Union: {
    std::unique_ptr<orc::Type> Union = orc::createUnionType();
    for (const Field &Part : Ty->fields())
      Union->addUnionChild(orcType(Part.Ty));
    return Union;
  }
  default: // ORC spells primitives as Hive does.
    return orc::Type::buildTypeFromString(Ty->name());
  }
}

void exportRows(const Vector &From, ArrayRef<uint32_t> Rows, orc::ColumnVectorBatch &To);

template <typename F> void forEachValue(const Vector &From, ArrayRef<uint32_t> Rows, F &&Store) {
  for (size_t I = 0; I < Rows.size(); ++I)
    if (Rows[I] != NoRow && !From.isNull(Rows[I]))
      Store(I, Rows[I]);
}

void exportPrimitives(const Vector &From, ArrayRef<uint32_t> Rows, orc::ColumnVectorBatch &To) {
  auto Each = [&](auto &&Store) { forEachValue(From, Rows, Store); };
  const Type *Ty = From.type();
  if (auto *Longs = dynamic_cast<orc::LongVectorBatch *>(&To)) {
    Each([&](size_t I, size_t Row) {
      Longs->data[I] = Ty->is(TypeKind::Boolean) ? From.get<bool>(Row) : From.get<int64_t>(Row);
    });
  } else if (auto *Reals = dynamic_cast<orc::DoubleVectorBatch *>(&To)) {
    Each([&](size_t I, size_t Row) { Reals->data[I] = From.get<double>(Row); });
  } else if (auto *Short = dynamic_cast<orc::Decimal64VectorBatch *>(&To)) {
    Each([&](size_t I, size_t Row) { Short->values[I] = From.get<int64_t>(Row); });
  } else if (auto *Wide = dynamic_cast<orc::Decimal128VectorBatch *>(&To)) {
    Each([&](size_t I, size_t Row) {
      Int128 Value = From.get<Int128>(Row);
      Wide->values[I] = orc::Int128(int64_t(Value >> 64), uint64_t(Value));
    });
  } else if (auto *Times = dynamic_cast<orc::TimestampVectorBatch *>(&To)) {
    Each([&](size_t I, size_t Row) {
      Int128 Time = From.get<Int128>(Row);
      Times->data[I] = int64_t(floorDiv(Time, NanosPerSecond));
      Times->nanoseconds[I] = floorMod(Time, NanosPerSecond);
    });
  } else {
    auto &Texts = dynamic_cast<orc::StringVectorBatch &>(To);
    Each([&](size_t I, size_t Row) {
      StringRef Text = From.get<StringRef>(Row);
      Texts.data[I] = const_cast<char *>(Text.empty() ? "" : Text.data());
      Texts.length[I] = int64_t(Text.size());
    });
  }
}

void exportList(const Vector &From, ArrayRef<uint32_t> Rows, int64_t *Offsets,
                std::initializer_list<orc::ColumnVectorBatch *> Parts) {
  Selection Items;
  std::fill_n(Offsets, Rows.size() + 1, 0);
  forEachValue(From, Rows, [&](size_t I, size_t Row) {
    Span List = From.get<Span>(Row);
    Offsets[I + 1] = List.Length;
    llvm::append_range(Items, llvm::seq(List.Offset, List.end()));
  });
  std::partial_sum(Offsets, Offsets + Rows.size() + 1, Offsets);
  for (auto [Child, Part] : llvm::enumerate(Parts))
    exportRows(From.child(Child), Items, *Part);
}

/// Rows may hold NoRow.
void exportRows(const Vector &From, ArrayRef<uint32_t> Rows, orc::ColumnVectorBatch &To) {
  To.resize(Rows.size());
  To.numElements = Rows.size();
  std::fill_n(To.notNull.data(), Rows.size(), 0);
  forEachValue(From, Rows, [&](size_t I, size_t) { To.notNull[I] = 1; });
  To.hasNulls = StringRef(To.notNull.data(), Rows.size()).contains('\0');

  if (From.type()->isPrimitive()) {
    exportPrimitives(From, Rows, To);
  } else if (auto *List = dynamic_cast<orc::ListVectorBatch *>(&To)) {
    exportList(From, Rows, List->offsets.data(), {List->elements.get()});
  } else if (auto *Map = dynamic_cast<orc::MapVectorBatch *>(&To)) {
    exportList(From, Rows, Map->offsets.data(), {Map->keys.get(), Map->elements.get()});
  } else if (auto *Union = dynamic_cast<orc::UnionVectorBatch *>(&To)) {
    std::vector<Selection> Chosen(From.numChildren());
    forEachValue(From, Rows, [&](size_t I, size_t Row) {
      size_t Tag = From.get<int64_t>(Row);
      Union->tags[I] = Tag;
      Union->offsets[I] = Chosen[Tag].size();
      Chosen[Tag].push_back(Row);
    });
    for (size_t Tag = 0; Tag < Chosen.size(); ++Tag)
      exportRows(From.child(Tag), Chosen[Tag], *Union->children[Tag]);
  } else {
    Selection Present(Rows.size(), NoRow);
    forEachValue(From, Rows, [&](size_t I, size_t Row) { Present[I] = Row; });
    for (auto [Child, Part] : llvm::enumerate(dynamic_cast<orc::StructVectorBatch &>(To).fields))
      exportRows(From.child(Child), Present, *Part);
  }
}

/// The last second before 1970 is stored as the first after it, as Hive has it. Counting its
/// nanoseconds back from 1970, as Arrow does, tells the two apart.
void keepLastSecondOf1969(orc::ColumnVectorBatch &Values) {
  if (auto *Times = dynamic_cast<orc::TimestampVectorBatch *>(&Values)) {
    for (size_t I = 0; I < Times->numElements; ++I)
      if (Times->notNull[I] && Times->data[I] == -1 && Times->nanoseconds[I] >= NanosPerMilli) {
        Times->data[I] = 0;
        Times->nanoseconds[I] -= NanosPerSecond;
      }
  } else if (auto *List = dynamic_cast<orc::ListVectorBatch *>(&Values)) {
    keepLastSecondOf1969(*List->elements);
  } else if (auto *Map = dynamic_cast<orc::MapVectorBatch *>(&Values)) {
    keepLastSecondOf1969(*Map->keys);
    keepLastSecondOf1969(*Map->elements);
  } else if (auto *Struct = dynamic_cast<orc::StructVectorBatch *>(&Values)) {
    for (orc::ColumnVectorBatch *Part : Struct->fields)
      keepLastSecondOf1969(*Part);
  }
}

orc::CompressionKind compressionNamed(StringRef Name) {
  constexpr std::pair<StringRef, orc::CompressionKind> Kinds[] = {
      {"NONE", orc::CompressionKind_NONE},
      {"ZLIB", orc::CompressionKind_ZLIB},
      {"SNAPPY", orc::CompressionKind_SNAPPY},
      {"LZ4", orc::CompressionKind_LZ4},
      {"ZSTD", orc::CompressionKind_ZSTD}};
  for (auto [Known, Kind] : Kinds)
    if (Name.equals_insensitive(Known))
      return Kind;
  fail(ErrorMsg::INVALID_SETTING, "orc.compress is '{}', not NONE, ZLIB, SNAPPY, LZ4 or ZSTD",
       Name);
}

class OrcWriters final : public WriterFactory {
public:
  OrcWriters(FormatSpec Format, const Settings &Config)
      : WriterFactory(std::move(Format)), Schema(orcType(Type::structOf(Spec.Columns))) {
    recordIds(*Schema, Spec.Ids);
    // The library numbers the columns on first use, which threads must not race to do.
    Schema->getMaximumColumnId();
    uint64_t BlockSize = std::clamp<uint64_t>(countOption(Spec, &Config, setting::OrcCompressSize),
                                              1 << 10, 4 << 20);
    Options.setCompression(compressionNamed(option(Spec, &Config, setting::OrcCompress).trim()));
    Options.setCompressionBlockSize(BlockSize).setMemoryBlockSize(std::gcd(BlockSize, 64 << 10));
    Options.setStripeSize(countOption(Spec, &Config, setting::OrcStripeSize));
    Options.setRowIndexStride(Spec.get("orc.create.index").equals_insensitive("false")
                                  ? 0
                                  : countOption(Spec, &Config, setting::OrcRowIndexStride));
    if (option(Spec, &Config, setting::OrcWriteFormat).trim() == "0.11")
      Options.setFileVersion(orc::FileVersion::v_0_11());
    Options.setDictionaryKeySizeThreshold(
        option(Spec, &Config, setting::OrcDictionaryKeyThreshold));
    chooseBloomFilters();
    if (holdsTimes(Spec.Columns))
      IsProleptic = !Spec.Ids.empty() || option(Spec, &Config, setting::OrcProlepticGregorian);
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override;

  const std::unique_ptr<orc::Type> Schema;
  orc::WriterOptions Options;
  std::optional<bool> IsProleptic; ///< Nothing when the columns make it no matter.

private:
  void chooseBloomFilters() {
    std::set<uint64_t> Ids;
    for (StringRef Name : llvm::split(Spec.get("orc.bloom.filter.columns"), ','))
      for (auto [I, Column] : llvm::enumerate(Spec.Columns))
        if (Column.Ty->isPrimitive() &&
            (Name == "*" || Name.trim().equals_insensitive(Column.Name)))
          Ids.insert(Schema->getSubtype(I)->getColumnId());
    Options.setColumnsUseBloomFilter(Ids);
    if (double Rate = 0; llvm::to_float(Spec.get("orc.bloom.filter.fpp", "0.05"), Rate))
      Options.setBloomFilterFPP(Rate);
  }
};

class OrcWriter final : public ColumnarWriter {
public:
  OrcWriter(const OrcWriters &Factory, const FileRef &Target)
      : ColumnarWriter(Factory.Spec, Target, BatchBytes), Factory(Factory) {}

private:
  void writeHeld(ArrayRef<VectorPtr> Columns, size_t Rows, bool IsLast) override {
    if (!Library)
      Library = orc::createWriter(*Factory.Schema, &Stream, Factory.Options);
    if (Rows) {
      std::unique_ptr<orc::ColumnVectorBatch> Root = Library->createRowBatch(Rows);
      // The file's zone is GMT, so a TIMESTAMP is stored as its wall time.
      WriterClock Clock = WriterClock::ofWallTimes(Factory.IsProleptic.value_or(false));
      auto All = llvm::to_vector(llvm::seq<uint32_t>(Rows));
      std::vector<VectorPtr> Stored; // Root points into their strings.
      for (auto [Values, Part] :
           llvm::zip_equal(Columns, dynamic_cast<orc::StructVectorBatch &>(*Root).fields))
        exportRows(*Stored.emplace_back(Factory.Spec.Ids.empty()
                                            ? Clock.toFile(Values, Rows, Factory.Spec.Rules)
                                            : Values),
                   All, *Part);
      if (!Factory.Spec.Ids.empty())
        keepLastSecondOf1969(*Root);
      Root->numElements = Rows;
      Library->add(*Root);
    }
    if (IsLast) {
      std::exchange(Library, nullptr)->close();
      Stream.finish(Factory.IsProleptic);
    }
  }

  const OrcWriters &Factory;
  Output Stream{*File};
  std::unique_ptr<orc::Writer> Library;
};

std::unique_ptr<Writer> OrcWriters::open(const FileRef &Target) const {
  return std::make_unique<OrcWriter>(*this, Target);
}

} // namespace

std::unique_ptr<WriterFactory> makeOrcWriters(FormatSpec Spec, const Settings &Config,
                                              const Mounts *) {
  findOrcTimeZones();
  return std::make_unique<OrcWriters>(std::move(Spec), Config);
}

} // namespace hivec
