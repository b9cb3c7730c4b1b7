#include "Driver/Client.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::string Outcome::failedLine() const {
  static constexpr StringRef Names[] = {"ParseException", "SemanticException", "Execution Error"};
  // The parser checks a few rules that Hive leaves to its analyzer; those have Hive's codes.
  bool HasHiveCode = Failure->Code < ErrorMsg::NOT_IMPLEMENTED;
  Phase Blamed = Reached == Parsing && HasHiveCode ? Analysis : Reached;
  return fmt::format("FAILED: {} [Error {}]: {}", Names[Blamed], int(Failure->Code),
                     Failure->Message);
}

void writeLines(ResultSink &Sink, StringRef ColumnName, StringRef Text) {
  Sink.begin({{ColumnName.str(), Type::string()}});
  VectorPtr Lines = Vector::create(Type::string());
  while (!Text.empty()) {
    auto [Line, Rest] = Text.split('\n');
    Lines->append<StringRef>(Line);
    Text = Rest;
  }
  if (Lines->size())
    Sink.write({{Lines}, Lines->size()});
}

void RecordingClient::begin(ArrayRef<Field> NewColumns) {
  Columns = NewColumns.vec();
  Values.clear();
  for (const Field &F : Columns)
    Values.push_back(Vector::create(F.Ty));
}

void RecordingClient::write(const Batch &Rows) {
  for (auto [Index, Into] : llvm::enumerate(Values))
    Into->appendRange(*Rows[Index], 0, Rows.Rows);
}

} // namespace hivec
