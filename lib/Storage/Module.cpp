#include "Storage/Module.h"

#include "IO/Modules.h"

namespace hivec {

static FileFormat loadModule(StringRef Name) {
  return *static_cast<const FileFormat *>(findInModule(Name, "hivecFileFormat"));
}

FileFormat orcFormat() {
  static const FileFormat Format = loadModule("Orc");
  return Format;
}

FileFormat parquetFormat() {
  static const FileFormat Format = loadModule("Parquet");
  return Format;
}

void readWithLibrary(StringRef Path, function_ref<void()> Action) {
  namingFile(Path, [&] {
    try {
      Action();
    } catch (const Error &) {
      throw;
    } catch (const std::exception &Problem) {
      damaged(Problem.what());
    }
  });
}

/// The size of the values as they would be stored without encoding.
static uint64_t rawSize(const Vector &Values) {
  uint64_t Size = 0;
  for (size_t I = 0; I < Values.numChildren(); ++I)
    Size += rawSize(Values.child(I));
  if (Values.type()->isPrimitive())
    withScalarType(Values.type()->physical(), [&]<typename T>(T) {
      for (size_t Row = 0; Row < Values.size(); ++Row)
        if constexpr (std::is_same_v<T, StringRef>)
          Size += Values.isNull(Row) ? 0 : Values.get<T>(Row).size();
        else
          Size += Values.isNull(Row) ? 0 : sizeof(T);
    });
  return Size;
}

constexpr size_t FewestBytes = 512 << 10, BytesOfColumn = 32 << 10;

ColumnarWriter::ColumnarWriter(const FormatSpec &Spec, const FileRef &Target, size_t MostToHold)
    : File(Target.create()),
      BytesToHold(
          std::min(MostToHold, std::max(FewestBytes, BytesOfColumn * Spec.Columns.size()))) {
  for (const Field &Column : Spec.Columns)
    Held.push_back(Vector::create(Column.Ty));
}

size_t ColumnarWriter::unencodedBytes() const {
  size_t Bytes = 0;
  for (const VectorPtr &Values : Held)
    Bytes += Values->bytes();
  return Bytes;
}

void ColumnarWriter::write(const Batch &Rows) {
  for (size_t I = 0; I < Held.size(); ++I)
    Held[I]->appendRange(*Rows[I], 0, Rows.Rows);
  HeldRows += Rows.Rows;
  if (HeldRows && unencodedBytes() >= BytesToHold)
    flush(false);
}

void ColumnarWriter::flush(bool IsLast) {
  try {
    writeHeld(Held, HeldRows, IsLast);
  } catch (const Error &) {
    throw;
  } catch (const std::bad_alloc &) {
    throw;
  } catch (const std::exception &Problem) {
    fail(ErrorMsg::FILE_ERROR, "cannot write '{}': {}", File->path(), Problem.what());
  }
  EncodedBytes = IsLast ? 0 : encodedBytes();
  RowCount += std::exchange(HeldRows, 0);
  for (VectorPtr &Values : Held) {
    RawDataSize += rawSize(*Values);
    Values = Vector::create(Values->type());
  }
}

WrittenFile ColumnarWriter::finish() {
  flush(true);
  File->close();
  return {File->path(), RowCount, File->size(), RawDataSize};
}

} // namespace hivec
