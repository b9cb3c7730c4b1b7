// What the parts of one statement's analysis share.
#pragma once

#include "AST/Query.h"
#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Sema/Assumptions.h"
#include "Sema/Query/Builder.h"
#include "Sema/Query/NameObserver.h"
#include "Sema/Query/Scope.h"
#include "Sema/Sema.h"

#include <llvm/ADT/DenseSet.h>

namespace hivec {

/// The CTEs of one WITH clause.
struct CommonTables {
  const CommonTables *Enclosing = nullptr;
  llvm::StringMap<const ast::CommonTable *> ByName;
};

/// The edits that turn a view's text into its expanded form, which the metastore keeps beside the
/// original. In that form each table has its database, each column its table, and each * is spelled
/// out. So the view means the same from any database, and does not gain the columns that its tables
/// do.
///
/// The text is edited and not printed from the tree, so that all else stays as it was written.
/// Whatever resolves a name records its full spelling, through Analysis::spell. Of two edits that
/// overlap, the one that begins first holds.
class ViewTextEdits {
public:
  void replace(SourceRange Range, std::string Text) {
    Edits.try_emplace(Range.Begin, Replacement{Range.End, std::move(Text)});
  }
  std::string apply(const SourceText &Source, SourceRange Whole) const;

private:
  struct Replacement {
    uint32_t End;
    std::string Text;
  };
  std::map<uint32_t, Replacement> Edits; ///< By where they begin.
};

enum class CalleeKind : uint8_t { Scalar, Aggregate, Table };
struct Macro;

class Analysis {
public:
  explicit Analysis(SemaContext &Sema)
      : Sema(Sema), Ctx(Sema.Ctx), Conf(Sema.Conf), Build(Sema.Ctx),
        Text{&Sema.Source, Sema.Ctx.Functions.Database} {
    if (Sema.Assumed)
      Text.Gaps = Sema.Assumed->Gaps;
  }

  SemaContext &Sema;
  QueryContext &Ctx;
  const Settings &Conf;
  RelationBuilder Build;

  /// The text that is being analyzed: the statement's, or a stored one such as a view's.
  struct TextInfo {
    const SourceText *Source;
    std::string Database; ///< Of tables that it names without one.
    const CommonTables *With = nullptr;
    /// For a stored text: what it defines, and the place in the statement that led to it.
    std::string Owner;
    SourceRange UsedAt;
    bool InView = false;
    ArrayRef<Gap> Gaps;
  };
  TextInfo Text;
  /// The subquery in a statement that is only SELECT * FROM (...), whose names may repeat.
  const ast::TableRef *ShownAsIs = nullptr;
  /// The query of the subquery, CTE, view or side of a set operation that is being analyzed.
  const ast::Query *InnerQuery = nullptr;
  llvm::DenseMap<const ast::CommonTable *, int64_t> CommonTableUses;
  llvm::DenseMap<const Macro *, CalleeKind> BindingKinds;
  ViewTextEdits *Edits = nullptr; ///< Set while a view is being defined.

  /// Null, too, in a stored text.
  NameObserver *observer() const { return Text.Owner.empty() ? Sema.Observer : nullptr; }
  /// Range, or nowhere when it is not the statement's own.
  SourceRange own(SourceRange Range) const { return Text.Owner.empty() ? Range : SourceRange(); }
  /// For the column at Index, in a list of aliases that may be shorter.
  NameSource listedAt(ArrayRef<ast::Name> Aliases, size_t Index) const {
    return {.Alias = Index < Aliases.size() ? own(Aliases[Index].Range) : SourceRange()};
  }
  /// Where to show a range of the current text.
  SourceRange place(SourceRange Range) const { return Text.Owner.empty() ? Range : Text.UsedAt; }
  void report(Error Failure);
  template <typename... Ts>
  void error(ErrorMsg Code, SourceRange Range, fmt::format_string<Ts...> Format, Ts &&...Args) {
    report(Error(Code, Range, fmt::format(Format, std::forward<Ts>(Args)...)));
  }
  /// Says nothing about a stored text.
  void warn(Warning Kind, SourceRange Range, std::string Message, std::string Note = {});
  /// Runs Step, and reports its Error rather than throwing it. False when there was one.
  bool attempt(function_ref<void()> Step);
  const Expr *invalidExpr();
  NamedRelation invalidRelation();

  /// Whether this is a check, and Text holds a variable that has no value.
  bool isUnknown(StringRef Text) const { return Sema.Assumed && holdsVariable(Text); }
  /// Whether a variable in Range, or right behind it, stands for something that the tree lacks.
  bool hasGap(SourceRange Range) const;
  /// Notes that the relations lack something that is unknown, and cannot be planned.
  void markSketch();
  bool isSketch() const { return Sema.Assumed && Sema.Assumed->IsSketch; }
  /// Whether the view is being expanded.
  bool isExpanding(const Table &View) const;

  bool has(Feature Wanted) const { return Conf.dialect().has(Wanted); }
  /// Whether a hive.strict.checks setting applies; hive.mapred.mode overrides them all.
  bool isStrict(Setting<bool> Check) const;

  /// These say how a name is written in an expanded view.
  void spell(SourceRange Range, function_ref<std::string()> Spelling);
  void spellQuoted(const ast::Name &Name);

  /// Notes that the statement reads T, whose columns have these ids.
  void addInput(const Table &T, ArrayRef<ColumnId> Columns);
  void markRead(ColumnId Id) { Read.insert(Id); }
  /// Notes the program of a TRANSFORM as an input.
  void readsProgram(StringRef Path) { Programs.push_back(Path.str()); }
  /// Adds an entity for each table and view that was read.
  void collectInputs(std::vector<Entity> &Entities) const;

private:
  friend class Expansion;

  struct Input {
    const Table *Source;
    std::vector<ColumnId> Columns;
    bool ThroughView;
  };
  std::vector<Input> Inputs;
  std::vector<std::string> Programs;
  llvm::DenseSet<ColumnId> Read;
  /// The CTEs, views and macros that are being expanded.
  llvm::StringSet<> Expanding;
};

/// While it lives, a definition is being expanded; afterwards Analyzer.Text is as it was.
class Expansion {
public:
  /// Fails when the definition is being expanded already. What is "view default.v" or the like;
  /// Identity tells apart definitions that What does not.
  Expansion(Analysis &Analyzer, std::string What, SourceRange UsedAt,
            const void *Identity = nullptr);
  ~Expansion();
  Expansion(const Expansion &) = delete;
  Expansion &operator=(const Expansion &) = delete;

  /// These parse the definition's stored text, and make it the current one.
  const ast::Query &parseQuery(StringRef Text);
  const ast::Expr &parseExpression(StringRef Text);

private:
  const SourceText &enter(StringRef Text);
  template <typename Parser> const auto &parse(StringRef Text, Parser Parse);

  Analysis &Analyzer;
  Analysis::TextInfo Saved;
  std::string What, Key;
  SourceRange UsedAt;
};

/// Hive converts no nested value, so only the parts that are always NULL may differ.
bool fitsNested(const Type *From, const Type *To);

/// `table`.`name`, or `name` for a column with no table.
std::string quotedName(const NamedColumn &Column);
/// The same for each, with commas between.
std::string quotedNames(ArrayRef<const NamedColumn *> Columns);

} // namespace hivec
