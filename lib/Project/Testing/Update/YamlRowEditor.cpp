// The edit follows the written value and the compared one down together, and touches only the
// innermost parts that do not match. No comment is lost: those of a value that goes stay in its
// place, on lines of their own.
#include "Project/Testing/Update/YamlRowEditor.h"

#include "Basic/Error.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

class YamlRowEditor {
public:
  YamlRowEditor(const YamlLayout &Layout, StringRef LineEnd, ArrayRef<size_t> Order = {})
      : Layout(Layout), Text(Layout.source()->text()), Break(LineEnd), Order(Order) {}

  /// A list, with what is to become of its items.
  struct ListChange {
    const YamlSpan &Span;
    ArrayRef<TestValue> Expected, Actual;
    const MatchRules &Rules;
    ArrayRef<MatchStep> Steps;
    YamlSpan::Kind RowForm = YamlSpan::Map; ///< What new rows are to be, like the old ones.
  };

  void editRows(const ListChange &List) {
    const YamlSpan &Span = List.Span;
    if (!Span.Items.empty() || !Span.Parent->isBlock() ||
        !Layout.comments(Span.Opened, Span.End).empty())
      return editList(List);
    Edits.erase(Span.Opened, Span.End);
    for (const MatchStep &Step : List.Steps)
      Edits.insert(nextLine(Span.End),
                   line(column(Span.Parent->Content) + 2, "- " + newItem(List, Step)));
  }

  void editText(const YamlSpan &Span, StringRef NewText) {
    size_t First = nextLine(Span.Content);
    if (Text[Span.Content] != '|' || Span.End <= First)
      return replace(Span, formatYamlText(NewText));
    size_t Indent = column(Text.find_first_not_of(" \r\n", First));
    std::string Lines;
    for (StringRef Line : llvm::split(NewText.rtrim('\n'), '\n'))
      Lines += line(Line.empty() ? 0 : Indent, Line.str());
    Edits.replace(First, nextLine(Span.End), Lines);
  }

  TextEdits Edits;

private:
  size_t lineStart(size_t At) const { return Text.rfind('\n', At) + 1; }
  size_t nextLine(size_t At) const { return std::min(Text.find('\n', At), Text.size()) + 1; }
  size_t column(size_t At) const { return At - lineStart(At); }
  bool startsLine(size_t At) const { return Text.slice(lineStart(At), At).trim().empty(); }
  StringRef restOfLine(size_t At) const { return Text.slice(At, nextLine(At)).trim(); }
  size_t skipSpaces(size_t At) const {
    return std::min(Text.find_first_not_of(' ', At), Text.size());
  }
  std::string line(size_t Indent, const std::string &Content) const {
    return std::string(Indent, ' ') + Content + Break;
  }
  /// As the file has it, whose line ends may be lone CRs.
  std::string written(size_t Begin, size_t End) const {
    std::string Copy = Text.slice(Begin, End).str() + (End > Text.size() ? Break : "");
    if (Break == "\r")
      std::ranges::replace(Copy, '\n', '\r');
    return Copy;
  }

  void refuseIfAliased(const YamlSpan &Span) const {
    if (!Span.FirstAlias)
      return;
    const SourceFile &File = *Layout.source();
    fail(ErrorMsg::INVALID_SETTING,
         "{}:{}: --update would break this file: '{}' is shared with the alias in line {}; change "
         "the rows by hand",
         File.name(), File.position(Span.Begin).Line, Span.Anchor,
         File.position(Span.FirstAlias->Begin).Line);
  }
  void refuseIfAnyAliased(const YamlSpan &Span) const {
    refuseIfAliased(Span);
    for (const YamlSpan *Item : Span.Items)
      refuseIfAnyAliased(*Item);
  }

  /// Replaces a range that lies within lines.
  void replaceKeepingComments(size_t Begin, size_t End, std::string New, size_t Indent) {
    std::vector<StringRef> Comments = Layout.comments(Begin, End);
    for (StringRef Comment : Comments)
      New += Break + std::string(Indent, ' ') + Comment.str();
    if (!Comments.empty() && !restOfLine(End).empty())
      New += Break + std::string(Indent, ' ');
    Edits.replace(Begin, End, std::move(New));
  }

  void replace(const YamlSpan &Span, std::string New) {
    for (const YamlSpan *Item : Span.Items)
      refuseIfAnyAliased(*Item);
    bool HasColon = Span.Indicator != YamlSpan::None || Span.Parent->K != YamlSpan::Map;
    bool IsOwnStart = !Span.isBlock() && Span.Content != Span.End;
    if (Span.TagEnd)
      Edits.erase(Span.TagBegin, IsOwnStart ? skipSpaces(Span.TagEnd) : Span.TagEnd);
    replaceKeepingComments(IsOwnStart ? Span.Content : Span.Opened, Span.End,
                           (IsOwnStart ? ""
                            : HasColon ? " "
                                       : ": ") +
                               std::move(New),
                           column(Span.Parent->Content) + 2);
  }

  void editValue(const YamlSpan &Span, const TestValue &Expected, const TestValue &Actual,
                 const MatchRules &Rules) {
    if (matches(Expected, Actual, Rules))
      return;
    refuseIfAliased(Span);
    bool IsStruct = Expected.K == TestValue::Struct && Actual.K == TestValue::Struct;
    if (Expected.K == TestValue::Array && Actual.K == TestValue::Array &&
        Span.K == YamlSpan::List) {
      editList({Span, Expected.Items, Actual.Items, Rules.Parts[0],
                alignValues(Expected.Items, Actual.Items, Rules.Parts[0], Rules.InAnyOrder)});
    } else if (IsStruct && Span.K == YamlSpan::List) {
      for (auto [Item, Index] : llvm::zip(Span.Items, Order))
        editValue(*Item, Expected.Items[Index], Actual.Items[Index], Rules.Parts[Index]);
    } else if (IsStruct && Span.K == YamlSpan::Scalar) {
      editValue(Span, Expected.Items[Order[0]], Actual.Items[Order[0]], Rules.Parts[Order[0]]);
    } else if (Span.K == YamlSpan::Map && (IsStruct || hasSameKeys(Span, Expected, Actual))) {
      editEntries(Span, Expected, Actual, Rules);
    } else if (IsStruct && Span.Target && Span.Target->K == YamlSpan::Map) {
      std::string Merged = "{<<: " + written(Span.Content, Span.End);
      for (auto [Old, New] : llvm::zip(Expected.Items, Actual.Items))
        if (!matches(Old, New, Rules.Parts[Old.Part]))
          Merged += ", " + formatTestEntry(New);
      replace(Span, Merged + "}");
    } else {
      std::string New = formatTestValue(Actual);
      char Quote = Span.K == YamlSpan::Scalar ? Text[Span.Content] : ' ';
      bool KeepsQuotes = (Quote == '"' || Quote == '\'') && New == Actual.Text;
      replace(Span, KeepsQuotes ? Quote + New + Quote : New);
    }
  }

  /// Null for a key that is left out, or merged in.
  static const YamlSpan *valueOf(const YamlSpan &Map, StringRef Key, bool InAnyCase) {
    for (size_t Index = 0; Index + 1 < Map.Items.size(); Index += 2) {
      const YamlSpan *Name = Map.Items[Index];
      std::string Written = formatYamlText((Name->Target ? Name->Target : Name)->Value);
      if (InAnyCase ? Key.equals_insensitive(Written) : Key == Written)
        return Map.Items[Index + 1];
    }
    return nullptr;
  }

  static bool hasSameKeys(const YamlSpan &Map, const TestValue &Expected, const TestValue &Actual) {
    return Expected.K == Actual.K &&
           llvm::equal(Expected.Items, Actual.Items, [&](const auto &Old, const auto &New) {
             return Old.Key == New.Key && valueOf(Map, Old.Key, /*InAnyCase=*/false);
           });
  }

  void editEntries(const YamlSpan &Map, const TestValue &Expected, const TestValue &Actual,
                   const MatchRules &Rules) {
    std::vector<std::string> Added;
    for (auto [Old, New] : llvm::zip(Expected.Items, Actual.Items))
      if (const YamlSpan *Value = valueOf(Map, Old.Key, Expected.K == TestValue::Struct))
        editValue(*Value, Old, New, Rules.Parts[Old.Part]);
      else if (!matches(Old, New, Rules.Parts[Old.Part]))
        Added.push_back(formatTestEntry(New));
    if (Added.empty())
      return;
    if (Map.Items.empty())
      Edits.insert(Map.Content + 1, llvm::join(Added, ", "));
    else if (Map.IsFlow)
      Edits.insert(Map.Items.back()->End, ", " + llvm::join(Added, ", "));
    else
      for (const std::string &Entry : Added)
        Edits.insert(nextLine(Map.End), line(column(Map.Content), Entry));
  }

  std::string newItem(const ListChange &List, const MatchStep &Step) const {
    const TestValue &Item = List.Actual[Step.Actual];
    if (List.RowForm == YamlSpan::Map)
      return formatTestValue(Item);
    if (List.RowForm == YamlSpan::Scalar)
      return formatTestValue(Item.Items[Order[0]]);
    auto Values = llvm::map_range(Order, [&](size_t I) { return formatTestValue(Item.Items[I]); });
    return "[" + llvm::join(Values, ", ") + "]";
  }

  static bool stays(const MatchStep &Step) {
    return Step.K == MatchStep::Same || Step.K == MatchStep::Changed;
  }

  void editItem(const ListChange &List, const MatchStep &Step) {
    editValue(*List.Span.Items[Step.Expected], List.Expected[Step.Expected],
              List.Actual[Step.Actual], List.Rules);
  }

  void editList(const ListChange &List) {
    const YamlSpan &Span = List.Span;
    if (Span.isBlock() && startsLine(Span.Content))
      return editBlockList(List);
    if (Span.IsFlow && llvm::any_of(List.Steps, stays))
      return editFlowList(List);
    std::vector<std::string> Items;
    for (const MatchStep &Step : List.Steps)
      if (Step.K != MatchStep::Removed)
        Items.push_back(newItem(List, Step));
    replace(Span, "[" + llvm::join(Items, ", ") + "]");
  }

  void editBlockList(const ListChange &List) {
    ArrayRef<YamlSpan *> Items = List.Span.Items;
    size_t Indent = column(List.Span.Content);
    // An item's lines begin with the comments above it, which move with it.
    auto Boundary = [&](size_t Index) {
      return Index ? nextLine(Items[Index - 1]->End) : lineStart(List.Span.Content);
    };
    if (List.Actual.empty())
      Edits.insert(List.Span.Opened, " []");
    size_t Passed = 0;
    for (const MatchStep &Step : List.Steps) {
      if (Step.K == MatchStep::Added) {
        Edits.insert(Boundary(Passed),
                     Step.isMove() ? written(Boundary(Step.Expected), Boundary(Step.Expected + 1))
                                   : line(Indent, "- " + newItem(List, Step)));
        continue;
      }
      const YamlSpan &Item = *Items[Passed++];
      if (stays(Step)) {
        editItem(List, Step);
      } else if (Step.isMove()) {
        Edits.erase(Boundary(Passed - 1), Boundary(Passed));
      } else {
        refuseIfAnyAliased(Item);
        std::string Kept;
        for (StringRef Comment : Layout.comments(Item.Indicator, Boundary(Passed)))
          Kept += line(Indent, Comment.str());
        Edits.replace(lineStart(Item.Indicator), Boundary(Passed), Kept);
      }
    }
  }

  void removeFromFlow(const YamlSpan &Item, bool IsMove) {
    size_t End = Item.End;
    if (Item.Comma == skipSpaces(End))
      End = Item.Comma + 1;
    else if (Item.Comma != YamlSpan::None)
      Edits.erase(Item.Comma, Item.Comma + 1);
    bool IsAlone = startsLine(Item.Begin);
    if (IsAlone || !restOfLine(End).starts_with("#"))
      End = skipSpaces(End);
    if (!IsMove)
      refuseIfAnyAliased(Item);
    if (!IsMove && !Layout.comments(Item.Begin, End).empty())
      replaceKeepingComments(Item.Begin, End, "", column(Item.Begin));
    else if (IsAlone && restOfLine(End).empty())
      Edits.erase(lineStart(Item.Begin), nextLine(End));
    else
      Edits.erase(Item.Begin, End);
  }

  void editFlowList(const ListChange &List) {
    ArrayRef<YamlSpan *> Items = List.Span.Items;
    std::vector<std::string> Pending;
    const YamlSpan *Last = nullptr;
    for (const MatchStep &Step : List.Steps) {
      const YamlSpan *Item = Step.Expected == MatchStep::None ? nullptr : Items[Step.Expected];
      if (Step.K == MatchStep::Added) {
        Pending.push_back(Item ? written(Item->Begin, Item->End) : newItem(List, Step));
      } else if (Step.K == MatchStep::Removed) {
        removeFromFlow(*Item, Step.isMove());
      } else {
        Last = Item;
        std::string Gap =
            startsLine(Item->Begin) ? Break + std::string(column(Item->Begin), ' ') : " ";
        for (const std::string &New : std::exchange(Pending, {}))
          Edits.insert(Item->Begin, fmt::format("{},{}", New, Gap));
        editItem(List, Step);
      }
    }
    endFlowList(*Last, Pending, /*WithComma=*/Items.back()->Comma != YamlSpan::None);
  }

  /// Makes Added follow Last, the last item that stays.
  void endFlowList(const YamlSpan &Last, ArrayRef<std::string> Added, bool WithComma) {
    bool HasComma = Last.Comma != YamlSpan::None;
    size_t End = HasComma ? Last.Comma + 1 : Last.End;
    bool EndsLine = restOfLine(End).empty() || restOfLine(End).starts_with("#");
    if (!Added.empty() && startsLine(Last.Begin) && EndsLine) {
      if (!HasComma)
        Edits.insert(Last.End, ",");
      for (const std::string &New : Added)
        Edits.insert(nextLine(End), line(column(Last.Begin),
                                         WithComma || &New != &Added.back() ? New + "," : New));
      return;
    }
    for (const std::string &New : Added)
      Edits.insert(Last.End, ", " + New);
    if (HasComma && !WithComma)
      Edits.erase(Last.Comma, EndsLine ? End : skipSpaces(End));
  }

  const YamlLayout &Layout;
  StringRef Text;
  std::string Break;
  ArrayRef<size_t> Order;
};

/// A column that no row names is not compared. So where only rows that go name one, the first that
/// stays is made to differ there, and gets its NULL written out.
void keepColumnsNamed(const YAML::Node &List, std::vector<TestValue> &Expected,
                      ArrayRef<MatchStep> Steps) {
  std::set<std::string> Named;
  TestValue *First = nullptr;
  for (const MatchStep &Step : Steps) {
    if (Step.Expected == MatchStep::None)
      return; // A new row names them all.
    if (Step.Actual == MatchStep::None)
      continue;
    if (List[Step.Expected].IsSequence() || List[Step.Expected].IsScalar())
      return;
    for (const auto &Entry : List[Step.Expected])
      Named.insert(StringRef(formatYamlText(Entry.first.Scalar())).lower());
    if (!First && !Step.isMove())
      First = &Expected[Step.Expected];
  }
  if (First)
    for (TestValue &Cell : First->Items)
      if (Cell.K == TestValue::Null && !Named.contains(StringRef(Cell.Key).lower()))
        Cell.K = Cell.Ty->isPrimitive() ? TestValue::Array : TestValue::Scalar;
}

} // namespace

TextEdits editYamlRows(const YamlLayout &Layout, StringRef LineEnd, const YAML::Node &List,
                       ArrayRef<size_t> Order, const Comparison &Rows) {
  YamlRowEditor Editor(Layout, LineEnd, Order);
  auto AreAll = [&](YAML::NodeType::value Form) {
    return List.size() > 0 &&
           llvm::all_of(List, [&](const YAML::Node &Row) { return Row.Type() == Form; });
  };
  YamlSpan::Kind RowForm = AreAll(YAML::NodeType::Sequence) ? YamlSpan::List
                           : AreAll(YAML::NodeType::Scalar) ? YamlSpan::Scalar
                                                            : YamlSpan::Map;
  std::vector<TestValue> Expected = Rows.Expected;
  if (llvm::any_of(Rows.Steps, [](const MatchStep &Step) { return Step.K == MatchStep::Removed; }))
    keepColumnsNamed(List, Expected, Rows.Steps);
  Editor.editRows({Layout.spanOf(List), Expected, Rows.Actual, Rows.Rules, Rows.Steps, RowForm});
  return std::move(Editor.Edits);
}

TextEdits editYamlText(const YamlLayout &Layout, StringRef LineEnd, const YAML::Node &Scalar,
                       StringRef NewText) {
  YamlRowEditor Editor(Layout, LineEnd);
  Editor.editText(Layout.spanOf(Scalar), NewText);
  return std::move(Editor.Edits);
}

} // namespace hivec
