#include "Project/Lineage/Subject.h"

#include "Basic/Error.h"
#include "Emit/Lineage/Links.h"
#include "Emit/Lineage/Trace.h"
#include "Sema/Assumptions.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hivec::lineage {

/// Takes one name from the front of Rest. A variable in it may hold dots.
static std::optional<std::string> takeName(StringRef &Rest) {
  std::string Name;
  if (Rest.consume_front("`")) {
    do {
      size_t End = Rest.find('`');
      if (End == StringRef::npos)
        return std::nullopt;
      Name += Rest.take_front(End + 1);
      Rest = Rest.drop_front(End + 1);
    } while (Rest.consume_front("`"));
    Name.pop_back();
    return Name;
  }
  while (!Rest.empty() && !StringRef(".[`").contains(Rest.front())) {
    StringRef Taken = Rest.take_front(Rest.starts_with("${") ? Rest.find('}') : 1);
    Name += Taken;
    Rest = Rest.drop_front(Taken.size());
  }
  return Name;
}

/// Each name is a Field.
static Steps parseSubject(StringRef Written) {
  auto Refuse = [&] {
    fail(ErrorMsg::GENERIC_ERROR,
         "'{}' is not the name of a table or a column; write database.table[.column[.field]]",
         Written);
  };
  Steps Result;
  StringRef Rest = Written.trim();
  do {
    std::string Name = takeName(Rest).value_or("");
    if (Name.empty())
      Refuse();
    // Hive takes `database.table` for two names.
    for (StringRef Each : llvm::split(Name, StringRef(Name).contains("${") ? "`" : "."))
      Result.push_back(fieldStep(Each));
    while (Rest.consume_front("[")) {
      StringRef Quote = Rest.starts_with("'") || Rest.starts_with("\"") ? Rest.take_front() : "";
      size_t End = Rest.find((Quote + "]").str(), Quote.size());
      if (End == StringRef::npos)
        Refuse();
      StringRef Key = Rest.slice(Quote.size(), End);
      Result.push_back(Quote.empty() && Key == "*" ? Step{Step::AnyKey}
                                                   : Step{Step::Key, Key.str()});
      Rest = Rest.drop_front(End + Quote.size() + 1);
    }
  } while (Rest.consume_front("."));
  if (!Rest.empty())
    Refuse();
  return Result;
}

namespace {

class SubjectFinder {
public:
  explicit SubjectFinder(const RepositoryLineage &Lineage);
  std::vector<Part> find(StringRef Name, StringRef Database) const;

private:
  std::string takeTable(ArrayRef<Step> &Path, StringRef Database) const;
  Part partOf(const Dataset &Which, ArrayRef<Step> Path) const;

  const RepositoryLineage &Lineage;
  std::map<std::string, std::set<Dataset>> Tables; ///< By their names in lower case.
  std::set<Dataset> Paths;
};

} // namespace

SubjectFinder::SubjectFinder(const RepositoryLineage &Lineage) : Lineage(Lineage) {
  auto Add = [&](const Dataset &Which) {
    if (Which.K == Dataset::Path)
      Paths.insert(Which);
    else if (Which.K != Dataset::Query)
      Tables[StringRef(Which.Name).lower()].insert(Which);
  };
  llvm::for_each(llvm::make_first_range(Lineage.Tables), Add);
  for (const Flow &Each : Lineage.Flows) {
    Add(Each.Target);
    for (const Link &Use : Each.Uses)
      Add(Use.From.Of);
  }
}

std::string SubjectFinder::takeTable(ArrayRef<Step> &Path, StringRef Database) const {
  const std::string &First = Path[0].Name;
  std::string Qualified = Path.size() > 1 ? First + "." + Path[1].Name : First;
  if (Path.size() > 1 && Tables.contains(Qualified)) {
    Path = Path.drop_front(2);
    return Qualified;
  }
  std::vector<std::string> Matches, Known, BareNames;
  bool IsDatabase = false;
  for (const std::string &Name : llvm::make_first_range(Tables)) {
    if (Name == First || StringRef(Name).ends_with("." + First))
      Matches.push_back(Name);
    IsDatabase |= Path.size() > 1 && StringRef(Name).starts_with(First + ".");
    Known.push_back(Name);
    BareNames.push_back(StringRef(Name).split('.').second.str());
  }
  if (std::string Usual = Database.lower() + "." + First; Tables.contains(Usual))
    Matches = {Usual};
  if (Matches.size() > 1)
    fail(ErrorMsg::INVALID_TABLE, "'{}' may be {}", First, llvm::join(Matches, " or "));
  if (Matches.size() == 1) {
    Path = Path.drop_front();
    return Matches[0];
  }

  StringRef Wanted = IsDatabase ? StringRef(Path[1].Name) : First;
  StringRef Bare = closestName(Wanted, BareNames);
  std::vector<std::string> Likely;
  llvm::copy_if(Known, std::back_inserter(Likely),
                [&](StringRef Name) { return !Bare.empty() && Name.split('.').second == Bare; });
  StringRef Meant = closestName(Qualified, Likely.empty() ? Known : Likely);
  if (Meant.empty() && !Likely.empty())
    Meant = Likely[0];
  Error Failure(ErrorMsg::INVALID_TABLE, {}, fmt::format("no table or view named '{}'", Qualified));
  if (!Meant.empty())
    Failure.note(fmt::format("did you mean '{}'?", Meant));
  throw Error(Failure);
}

static const Type *typeOfNamed(ArrayRef<Field> Fields, const Step &Which, StringRef Noun,
                               const Part &Whole) {
  std::vector<std::string> Names;
  for (const Field &Each : Fields) {
    if (fieldStep(Each.Name) == Which)
      return Each.Ty;
    Names.push_back(Each.Name);
  }
  throw Error(Error(ErrorMsg::INVALID_COLUMN, {},
                    fmt::format("no {} named '{}' in {}", Noun, Which.Name, Whole.name()))
                  .suggest(Which.Name, Names));
}

Part SubjectFinder::partOf(const Dataset &Which, ArrayRef<Step> Path) const {
  Part Result{Which};
  if (Path.empty())
    return Result;
  const Type *Ty = Type::unknown();
  if (auto Known = Lineage.Tables.find(Which); Known != Lineage.Tables.end()) {
    std::vector<Field> Columns = asFields(Known->second.allColumns());
    if (isOpen(Known->second))
      Columns.push_back({Path[0].Name, Type::unknown()});
    Ty = typeOfNamed(Columns, Path[0], "column", Result);
  }
  Result.Column = Path[0].Name;
  for (const Step &Each : Path.drop_front()) {
    if (Each.K != Step::Field && Ty->is(TypeKind::Array)) {
      Ty = Ty->element();
      continue;
    }
    Ty = withoutArrays(Ty);
    if (Each.K == Step::Field && Ty->is(TypeKind::Struct))
      Ty = typeOfNamed(Ty->fields(), Each, "field", Result);
    else if (Each.K != Step::Field && Ty->is(TypeKind::Map))
      Ty = Ty->value();
    else if (!Ty->is(TypeKind::Unknown))
      fail(ErrorMsg::INVALID_COLUMN, "{} is {}, and has no {}", Result.name(), Ty->name(),
           Each.K == Step::Field ? "fields" : "keys");
    Result.Inside.push_back(Each);
  }
  return Result;
}

std::vector<Part> SubjectFinder::find(StringRef Name, StringRef Database) const {
  std::vector<Part> Result;
  for (const Dataset &Each : Paths)
    if (Each.Name == datasetAt(Name).Name)
      Result.push_back({Each});
  if (!Result.empty())
    return Result;
  if (Name.take_until([](char C) { return C == '[' || C == '`'; }).contains('/')) {
    std::vector<std::string> Known;
    for (const Dataset &Each : Paths)
      Known.push_back(Each.Name);
    throw Error(Error(ErrorMsg::INVALID_PATH, {},
                      fmt::format("no job reads or writes the path '{}'", datasetAt(Name).Name))
                    .suggest(Name, Known));
  }
  Steps Parsed = parseSubject(Name);
  ArrayRef<Step> Path = Parsed;
  std::optional<Error> Failure;
  for (const Dataset &Which : Tables.at(takeTable(Path, Database))) {
    try {
      Result.push_back(partOf(Which, Path));
    } catch (const Error &NotInThis) {
      Failure = NotInThis;
    }
  }
  if (Result.empty())
    throw Error(*Failure);
  return Result;
}

std::vector<Part> findSubject(const RepositoryLineage &Lineage, StringRef Name,
                              StringRef Database) {
  return SubjectFinder(Lineage).find(Name, Database);
}

} // namespace hivec::lineage
