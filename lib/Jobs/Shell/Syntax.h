// The tree of a text in sh or bash.
#pragma once

#include "Jobs/Shell/Value.h"

#include <deque>

namespace hivec::shell {

struct Command;
struct Part;

struct Word {
  std::vector<Part> Parts;
  SourcePlace At;

  /// Its text if it has no quotes and no expansion, and else empty.
  StringRef plain() const;
  /// The name of the variable that is all of it, and else empty.
  StringRef variable() const;
};

/// What follows the name in ${name...}.
enum class Operation : uint8_t {
  None,
  Length,      ///< ${#a}
  Indirect,    ///< ${!a}
  Default,     ///< ${a:-b}
  Assign,      ///< ${a:=b}
  Require,     ///< ${a:?b}
  Alternative, ///< ${a:+b}
  Substring,   ///< ${a:0:4}
  TrimFront,   ///< ${a#p}
  TrimBack,    ///< ${a%p}
  Replace,     ///< ${a/p/b}
  Upper,       ///< ${a^}
  Lower,       ///< ${a,}
  Foreign      ///< Not the shell's, such as ${hivevar:a} or ${flow.day}. Name is all of it.
};

struct Part {
  enum Form : uint8_t { Literal, Parameter, Output, BackQuoted, OutputFile, Arithmetic };
  Form Kind = Literal;
  bool IsQuoted = false;
  SourcePlace At;
  Value Text; ///< A literal, or what is between back quotes.
  const Command *Body = nullptr;

  std::string Name;
  Operation Does = Operation::None;
  bool IsDoubled = false;  ///< ##, %%, //, ^^ and ,,
  bool TakesEmpty = false; ///< The colon of :- and its like.
  std::optional<Word> Index;
  std::vector<Word> Operands; ///< Of the operation, or the expression of arithmetic.
};

struct Assignment {
  std::string Name;
  SourcePlace At;
  std::optional<Word> Index;
  bool Appends = false, IsArray = false;
  Word Assigned;
  /// Of an array: those with no index get the next.
  std::vector<Assignment> Elements;
};

struct Redirection {
  enum Form : uint8_t { Read, Document, String, Write, Append, Other };
  Form Kind;
  const Word *Target;
};

struct CaseArm {
  std::vector<Word> Patterns;
  const Command *Body;
};

struct Command {
  enum Form : uint8_t {
    Simple,      ///< Assignments, then Words.
    Declaration, ///< export, local and so on: Words, then Assignments.
    List,        ///< Children.
    And,         ///< Two children.
    Or,          ///< Two children.
    Not,         ///< One child.
    Pipeline,    ///< Children.
    Subshell,    ///< One child.
    If,          ///< The condition, what follows, and perhaps what else.
    Case,        ///< One word, and Arms.
    For,         ///< Name, Words, and one child.
    While,       ///< The condition and the body, and for `for ((;;))` the step.
    Function,    ///< Name, and one child.
    Test,        ///< The words of [[ ]].
    Arithmetic   ///< One word.
  };
  Form Kind = Simple;
  SourcePlace At;
  std::string Name;
  std::vector<Assignment> Assignments;
  std::vector<Word> Words;
  std::vector<const Command *> Children;
  std::vector<CaseArm> Arms;
  std::vector<Redirection> Redirections;
};

struct Program {
  const Command *Body = nullptr;
  std::deque<Command> Commands;
  std::deque<Word> Targets;
  /// The first thing that kept the parser from reading on, if any.
  SourcePlace ProblemAt;
  std::string Problem;
};

/// Never fails: it passes over what is out of place.
std::unique_ptr<Program> parse(const Value &Text);

/// The character that the backslash at the start of Text stands for in $'...', printf and
/// `echo -e`, and the length of the escape.
std::pair<char, size_t> readEscape(StringRef Text);

} // namespace hivec::shell
