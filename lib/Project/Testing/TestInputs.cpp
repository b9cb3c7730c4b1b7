#include "Project/Testing/TestInputs.h"

#include "Driver/Session.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Storage/ExactRows.h"
#include "Storage/Writer.h"
#include "Vector/Text.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

static constexpr StringRef FileName = "000000_0";

static void appendTexts(std::vector<std::string> &Texts, const Batch &Rows, Conventions Rules) {
  for (size_t Row = 0; Row < Rows.Rows; ++Row)
    for (const BatchColumn &Column : Rows.Columns)
      Texts.push_back(formatTestValue(*Column.get(), Row, Rules));
}

/// Writes Rows as the table's own writer would, and gives the file's path.
static std::string writeAsDeclared(Session &TheSession, const FormatSpec &Spec, const Batch &Rows,
                                   StringRef Directory) {
  // A table that skips header and footer lines gets lines to skip.
  auto Padding = [&](StringRef Property) {
    size_t Lines = 0;
    return llvm::to_integer(Spec.get(Property), Lines) ? Lines : 0;
  };
  auto Padded = std::make_shared<Selection>(Padding("skip.header.line.count"), 0);
  llvm::append_range(*Padded, llvm::seq<uint32_t>(Rows.Rows));
  Padded->insert(Padded->end(), Padding("skip.footer.line.count"), 0);

  auto Factory =
      WriterFactory::create(Spec, TheSession.settings(), &TheSession.transaction().mounts());
  auto File =
      Factory->open(localDisk().at(Directory).child((FileName + Factory->extension()).str()));
  File->write(Rows.select(Padded));
  return File->finish().Path;
}

/// Whether the declared format gives Rows back unchanged. If so, Directory holds them.
static bool storeAsDeclared(Session &TheSession, const FormatSpec &Spec, const Batch &Rows,
                            StringRef Directory) {
  ScanOptions Options{.TableColumns = Spec.Columns,
                      .Config = &TheSession.settings(),
                      .Places = &TheSession.transaction().mounts()};
  llvm::append_range(Options.Projection, llvm::seq<unsigned>(Spec.Columns.size()));
  std::vector<std::string> Given, Read;
  appendTexts(Given, Rows, TheSession.settings());
  try {
    std::string Path = writeAsDeclared(TheSession, Spec, Rows, Directory);
    Scan::create(Spec, Options)
        ->forEachBatch(localDisk().status(Path).value_or(FileStatus()),
                       [&](const Batch &Next) { appendTexts(Read, Next, TheSession.settings()); });
  } catch (const Error &) {
    return false; // hivec lacks the format, or the format refuses these values.
  }
  return Read == Given;
}

void storeTestRows(Session &TheSession, const Table &T, const TestRows &Rows) {
  size_t Stored = T.Storage.Columns.size();
  std::map<std::vector<std::string>, Selection> ByPartition;
  for (uint32_t Row = 0; Row < Rows.size(); ++Row) {
    std::vector<std::string> Values;
    for (const VectorPtr &Key : llvm::drop_begin(Rows.Values, Stored)) {
      std::string Value = Key->isNull(Row) ? "" : cellToString(*Key, Row, TheSession.settings());
      Values.push_back(Value.empty() ? DefaultPartitionValue.str() : Value);
    }
    ByPartition[Values].push_back(Row);
  }

  Transaction &Txn = TheSession.transaction();
  std::vector<Field> Columns = formatSpec(T).Columns;
  Batch All{{Rows.Values.begin(), Rows.Values.begin() + ptrdiff_t(Stored)}, Rows.size()};
  for (const auto &[Values, Selected] : ByPartition) {
    PartitionPtr P = T.isPartitioned() ? Txn.catalog().getPartition(T, Values) : nullptr;
    if (T.isPartitioned() && !P)
      P = Txn.editor().addPartition(T, newPartition(T, Values));
    TableFormat &Format = Txn.formatOf(T, P.get());
    FormatSpec Spec = formatSpec(T, P.get());
    Batch Own = All.select(std::make_shared<Selection>(Selected));
    // The declared format comes first, for scripts that look at the files in another way.
    std::string Staged = Format.stage(T, P.get());
    if (Spec.Columns != Columns || !storeAsDeclared(TheSession, Spec, Own, Staged)) {
      Staged = Format.stage(T, P.get());
      writeExactRows(localDisk().at(Staged).child((FileName + ExactRowsExtension).str()), Columns,
                     Own);
    }
    Format.publish(T, P.get(), Staged, WriteMode::Overwrite);
  }
  Txn.commit();
}

} // namespace hivec
