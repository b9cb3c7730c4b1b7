#include "Fixture.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Storage/Writer.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <random>

namespace hivec {

FormatSpec specOf(StringRef Format, StringRef Columns, StringRef SerDe) {
  const NamedFormat &Named = *findNamedFormat(Format);
  FormatSpec Spec{Named.InputFormat.str(), Named.OutputFormat.str()};
  if (!SerDe.empty())
    Spec.SerDe = "org.apache.hadoop.hive.serde2." + SerDe.str();
  else if (!Named.SerDe.empty())
    Spec.SerDe = Named.SerDe;
  Spec.Columns = Type::parse(fmt::format("struct<{}>", Columns))->fields();
  return Spec;
}

static void appendRandom(Vector &Out, std::mt19937_64 &Random, bool MayBeNull) {
  const Type *Ty = Out.type();
  if (MayBeNull && Random() % 5 == 0)
    return Out.appendNull();
  auto Number = [&] { return int64_t(Random()) >> Random() % 64; };
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return Out.append<bool>(Random() & 1);
  case TypeKind::Float:
  case TypeKind::Double:
    return Out.append<double>(float(Number()) / 64);
  case TypeKind::Decimal:
    return Out.appendDecimal(Int128(Number()) * Number() % PowersOfTen[Ty->precision()]);
  case TypeKind::Date:
    return Out.append<int64_t>(Number() % 40'000);
  case TypeKind::Timestamp:
    return Out.append<Int128>(Int128(Number() % 5'000'000'000) * NanosPerSecond +
                              Int128(Random() % 1000) * NanosPerMilli + Int128(NanosPerDay) * 2);
  case TypeKind::Array:
  case TypeKind::Map:
    // Text cannot tell a list of one NULL from a NULL, nor keep equal keys.
    for (size_t Item = 0, Count = Random() % 4; Item < Count; ++Item) {
      if (Ty->is(TypeKind::Map))
        appendParsed(Out.child(0), std::to_string(Item + 1), Conventions());
      appendRandom(Out.child(Out.numChildren() - 1), Random, Item != 0);
    }
    return Out.closeList();
  case TypeKind::Struct:
    for (size_t I = 0; I < Out.numChildren(); ++I)
      appendRandom(Out.child(I), Random, I != 0);
    return Out.closeStruct();
  case TypeKind::Union: {
    size_t Tag = Random() % Out.numChildren();
    appendRandom(Out.child(Tag), Random, false);
    return Out.closeUnion(Tag);
  }
  default:
    if (Ty->isIntegral())
      return Out.append<int64_t>(wrapInteger(Number(), integerBits(Ty)));
    appendParsed(Out, fmt::format("é{}", Number()), Conventions());
  }
}

Batch randomRows(ArrayRef<Field> Columns, size_t Count, unsigned Seed) {
  std::mt19937_64 Random(Seed);
  Batch Rows{{}, Count};
  for (const Field &Column : Columns) {
    VectorPtr Values = Vector::create(Column.Ty);
    while (Values->size() < Count)
      appendRandom(*Values, Random, true);
    Rows.Columns.emplace_back(Values);
  }
  return Rows;
}

Lines printRows(const Batch &Rows) {
  Lines Result(Rows.Rows);
  for (size_t Row = 0; Row < Rows.Rows; ++Row)
    for (size_t I = 0; I < Rows.Columns.size(); ++I)
      Result[Row] += (I ? "|" : "") + cellToString(*Rows[I], Row, Conventions());
  return Result;
}

std::string failureOf(ErrorMsg Code, function_ref<void()> Action) {
  try {
    Action();
  } catch (const Error &Failure) {
    EXPECT_EQ(Failure.Code, Code) << Failure.Message;
    return Failure.Message;
  }
  ADD_FAILURE() << "no error";
  return "";
}

void StorageTest::SetUp() {
  Directory = localDisk().createUniqueDirectory(testing::TempDir(), "storage");
}
void StorageTest::TearDown() { localDisk().remove(Directory); }

std::string StorageTest::put(StringRef Name, StringRef Content) const {
  std::string Path = path::join(Directory, Name);
  localDisk().createDirectories(path::parentOf(Path));
  localDisk().writeFile(Path, Content);
  return Path;
}

std::string StorageTest::write(const FormatSpec &Spec, const Batch &Rows) const {
  std::unique_ptr<WriterFactory> Factory = WriterFactory::create(Spec, Config);
  std::unique_ptr<Writer> File =
      Factory->open(localDisk().at(Directory).child("data" + Factory->extension().str()));
  constexpr size_t Step = 100;
  for (size_t Begin = 0; Begin < Rows.Rows; Begin += Step)
    File->write(Rows.slice(Begin, std::min(Step, Rows.Rows - Begin)));
  WrittenFile Result = File->finish();
  EXPECT_EQ(Result.Rows, Rows.Rows);
  EXPECT_EQ(Result.Bytes, localDisk().status(Result.Path)->Size);
  return Result.Path;
}

ScanOptions StorageTest::optionsFor(const FormatSpec &Spec) const {
  ScanOptions Options{.BatchRows = 77, .Config = &Config};
  Options.selectAll(Spec.Columns);
  return Options;
}

Lines StorageTest::read(const FormatSpec &Spec, ScanOptions Options, StringRef Path,
                        uint64_t RangeSize) {
  std::unique_ptr<Scan> Source = Scan::create(Spec, std::move(Options));
  FileStatus File = *localDisk().status(Path);
  std::vector<FileRange> Ranges = RangeSize ? std::vector<FileRange>() : Source->split(File);
  for (uint64_t Begin = 0; RangeSize && Begin < File.Size; Begin += RangeSize)
    Ranges.push_back({File, Begin, std::min(Begin + RangeSize, File.Size), File.Size});
  Lines Result;
  for (const FileRange &Range : Ranges) {
    std::unique_ptr<Reader> Rows = Source->open(Range);
    for (Batch Next; Rows->next(Next);)
      llvm::append_range(Result, printRows(Next));
  }
  return Result;
}

} // namespace hivec
