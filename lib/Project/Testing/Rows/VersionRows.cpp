#include "Project/Testing/Rows/VersionRows.h"

#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace hivec {

/// Rows with that column as the text that Hive prints, which columns of any two types have.
static void showAsText(TestRows &Rows, size_t Index) {
  const Vector &Cells = *Rows.Values[Index];
  VectorPtr Texts = Vector::create(Type::string());
  for (size_t Row = 0; Row < Cells.size(); ++Row)
    if (Cells.isNull(Row))
      Texts->appendNull();
    else
      Texts->append<StringRef>(cellToString(Cells, Row, Rows.Rules));
  Rows.Columns[Index].Ty = Type::string();
  Rows.Values[Index] = std::move(Texts);
}

static std::string describeRowDifferences(const YamlFile &File, ProducedRows First,
                                          TestRows Other) {
  TestRows &Rows = First.Rows;
  if (Rows.Columns.size() != Other.Columns.size())
    return fmt::format("- {} columns\n+ {} columns\n", Rows.Columns.size(), Other.Columns.size());
  std::string Lines;
  for (size_t Index : llvm::seq(Rows.Columns.size())) {
    const Field &Was = Rows.Columns[Index], &Is = Other.Columns[Index];
    if (Was.Ty != Is.Ty) {
      Lines += fmt::format("- {0} is {1}\n+ {0} is {2}\n", Was.Name, Was.Ty->name(), Is.Ty->name());
      showAsText(Rows, Index);
      showAsText(Other, Index);
      First.Options.Allowances.clear();
    }
  }
  Other.Columns = Rows.Columns;
  if (llvm::is_contained(Rows.Named, true))
    Lines += Comparison(File, Rows, Other, First.Options).describe();
  return Lines;
}

std::string describeDifferences(const YamlFile &File, const Produce &First, StringRef FirstVersion,
                                const Produce &Other, StringRef OtherVersion) {
  std::string Text;
  for (const auto &[Name, Before] : First)
    if (auto After = Other.find(Name); After != Other.end())
      if (std::string Lines = describeRowDifferences(File, Before, After->second.Rows);
          !Lines.empty())
        Text += fmt::format("{} differs (- Hive {}, + Hive {}):\n{}", Name, FirstVersion,
                            OtherVersion, Lines);
  return Text;
}

void ignoreUnsteadyColumns(const YamlFile &File, Produce &First, const Produce &Again) {
  for (auto &[Name, Produced] : First) {
    auto Second = Again.find(Name);
    if (Second == Again.end() || Second->second.Rows.Columns != Produced.Rows.Columns)
      continue;
    TestRows OneColumn = Produced.Rows;
    for (size_t Index : llvm::seq(OneColumn.Columns.size())) {
      OneColumn.Named.assign(OneColumn.Columns.size(), false);
      OneColumn.Named[Index] = true;
      Produced.Rows.Named[Index] =
          Comparison(File, OneColumn, Second->second.Rows, Produced.Options).passed();
    }
  }
}

} // namespace hivec
