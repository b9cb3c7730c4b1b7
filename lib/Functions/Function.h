// The function registry, and what binding a call gives: a type, conversions and a kernel.
// Operators are functions too, under their symbols: "+", "=", "and", "like".
#pragma once

#include "Basic/Error.h"
#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <functional>

namespace hivec {

class FunctionProvider;
class PartKernel;
class Settings;
class WindowValues;
struct Function;
struct SurrogateKeys;

/// What functions may know of the session. It outlives the statement's kernels.
struct FunctionContext {
  const Settings *Conf = nullptr;
  std::string Database, User;
  Int128 Now = 0; ///< The statement's start, as a timestamp.
  /// Of the functions that are not built in, in the order in which they are asked.
  ArrayRef<std::shared_ptr<FunctionProvider>> Providers;
  /// When the session only checks or explains, not unless the user asks for that.
  bool MayRunUserCode = false;
  /// Whether the statement makes its calls. A view or a plan can do without a function's code.
  bool MakesCalls = false;
  std::shared_ptr<SurrogateKeys> Keys; ///< Null outside a statement.

  Conventions rules() const { return Conf ? Conventions(*Conf) : Conventions(); }
};

/// One call, while it is being bound.
struct CallSite {
  struct Argument {
    const Type *Ty;
    VectorPtr Constant; ///< Set when the value is known at compile time.
    SourceRange Range;
    /// The type that Sema must cast the argument to. Null: it is passed as it is.
    const Type *Wanted = nullptr;
    /// Whether Hive's plans print that cast, as they do UDFToDouble(key) in a comparison.
    bool CastIsShown = false;
  };

  StringRef Name;
  SourceRange Range;
  std::vector<Argument> Args;
  const FunctionContext *Context = nullptr;
  const Function *Fn = nullptr; ///< The function that is called.
  bool Distinct = false;
  bool Star = false;     ///< As in count(*).
  bool Windowed = false; ///< The call has an OVER clause.

  /// A kernel that reads or shows dates and times keeps a copy.
  Conventions rules() const { return Context ? Context->rules() : Conventions(); }
  /// Null where there is no session.
  const Settings *settings() const { return Context ? Context->Conf : nullptr; }
};

/// Computes a scalar function over a batch. Each thread runs a clone of its own.
class ScalarKernel {
public:
  virtual ~ScalarKernel() = default;
  virtual std::unique_ptr<ScalarKernel> clone() const = 0;
  /// Each argument, and the result, is flat with Rows rows, or constant. Rows is at least 1.
  virtual VectorPtr run(ArrayRef<VectorPtr> Args, size_t Rows) = 0;
  virtual const PartKernel *asPart() const { return nullptr; }
};

struct BoundScalar {
  const Type *Result = nullptr;
  std::shared_ptr<const ScalarKernel> Kernel;
};

/// An aggregate's state for many groups, numbered from 0.
class Accumulator {
public:
  virtual ~Accumulator() = default;
  /// Grows to Groups groups; the new ones have seen no row.
  virtual void resize(size_t Groups) = 0;
  /// Adds row I of Args to group Groups[I]. With null Groups, every row goes to group 0.
  virtual void update(const uint32_t *Groups, ArrayRef<VectorPtr> Args, size_t Rows) = 0;
  /// Adds Other's group From[I] to this one's group To[I]. Other, made by the same call, saw the
  /// later rows. Several threads may merge different groups of one Other at once.
  virtual void merge(const Accumulator &Other, ArrayRef<uint32_t> From, ArrayRef<uint32_t> To) = 0;
  /// Appends the results of Count groups to Out. More rows may be added afterwards.
  virtual void finish(size_t Begin, size_t Count, Vector &Out) = 0;
  /// Forgets every group.
  virtual void clear() = 0;
  /// Roughly the memory held, in constant time.
  virtual size_t bytes() const = 0;
};

struct BoundAggregate {
  const Type *Result = nullptr;
  const Type *Partial = nullptr; ///< The type of Hive's partial result, which plans print.
  std::function<std::unique_ptr<Accumulator>()> Create;
  bool DependsOnOrder = false; ///< As collect_list: rows must be added in input order.
  /// That holds only for an input that is small or sorted. Any other may be divided among threads.
  bool OrderIsOptional = false;
};

/// Sorted rows that make up whole window partitions, or a piece of one. Each array has an entry for
/// each row, and holds row numbers, which count from the first piece; ends are exclusive.
struct WindowRows {
  ArrayRef<VectorPtr> Args;
  uint32_t First = 0;            ///< The number of the first row.
  WindowValues *Whole = nullptr; ///< The first argument in all pieces, if there is one.
  ArrayRef<uint32_t> PartitionBegin, PartitionEnd;
  ArrayRef<uint32_t> PeerBegin, PeerEnd;   ///< The rows that tie on the ORDER BY keys.
  ArrayRef<uint32_t> FrameBegin, FrameEnd; ///< Filled only for a function that UsesFrame.
};

/// rank, lead, first_value and the like. Aggregates run over frames through their Accumulator.
struct BoundWindow {
  const Type *Result = nullptr;
  bool UsesFrame = false;
  std::function<VectorPtr(const WindowRows &)>
      Run; ///< Each batch, or series of pieces, has a copy.
  bool TakesPieces = true;
};

/// Puts the rows that input row I makes in Out, which has an empty vector for each column, and I in
/// Origins once for each of them. Each thread runs a copy of its own.
using TableKernel =
    std::function<void(ArrayRef<VectorPtr> Args, size_t Rows, MutableArrayRef<VectorPtr> Out,
                       std::vector<uint32_t> &Origins)>;

/// A table function that remembers the rows it has seen. One thread at a time uses it.
class TableGenerator {
public:
  virtual ~TableGenerator() = default;
  /// As a TableKernel.
  virtual void run(ArrayRef<VectorPtr> Args, size_t Rows, ArrayRef<VectorPtr> Out,
                   std::vector<uint32_t> &Origins) = 0;
  /// Appends the rows that it has held back until the end of its input, and gives their number.
  virtual size_t close(ArrayRef<VectorPtr> Out) = 0;
};

/// Has either Run or Create.
struct BoundTable {
  std::vector<Field> Columns;
  TableKernel Run;
  std::function<std::unique_ptr<TableGenerator>()> Create;
};

enum FunctionFlags : unsigned {
  /// Gives different values for equal arguments, so it is neither folded nor moved.
  Volatile = 1,
  /// Is NULL whenever an argument is NULL. Only the optimizer reads this.
  NullOnNull = 2,
  /// Is internal or an operator's spelling, which SHOW FUNCTIONS leaves out.
  Hidden = 4,
  /// Is unknown to a dialect without Feature::FunctionsOfHive4.
  OfHive4 = 8,
  /// Is a user's class, whose JavaClass is a full name. Its kernel may remember earlier rows, so
  /// one clone sees all rows of an input that is small or sorted, in their order.
  UserClass = 16,
  /// A UserClass that says it remembers rows. One clone sees those of any input.
  Stateful = 32,
};

constexpr StringRef BuiltinPackage = "org.apache.hadoop.hive.ql.udf.";

/// A built-in, or a function of a FunctionProvider. One of the binders is set; each checks the
/// call, fills in Wanted, or throws Error.
struct Function {
  StringRef Name;      ///< Lower case; an alias has an entry of its own.
  StringRef Signature; ///< "substr(text, start[, length])"
  StringRef Summary;
  StringRef JavaClass; ///< Hive's class, below BuiltinPackage: "generic.GenericUDFAbs".
  unsigned Flags = 0;
  BoundScalar (*BindScalar)(CallSite &) = nullptr;
  BoundAggregate (*BindAggregate)(CallSite &) = nullptr;
  BoundWindow (*BindWindow)(CallSite &) = nullptr;
  BoundTable (*BindTable)(CallSite &) = nullptr;

  std::string fullJavaClass() const {
    return (Flags & UserClass ? "" : BuiltinPackage.str()) + JavaClass.str();
  }
  bool isKnownTo(const Dialect &Version) const {
    return !(Flags & OfHive4) || Version.has(Feature::FunctionsOfHive4);
  }
  /// Whether SHOW FUNCTIONS and suggestions name it.
  bool isListedIn(const Dialect &Version) const { return !(Flags & Hidden) && isKnownTo(Version); }
};

/// Null when there is none. Name is in lower case.
const Function *findFunction(StringRef Name);
/// The same, but also null when Version lacks it.
const Function *findFunction(StringRef Name, const Dialect &Version);
/// By the full name of Hive's Java class.
const Function *findFunctionByClass(StringRef JavaClass);
/// Sorted by name.
ArrayRef<const Function *> allFunctions();

} // namespace hivec
