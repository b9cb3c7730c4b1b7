#include "Project/Testing/Update/Expectations.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Project/Testing/Update/CsvRowEditor.h"
#include "Project/Testing/Update/SharedFiles.h"
#include "Project/Testing/Update/YamlRowEditor.h"
#include "Project/TextFile.h"

namespace hivec {

void ExpectationUpdate::noteUses(const TestSpec &Test) {
  for (const Expectation &Each : Test.Expectations)
    Uses.push_back(&Each.Source);
  for (const TestInput &Each : Test.Inputs)
    llvm::append_range(Uses, llvm::make_pointer_range(Each.Rows));
  llvm::append_range(RawPaths, rawPathsOf(Test));
}

StringRef ExpectationUpdate::lineEnd() const {
  size_t At = File.text().find('\n');
  if (At == std::string::npos)
    return "\n";
  if (At > 0 && File.text()[At - 1] == '\r')
    return "\r\n";
  return StringRef(readTextFile(File.path())).substr(At).starts_with("\r") ? "\r" : "\n";
}

/// How often Wanted is in Tree, once its aliases are written out.
static size_t countOccurrences(const YAML::Node &Tree, const YAML::Node &Wanted) {
  size_t Count = Tree.is(Wanted);
  for (const auto &Item : Tree)
    Count += countOccurrences(Tree.IsMap() ? Item.second : YAML::Node(Item), Wanted);
  return Count;
}

void ExpectationUpdate::refuseIfShared(const RowSource &Source) const {
  auto IsSame = [&](const RowSource *Other) {
    return Source.Path.empty() ? Other->Rows.is(Source.Rows)
                               : !Other->Path.empty() && localDisk().realPath(Other->Path) ==
                                                             localDisk().realPath(Source.Path);
  };
  size_t Occurrences = 0;
  for (const YAML::Node &Document : File.documents())
    Occurrences += Source.Path.empty() ? countOccurrences(Document, Source.Rows) : 0;
  if (Occurrences > 1)
    File.reject(Source.Rows, "--update would break this file: these rows are shared through an "
                             "alias; write them out where they differ, or change them by hand");
  auto HoldsIt = [&](StringRef Raw) {
    return !Source.Path.empty() && path::isWithin(localDisk().realPath(Source.Path), Raw);
  };
  if (llvm::count_if(Uses, IsSame) > 1 || llvm::any_of(RawPaths, HoldsIt))
    File.reject(Source.Rows, "--update leaves these rows alone, as they are shared with another "
                             "case or table; give this one its own, or change them by hand");
  if (Source.Path.empty())
    return;
  if (std::optional<std::string> Other = Shared.findOtherReader(Source.Path, File.path()))
    File.reject(Source.Rows, fmt::format("--update leaves '{}' alone, as {} uses it too; give this "
                                         "test a file of its own, or change it by hand",
                                         Source.Rows.Scalar(), *Other));
}

std::string ExpectationUpdate::updatedCsv(const Expectation &Expected,
                                          const TestRows &Actual) const {
  const RowSource &Source = Expected.Source;
  std::unique_ptr<CsvFile> Csv = Source.openCsv(File, Actual.Columns);
  if (Csv->Header.Values.empty()) {
    std::string Header;
    for (const std::string &Name : Source.namesAmong(Actual.Columns))
      Header += (Header.empty() ? "" : std::string{Csv->Separator}) + Csv->printCell(Name);
    Csv = Source.openCsv(File, Actual.Columns, Header + Csv->lineEnd().str());
  }
  TestRows Written = readTestRows(File, *Csv, Actual.Columns, Actual.Rules);
  std::string Text = editCsvRows(*Csv, Written, {File, Written, Actual, Expected.Options});
  TestRows Reread =
      readTestRows(File, *Source.openCsv(File, Actual.Columns, Text), Actual.Columns, Actual.Rules);
  if (!Comparison(File, Reread, Actual, Expected.Options).passed())
    File.reject(Source.Rows, "--update cannot write these rows as CSV so that they read back");
  return Text;
}

void ExpectationUpdate::replace(const Expectation &Expected, const TestRows &Actual) {
  const RowSource &Source = Expected.Source;
  refuseIfShared(Source);
  if (!Source.Path.empty()) {
    CsvTexts.emplace(Source.Path, updatedCsv(Expected, Actual));
    return;
  }
  if (Source.isCsv()) {
    Edits.append(editYamlText(Layout, lineEnd(), Source.Rows, updatedCsv(Expected, Actual)));
  } else {
    TestRows Written = readTestRows(File, Source, Actual.Columns, Actual.Rules);
    Edits.append(editYamlRows(Layout, lineEnd(), Source.Rows, Written.Order,
                              {File, Written, Actual, Expected.Options}));
  }
  Changes.push_back({Expected, Actual});
}

/// Whether New has the actual rows where Old has changed ones, and else is the same.
bool ExpectationUpdate::readsBack(const YAML::Node &Old, const YAML::Node &New,
                                  const YamlFile &NewFile) const {
  for (const auto &[Expected, Actual] : Changes)
    if (const RowSource &Was = Expected.Source; Was.Rows.is(Old)) {
      RowSource Source{New, Was.Partition, "", Was.Names, Was.Csv, Was.ChoosesColumns};
      return !New.IsMap() &&
             Comparison(NewFile, readTestRows(NewFile, Source, Actual.Columns, Actual.Rules),
                        Actual, Expected.Options)
                 .passed();
    }
  if (Old.Type() != New.Type() || Old.size() != New.size() || Old.Scalar() != New.Scalar())
    return false;
  return std::equal(Old.begin(), Old.end(), New.begin(), [&](const auto &Was, const auto &Is) {
    return Old.IsMap() ? readsBack(Was.first, Is.first, NewFile) &&
                             readsBack(Was.second, Is.second, NewFile)
                       : readsBack(Was, Is, NewFile);
  });
}

static std::vector<StringRef> sortedComments(const YamlLayout &Layout) {
  std::vector<StringRef> Comments = Layout.comments();
  llvm::sort(Comments);
  return Comments;
}

std::string ExpectationUpdate::updatedTestFile() const {
  std::string OnDisk = readTextFile(File.path());
  if (YamlFile(File.path(), OnDisk).text() != File.text())
    fail(ErrorMsg::FILE_ERROR, "{} changed while its tests ran; run --update again", File.path());
  std::string Text = Edits.apply(OnDisk, lineEnd()), Problem = "it would not read back";
  try {
    YamlFile New(File.path(), Text);
    auto Agree = [&](const auto &Was, const auto &Is) { return readsBack(Was, Is, New); };
    if (llvm::equal(File.documents(), New.documents(), Agree) &&
        sortedComments(Layout) == sortedComments(YamlLayout(New)))
      return Text;
  } catch (const Error &Failure) {
    Problem = Failure.Message;
  }
  File.reject(Changes[0].Expected.Source.Rows,
              fmt::format("--update would break this file ({}); change the rows by hand", Problem));
}

void ExpectationUpdate::save() const {
  if (!Changes.empty())
    replaceTextFile(File.path(), updatedTestFile());
  for (const auto &[Path, Text] : CsvTexts)
    replaceTextFile(Path, Text);
}

} // namespace hivec
