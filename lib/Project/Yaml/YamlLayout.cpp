// yaml-cpp's events say what comes next, so a cursor can follow them through a text that is known
// to be valid without parsing it again.
#include "Project/Yaml/YamlLayout.h"

#include "Basic/Encoding.h"
#include "Project/TextFile.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <yaml-cpp/eventhandler.h>

#include <sstream>

namespace hivec {

static bool isYamlSpace(char Character) { return StringRef(" \t\r\n").contains(Character); }

class YamlLayout::Scanner final : public YAML::EventHandler {
public:
  explicit Scanner(YamlLayout &Layout)
      : Layout(Layout), Text(Layout.Source->text()), Start(byteOrderMarkLength(Text)), At(Start) {}

  void OnDocumentStart(const YAML::Mark &) override { Anchored.clear(); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark &Mark, YAML::anchor_t Anchor) override {
    bool IsKey = expectsKey();
    YamlSpan &Span = begin(YamlSpan::Null, Mark, Anchor, "");
    StringRef Word = Text.substr(At).take_until(endsWord).split(':').first;
    bool StartsNextEntry = !IsKey && Text.substr(At + Word.size()).ltrim(' ').starts_with(":");
    if (!StartsNextEntry && llvm::is_contained<StringRef>({"~", "null", "Null", "NULL"}, Word))
      Span.End = At += Word.size();
    else
      leaveOut(Span);
  }

  void OnAlias(const YAML::Mark &Mark, YAML::anchor_t Anchor) override {
    YamlSpan &Span = begin(YamlSpan::Alias, Mark, YAML::NullAnchor, "");
    Span.End = At += Text.substr(At).take_until(endsWord).size();
    YamlSpan *Target = Anchored.at(Anchor);
    Span.Target = Target;
    if (!Target->FirstAlias)
      Target->FirstAlias = &Span;
  }

  void OnScalar(const YAML::Mark &Mark, const std::string &Tag, YAML::anchor_t Anchor,
                const std::string &Value) override {
    YamlSpan &Span = begin(YamlSpan::Scalar, Mark, Anchor, Tag);
    Span.Value = Value;
    if (peek() == '"' || peek() == '\'') {
      skipQuoted();
      Span.End = At;
      return;
    }
    Span.End = At;
    if (peek() == '|' || peek() == '>') {
      Span.End = At += Text.substr(At).take_until(isYamlSpace).size();
      while (peek() == ' ' || peek() == '\t')
        ++At;
      if (peek() == '#')
        takeComment();
    }
    // Without quotes, only white space differs between a value and its spelling.
    for (char Character : Value)
      if (!isYamlSpace(Character))
        Span.End = At = std::min(Text.find(Character, At), Text.size() - 1) + 1;
    if (Span.End == Span.Content)
      leaveOut(Span);
  }

  void OnSequenceStart(const YAML::Mark &Mark, const std::string &Tag, YAML::anchor_t Anchor,
                       YAML::EmitterStyle::value Style) override {
    open(begin(YamlSpan::List, Mark, Anchor, Tag), Style, '[');
  }
  void OnSequenceEnd() override { close(']'); }
  void OnMapStart(const YAML::Mark &Mark, const std::string &Tag, YAML::anchor_t Anchor,
                  YAML::EmitterStyle::value Style) override {
    open(begin(YamlSpan::Map, Mark, Anchor, Tag), Style, '{');
  }
  void OnMapEnd() override { close('}'); }

  /// Passes what is outside of any document's value.
  void skipTo(size_t Offset) {
    for (skipBlanks(); At < Offset; skipBlanks())
      ++At;
  }

private:
  static bool endsWord(char Character) {
    return isYamlSpace(Character) || StringRef(",]}").contains(Character);
  }
  char peek(size_t Ahead = 0) const { return At + Ahead < Text.size() ? Text[At + Ahead] : '\n'; }
  bool expectsKey() const {
    return !Open.empty() && Open.back()->K == YamlSpan::Map && Open.back()->Items.size() % 2 == 0;
  }

  void takeComment() {
    StringRef Comment = Text.slice(At, Text.find_first_of("\r\n", At));
    Layout.Comments[At] = Comment;
    At += Comment.size();
  }

  void skipBlanks() {
    while (At < Text.size() && (isYamlSpace(peek()) || peek() == '#'))
      if (peek() == '#')
        takeComment();
      else
        ++At;
  }

  void skipQuoted() {
    char Quote = Text[At++];
    while (At < Text.size()) {
      bool IsEscape = Quote == '"' ? peek() == '\\' : peek() == Quote && peek(1) == Quote;
      bool Closes = !IsEscape && peek() == Quote;
      At = std::min(At + 1 + IsEscape, Text.size());
      if (Closes)
        break;
    }
  }

  void skipComma(const YamlSpan &Parent) {
    skipBlanks();
    if (Parent.IsFlow && peek() == ',' && !Parent.Items.empty()) {
      Parent.Items.back()->Comma = At++;
      skipBlanks();
    }
  }

  /// Passes what stands between the parent's previous item and Span.
  void skipIndicator(YamlSpan &Span, const YamlSpan &Parent) {
    bool IsValue = Parent.K == YamlSpan::Map && !expectsKey();
    Span.Opened = IsValue ? Parent.Items.back()->End : At;
    IsValue ? skipBlanks() : skipComma(Parent);
    if (IsValue ? peek() == ':' : Parent.K == YamlSpan::List && !Parent.IsFlow) {
      Span.Indicator = At;
      Span.Opened = ++At;
    } else if (expectsKey() && peek() == '?' && isYamlSpace(peek(1))) {
      Span.Opened = ++At;
    } else if (!IsValue) {
      Span.Opened = At;
    }
  }

  YamlSpan &begin(YamlSpan::Kind K, const YAML::Mark &Mark, YAML::anchor_t Anchor, StringRef Tag) {
    YamlSpan &Span = Layout.Spans.emplace_back(YamlSpan{K});
    Layout.ByMark.try_emplace({Mark.pos, K}, &Span);
    if (Open.empty()) {
      skipTo(std::min(Start + Mark.pos, Text.size()));
      Span.Opened = At;
    } else {
      skipIndicator(Span, *Open.back());
      Span.Parent = Open.back();
      Open.back()->Items.push_back(&Span);
    }
    skipBlanks();
    Span.Begin = At;
    // A block mapping's first key may have these too.
    bool HasAnchor = Anchor != YAML::NullAnchor, HasTag = !Tag.empty() && Tag != "?";
    for (; (HasAnchor && peek() == '&') || (HasTag && peek() == '!'); skipBlanks()) {
      StringRef Word = Text.substr(At).take_until(peek(1) == '<' ? isYamlSpace : endsWord);
      if (peek() == '&') {
        Span.Anchor = Word;
        Anchored[Anchor] = &Span;
        HasAnchor = false;
      } else {
        Span.TagBegin = At;
        Span.TagEnd = At + Word.size();
        HasTag = false;
      }
      Span.Opened = At += Word.size();
    }
    if (HasAnchor)
      Anchored[Anchor] = &Span;
    Span.Content = At;
    return Span;
  }

  /// For a value that is written as nothing.
  static void leaveOut(YamlSpan &Span) {
    Span.Begin = std::min(Span.Begin, Span.Opened);
    Span.Content = Span.End = Span.Opened;
  }

  void open(YamlSpan &Span, YAML::EmitterStyle::value Style, char Bracket) {
    // A list in brackets may hold a pair without braces.
    Span.IsFlow = Style == YAML::EmitterStyle::Flow && peek() == Bracket;
    At += Span.IsFlow;
    Open.push_back(&Span);
  }

  void close(char Bracket) {
    YamlSpan &Span = *Open.pop_back_val();
    if (!Span.IsFlow) {
      Span.End = Span.Items.empty() ? Span.Content : Span.Items.back()->End;
      return;
    }
    skipComma(Span);
    Span.End = At += peek() == Bracket;
  }

  YamlLayout &Layout;
  StringRef Text;
  size_t Start, At;
  SmallVector<YamlSpan *> Open;
  std::map<YAML::anchor_t, YamlSpan *> Anchored;
};

YamlLayout::YamlLayout(const YamlFile &File)
    : Source(std::make_shared<SourceFile>(File.path(), File.text())) {
  std::istringstream Stream(File.text());
  YAML::Parser Parser(Stream);
  Scanner Cursor(*this);
  while (Parser.HandleNextDocument(Cursor))
    continue;
  Cursor.skipTo(File.text().size());
}

const YamlSpan &YamlLayout::spanOf(const YAML::Node &Node) const {
  YamlSpan::Kind K = Node.IsScalar()     ? YamlSpan::Scalar
                     : Node.IsSequence() ? YamlSpan::List
                     : Node.IsMap()      ? YamlSpan::Map
                                         : YamlSpan::Null;
  return *ByMark.at({Node.Mark().pos, K});
}

std::vector<StringRef> YamlLayout::comments(size_t Begin, size_t End) const {
  std::vector<StringRef> Found;
  for (auto Each = Comments.lower_bound(Begin); Each != Comments.end() && Each->first < End; ++Each)
    Found.push_back(Each->second);
  return Found;
}

ComposedText YamlLayout::textOf(const YAML::Node &Scalar) const {
  const YamlSpan &Span = spanOf(Scalar);
  StringRef Text = Source->text(), Rest = Span.Value;
  ComposedText Composed;
  if (Rest.empty())
    return Composed;
  char Style = Text[std::min(Span.Content, Text.size() - 1)];
  size_t At = Style == '|' || Style == '>' ? Text.find('\n', Span.Content) + 1
                                           : Span.Content + (Style == '"' || Style == '\'');
  auto Take = [&](size_t Written, size_t Bytes) {
    size_t End = std::min(At + Written, Span.End);
    SourcePlace From{Source, {uint32_t(std::min(At, End)), uint32_t(End)}};
    if (Text.slice(At, End) == Rest.take_front(Bytes))
      Composed.copy(From);
    else
      Composed.replace(From, Rest.take_front(Bytes));
    At += Written;
    Rest = Rest.drop_front(Bytes);
  };
  while (!Rest.empty() && At < Span.End) {
    char Written = Text[At], Next = At + 1 < Text.size() ? Text[At + 1] : '\n';
    bool IsEscape = Style == '"' && Written == '\\';
    bool IsFolded = Written == '\n' && Rest[0] == ' ';
    if (IsEscape && Next != '\n' && Next != '\r') {
      size_t Digits = Next == 'x' ? 2 : Next == 'u' ? 4 : Next == 'U' ? 8 : 0;
      Take(2 + Digits, 1 + Rest.drop_front().take_while(isContinuationByte).size());
    } else if (!IsEscape && (Written == Rest[0] || IsFolded)) {
      Take(Style == '\'' && Written == Style ? 2 : 1, 1);
    } else if (IsEscape || isYamlSpace(Written)) {
      ++At;
    } else {
      Take(0, 1);
    }
  }
  if (!Rest.empty())
    Take(0, Rest.size());
  return Composed;
}

} // namespace hivec
