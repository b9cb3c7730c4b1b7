#include "Project/Testing/Rows/Comparison.h"

#include "Basic/Error.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec {

using Allowance = CompareOptions::Allowance;

ArrayRef<std::string> CompareOptions::keys() {
  static const std::string Keys[] = {"tolerance", "unordered-arrays", "partial-structs", "ordered"};
  return Keys; // In the order of the kinds of allowance.
}

/// 0.01 or 1%, or a mapping of `absolute` and `relative`.
static void readTolerance(const YamlFile &File, const YAML::Node &Node, Allowance &Out) {
  auto Read = [&](const YAML::Node &Value, double &Bound) {
    std::string Written = File.scalar(Value);
    StringRef Text = Written;
    bool IsPercent = Text.consume_back("%");
    double Number = 0;
    if (!parseDouble(Text.trim(), Number) || !std::isfinite(Number) || Number < 0)
      File.reject(Value, fmt::format("'{}' is no tolerance; write it as 0.001 or 0.1%", Written));
    (IsPercent ? Out.Relative : Bound) = IsPercent ? Number / 100 : Number;
  };
  if (!Node.IsMap())
    return Read(Node, Out.Absolute);
  for (const auto &[Name, Value] : File.entries(Node))
    if (Name == "absolute" || Name == "relative")
      Read(Value, Name == "absolute" ? Out.Absolute : Out.Relative);
}

void CompareOptions::read(const YamlFile &File, const YAML::Node &Map, bool IsOfTable) {
  if (Map["ordered"])
    Ordered = File.flag(Map["ordered"]);
  for (Allowance::Kind K :
       {Allowance::Tolerance, Allowance::UnorderedArrays, Allowance::PartialStructs}) {
    const YAML::Node Node = Map[keys()[K]];
    if (!Node)
      continue;
    llvm::erase_if(Allowances, [&](const Allowance &Each) { return Each.K == K; });
    auto Add = [&](std::string Path) -> Allowance & {
      int Line = IsOfTable && !Path.empty() ? Node.Mark().line + 1 : 0;
      return Allowances.emplace_back(Allowance{.K = K, .Path = std::move(Path), .Line = Line});
    };
    if (K == Allowance::Tolerance) {
      readTolerance(File, Node, Add(""));
      for (const auto &[Name, Value] : File.entries(Node.IsMap() ? Node : YAML::Node())) {
        if (Name == "absolute" || Name == "relative")
          continue;
        if (Value.IsMap())
          File.checkKeys(Value, {"absolute", "relative"});
        readTolerance(File, Value, Add(Name));
      }
    } else if (bool IsOn = false; YAML::convert<bool>::decode(Node, IsOn)) {
      if (IsOn)
        Add("");
    } else {
      for (std::string &Path : File.scalars(Node))
        if (!Path.empty())
          Add(std::move(Path));
    }
  }
}

/// Applies Option to what Path names in a type, through arrays and maps. Gives whether it bore on
/// anything.
static bool relax(MatchRules &Rules, const Type *Ty, StringRef Path, const Allowance &Option) {
  bool Applied = false;
  if (Path.empty()) {
    if (Option.K == Allowance::Tolerance && Ty->isNumeric() && !Ty->isIntegral()) {
      std::tie(Rules.Absolute, Rules.Relative) = std::pair(Option.Absolute, Option.Relative);
      Applied = true;
    } else if (Option.K == Allowance::UnorderedArrays && Ty->is(TypeKind::Array)) {
      Applied = Rules.InAnyOrder = true;
    } else if (Option.K == Allowance::PartialStructs && Ty->is(TypeKind::Struct)) {
      Applied = Rules.IsPartial = true;
    }
  }
  for (auto [Index, Part] : llvm::enumerate(Ty->fields())) {
    StringRef Rest = Path;
    if (Ty->is(TypeKind::Map) && Index == 0)
      continue;
    if (Path.empty() || !Ty->is(TypeKind::Struct) ||
        (Rest.consume_front_insensitive(Part.Name) && (Rest.empty() || Rest.consume_front("."))))
      Applied |= relax(Rules.Parts[Index], Part.Ty, Rest, Option);
  }
  return Applied;
}

static MatchRules rulesFor(const YamlFile &File, ArrayRef<Field> Columns,
                           const CompareOptions &Options) {
  const Type *Row = Type::structOf(Columns);
  MatchRules Rules = MatchRules::exactly(Row);
  std::vector<Allowance> WidestFirst = Options.Allowances;
  std::ranges::stable_sort(WidestFirst, {}, [](const Allowance &Each) { return Each.Path.size(); });
  static constexpr StringRef Needs[] = {"a float, double or decimal", "an array", "a struct"};
  for (const Allowance &Each : WidestFirst)
    if (!relax(Rules, Row, Each.Path, Each) && Each.Line)
      fail(ErrorMsg::INVALID_SETTING, "{}:{}: '{}' names '{}', which is no column or field with {}",
           File.path(), Each.Line, CompareOptions::keys()[Each.K], Each.Path, Needs[Each.K]);
  Rules.IsPartial = false; // Which columns count does not differ from row to row.
  return Rules;
}

/// Unless its struct is partial, a field that is left out is NULL.
static void fillOmitted(TestValue &Value, const MatchRules &Rules) {
  for (TestValue &Item : Value.Items)
    if (Item.K != TestValue::Omitted)
      fillOmitted(Item, Rules.Parts[Item.Part]);
    else if (!Rules.IsPartial)
      Item.K = TestValue::Null;
}

/// Omits from the Actual values of one type those fields that all the Expected ones omit.
static void narrow(ArrayRef<const TestValue *> Expected, ArrayRef<TestValue *> Actual,
                   size_t NumParts) {
  std::vector<std::vector<const TestValue *>> Olds(NumParts);
  std::vector<std::vector<TestValue *>> News(NumParts);
  for (const TestValue *Value : Expected)
    for (const TestValue &Item : Value->Items)
      Olds[Item.Part].push_back(&Item);
  for (TestValue *Value : Actual)
    for (TestValue &Item : Value->Items)
      News[Item.Part].push_back(&Item);
  for (auto [Old, New] : llvm::zip(Olds, News)) {
    if (Old.empty())
      continue;
    if (llvm::any_of(Old, [](const TestValue *Item) { return Item->K != TestValue::Omitted; }))
      narrow(Old, New, Old[0]->Ty->fields().size());
    else
      for (TestValue *Item : New)
        *Item = {TestValue::Omitted, Item->Ty, Item->Key, Item->Part};
  }
}

/// Lines of bare separators at the end of a CSV file stand for rows of NULLs, if there are such.
static void dropPadded(Comparison &Rows, size_t Padding) {
  auto IsBlank = std::mem_fn(&TestValue::isBlank);
  ptrdiff_t Surplus = llvm::count_if(Rows.Actual, IsBlank) - llvm::count_if(Rows.Expected, IsBlank);
  Surplus = std::min(Surplus, ptrdiff_t(Padding));
  for (auto Row = Rows.Actual.end(); Surplus > 0 && Row != Rows.Actual.begin();)
    if ((--Row)->isBlank()) {
      Row = Rows.Actual.erase(Row);
      --Surplus;
    } else if (Rows.Ordered) {
      break;
    }
}

Comparison::Comparison(const YamlFile &File, const TestRows &ExpectedRows,
                       const TestRows &ActualRows, const CompareOptions &Options)
    : Rules(rulesFor(File, ExpectedRows.Columns, Options)), Ordered(Options.Ordered) {
  std::vector<bool> Chosen = ExpectedRows.Named;
  if (!llvm::is_contained(Chosen, true))
    Chosen.flip();
  Expected = ExpectedRows.valuesOf(Chosen);
  Actual = ActualRows.valuesOf(Chosen);
  for (TestValue &Row : Expected)
    for (TestValue &Cell : Row.Items)
      fillOmitted(Cell, Rules.Parts[Cell.Part]);
  narrow(llvm::to_vector(llvm::make_pointer_range(Expected)),
         llvm::to_vector(llvm::make_pointer_range(Actual)), Chosen.size());
  dropPadded(*this, ExpectedRows.Padding);
  Steps = alignValues(Expected, Actual, Rules, !Ordered);
}

bool Comparison::passed() const {
  return llvm::all_of(Steps, [](const MatchStep &Step) { return Step.K == MatchStep::Same; });
}

/// Adds the paths of the fields in which two structs differ. Gives how many others are compared.
static size_t findDifferences(const TestValue &Expected, const TestValue &Actual,
                              const MatchRules &Rules, const std::string &Prefix,
                              std::vector<std::string> &Paths) {
  size_t Common = 0;
  for (auto [Old, New, OfField] : llvm::zip(Expected.Items, Actual.Items, Rules.Parts))
    if (matches(Old, New, OfField))
      Common += Old.K != TestValue::Omitted;
    else if (Old.K == TestValue::Struct && New.K == TestValue::Struct)
      Common += findDifferences(Old, New, OfField, Prefix + Old.Key + ".", Paths);
    else
      Paths.push_back(Prefix + Old.Key);
  return Common;
}

/// Sorted, the rows with one key come together.
static std::vector<std::string> sortedDifferences(const Comparison &Rows) {
  std::vector<std::string> Lines;
  for (const MatchStep &Step : Rows.Steps) {
    if (Step.K == MatchStep::Removed || Step.K == MatchStep::Changed)
      Lines.push_back(fmt::format("- {}\n", formatTestValue(Rows.Expected[Step.Expected])));
    if (Step.K == MatchStep::Added || Step.K == MatchStep::Changed)
      Lines.push_back(fmt::format("+ {}\n", formatTestValue(Rows.Actual[Step.Actual])));
  }
  std::ranges::sort(Lines, {}, [](StringRef Line) { return Line.drop_front(); });
  return Lines;
}

/// Each missing row comes with its counterpart, and with the fields that tell them apart.
static std::vector<std::string> pairedDifferences(const Comparison &Rows) {
  std::vector<std::string> Differences;
  auto Show = [&](char Sign, ArrayRef<TestValue> Side, size_t Row, StringRef Remark = "") {
    Differences.back() +=
        fmt::format("{} {}{}{}\n", Sign, Rows.Ordered ? fmt::format("row {}: ", Row + 1) : "",
                    formatTestValue(Side[Row]), Remark);
  };
  for (const MatchStep &Step : Rows.Steps) {
    if (Step.K == MatchStep::Same)
      continue;
    Differences.emplace_back();
    if (Step.K != MatchStep::Added)
      Show('-', Rows.Expected, Step.Expected);
    if (Step.K != MatchStep::Removed)
      Show('+', Rows.Actual, Step.Actual,
           Step.isMove() ? fmt::format("  (out of order: expected as row {})", Step.Expected + 1)
                         : "");
    std::vector<std::string> Paths;
    if (Step.K == MatchStep::Changed &&
        findDifferences(Rows.Expected[Step.Expected], Rows.Actual[Step.Actual], Rows.Rules, "",
                        Paths))
      Differences.back() += fmt::format("  ^ differs in {}\n", llvm::join(Paths, ", "));
  }
  return Differences;
}

std::string Comparison::describe() const {
  constexpr size_t MostShown = 100;
  constexpr ptrdiff_t MostReadAtAGlance = 3;
  auto IsCompared = [](const TestValue &Cell) { return Cell.K != TestValue::Omitted; };
  // Under lenient rules, not all that looks different is.
  bool IsPlain =
      !Ordered && Rules.isExact() &&
      (Expected.empty() || llvm::count_if(Expected[0].Items, IsCompared) <= MostReadAtAGlance);
  std::vector<std::string> Differences =
      IsPlain ? sortedDifferences(*this) : pairedDifferences(*this);
  std::string Text = llvm::join(ArrayRef(Differences).take_front(MostShown), "");
  if (Differences.size() > MostShown)
    Text += fmt::format("and {} more\n", Differences.size() - MostShown);
  return Text;
}

} // namespace hivec
