#include "Assist/Workspace/CheckedJobs.h"

#include "Project/Check/FindingList.h"
#include "Project/Repository.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec::assist {

static StringRef fileOf(const Finding &Found) { return Found.File ? Found.File->name() : ""; }

static bool isSamePlace(const SourcePlace &One, const SourcePlace &Other) {
  SourcePlace Left = One.written(), Right = Other.written();
  return Left.File == Right.File && Left.Range == Right.Range;
}

/// A file that has not changed is the same object in both.
static bool isSameJob(const Job &One, const Job &Other) {
  auto SameValue = [](const JobValue &Left, const JobValue &Right) {
    return Left.Name == Right.Name && Left.Value == Right.Value &&
           isSamePlace(Left.From, Right.From);
  };
  auto SameExcerpt = [](const Excerpt &Left, const Excerpt &Right) {
    return Left.TextOffset == Right.TextOffset && isSamePlace(Left.From, Right.From);
  };
  auto SameScript = [&](const Script &Left, const Script &Right) {
    return Left == Right || (!Left->excerpts().empty() && Left->text() == Right->text() &&
                             llvm::equal(Left->excerpts(), Right->excerpts(), SameExcerpt));
  };
  return One.Kind == Other.Kind && One.Client == Other.Client &&
         isSamePlace(One.StartedAt, Other.StartedAt) &&
         llvm::equal(One.Scripts, Other.Scripts, SameScript) &&
         llvm::equal(One.Variables, Other.Variables, SameValue) &&
         llvm::equal(One.Settings, Other.Settings, SameValue) &&
         SameValue(One.Database.value_or(JobValue()), Other.Database.value_or(JobValue()));
}

void CheckedJobs::touch(ArrayRef<Finding> Findings) {
  for (const Finding &Each : Findings)
    Touched.emplace(fileOf(Each));
}

std::set<std::string> CheckedJobs::adopt(CheckInputs Found) {
  llvm::StringMap<size_t> Old;
  for (auto [Number, Each] : llvm::enumerate(Inputs.Jobs))
    Old[Each.Name] = Number;
  std::set<std::string> Changed;
  auto Forget = [&](const State &Each) {
    Changed.insert(Each.Files.begin(), Each.Files.end());
    for (const Script &File : Each.Report.Sourced)
      Touched.emplace(File->name());
    touch(Each.Report.Findings);
  };
  std::vector<State> New(Found.Jobs.size());
  for (auto [Each, Own] : llvm::zip(Found.Jobs, New)) {
    if (auto Known = Old.find(Each.Name); Known != Old.end()) {
      Own = std::move(States[Known->second]);
      const bool IsSame = isSameJob(Each, Inputs.Jobs[Known->second]);
      Old.erase(Known);
      if (IsSame)
        continue;
      Forget(Own);
    }
    Own.NeedsCheck = Own.NeedsIndex = true;
    Own.Files.clear();
    for (const Script &File : filesOf(Each))
      Own.Files.emplace_back(File->name());
    Changed.insert(Own.Files.begin(), Own.Files.end());
  }
  for (size_t Gone : llvm::make_second_range(Old))
    Forget(States[Gone]);
  States = std::move(New);
  Inputs = std::move(Found);
  return Changed;
}

void CheckedJobs::queueAll() {
  Sourcing = Urgent = Unchecked = Unindexed = {};
  for (auto [Number, Each] : llvm::enumerate(States)) {
    if (Each.NeedsCheck)
      (maySource(Inputs.Jobs[Number]) ? Sourcing : Unchecked).push_back(Number);
    if (Each.NeedsIndex)
      Unindexed.push_back(Number);
  }
}

void CheckedJobs::renewFindingsOfNoJob() {
  touch(OfNoJob);
  OfNoJob = Checker->findingsOfNoJob();
  touch(OfNoJob);
}

void CheckedJobs::restart(SessionOptions Options, CheckInputs Found) {
  Checker.reset();
  adopt(std::move(Found));
  for (State &Each : States)
    Each.NeedsCheck = Each.NeedsIndex = true;
  queueAll();
  Checker = std::make_unique<JobChecker>(std::move(Options), Inputs);
  renewFindingsOfNoJob();
}

bool CheckedJobs::sources(const State &Each, StringRef File) {
  return llvm::any_of(Each.Report.Sourced, [&](const Script &One) { return One->name() == File; });
}

bool CheckedJobs::uses(size_t Number, StringRef File) const {
  return llvm::is_contained(States[Number].Files, File) || sources(States[Number], File) ||
         llvm::any_of(Inputs.Init, [&](const Script &Each) { return Each->name() == File; });
}

bool CheckedJobs::isUsedAsItIs(StringRef File) const {
  auto IsIt = [&](const Script &Each) { return Each->name() == File && Each->excerpts().empty(); };
  bool IsUsed = false;
  for (auto [Each, Own] : llvm::zip(Inputs.Jobs, States))
    if (llvm::is_contained(Own.Files, File)) {
      if (llvm::none_of(Each.Scripts, IsIt))
        return false;
      IsUsed = true;
    }
  return IsUsed;
}

void CheckedJobs::invalidate(size_t Number) {
  State &Each = States[Number];
  if (!std::exchange(Each.NeedsIndex, true))
    Unindexed.push_back(Number);
  if (!std::exchange(Each.NeedsCheck, true))
    Urgent.push_back(Number);
}

bool CheckedJobs::replaceText(const Script &File) {
  auto Replace = [&](std::vector<Script> &Scripts) {
    for (Script &Each : Scripts)
      if (Each->name() == File->name() && Each->excerpts().empty())
        Each = File;
  };
  Replace(Inputs.Init);
  for (Job &Each : llvm::concat<Job>(Inputs.Jobs, Inputs.Declarations))
    Replace(Each.Scripts);
  return afterEdit(File->name().str(), {File->name().str()});
}

bool CheckedJobs::replaceJobs(CheckInputs Found, const std::string &Edited) {
  // Which of two definitions is met first depends on the order of the jobs.
  const bool HasOtherJobs = !llvm::equal(
      Found.Jobs, Inputs.Jobs, [](const Job &New, const Job &Old) { return New.Name == Old.Name; });
  std::set<std::string> Changed = adopt(std::move(Found));
  queueAll();
  return afterEdit(Edited, std::move(Changed)) || HasOtherJobs;
}

bool CheckedJobs::afterEdit(const std::string &Edited, std::set<std::string> Changed) {
  for (auto [Number, Each] : llvm::enumerate(States)) {
    if (!uses(Number, Edited))
      continue;
    // Their places are in the old text.
    llvm::erase_if(Each.Report.Findings, [&](const Finding &One) { return fileOf(One) == Edited; });
    invalidate(Number);
    if (sources(Each, Edited))
      Changed.insert(Each.Files.begin(), Each.Files.end());
  }
  Touched.insert(Edited);
  JobChecker::Relearnt News = Checker->relearn(std::move(Changed));
  renewFindingsOfNoJob();
  for (auto [Number, Each] : llvm::enumerate(States))
    if (llvm::any_of(News.Tables,
                     [&](const TableKey &Key) { return Each.Index.Tables.contains(Key); }))
      invalidate(Number);
  hurry(Edited);
  return sourcesOtherFiles(Edited) || News.HasNewDefinitions || !News.Tables.empty();
}

bool CheckedJobs::sourcesOtherFiles(StringRef Edited) {
  auto HaveOneName = [](const Script &Old, const Script &New) {
    return Old->name() == New->name();
  };
  for (auto [Number, Each] : llvm::enumerate(States))
    if (llvm::is_contained(Each.Files, Edited) || sources(Each, Edited))
      if (const std::vector<Script> Old = Each.Report.Sourced;
          !Old.empty() || maySource(Inputs.Jobs[Number])) {
        check(Number);
        if (!llvm::equal(Old, Each.Report.Sourced, HaveOneName))
          return true;
      }
  return false;
}

void CheckedJobs::hurry(StringRef File) {
  for (size_t Number = States.size(); Number-- > 0;)
    if (States[Number].NeedsCheck && uses(Number, File))
      Urgent.push_front(Number);
}

void CheckedJobs::check(size_t Number) {
  State &Each = States[Number];
  if (!std::exchange(Each.NeedsCheck, false))
    return;
  JobReport Old = std::exchange(Each.Report, Checker->check(Inputs.Jobs[Number]));
  for (const JobReport *Report : {&Old, &Each.Report}) {
    touch(Report->Findings);
    for (const Script &File : Report->Sourced)
      Touched.emplace(File->name());
  }
}

void CheckedJobs::index(size_t Number) {
  check(Number);
  if (State &Each = States[Number]; std::exchange(Each.NeedsIndex, false))
    Each.Index = indexJob(*Checker, Inputs.Jobs[Number], Each.Report.Shapes);
}

static std::optional<size_t> takeNext(std::deque<size_t> &Queue) {
  if (Queue.empty())
    return std::nullopt;
  size_t Number = Queue.front();
  Queue.pop_front();
  return Number;
}

void CheckedJobs::checkSourcingJobs() {
  while (std::optional<size_t> Number = takeNext(Sourcing))
    check(*Number);
}

bool CheckedJobs::checkUrgent() {
  checkSourcingJobs();
  std::optional<size_t> Number = takeNext(Urgent);
  if (Number)
    check(*Number);
  return Number.has_value();
}

bool CheckedJobs::work() {
  for (std::deque<size_t> *Queue : {&Sourcing, &Urgent, &Unchecked, &Unindexed})
    if (std::optional<size_t> Number = takeNext(*Queue)) {
      Queue == &Unindexed ? index(*Number) : check(*Number);
      return true;
    }
  return false;
}

std::vector<size_t> CheckedJobs::jobsThatCount() const {
  llvm::StringSet<> Sourced;
  std::vector<size_t> Numbers;
  for (bool OfSourcing : {true, false})
    for (auto [Number, Each] : llvm::enumerate(Inputs.Jobs)) {
      const std::vector<Script> &Own = States[Number].Report.Sourced;
      if (Own.empty() == OfSourcing ||
          (!Sourced.empty() && isOnlyAScript(Each) && Sourced.contains(Each.Scripts[0]->name())))
        continue;
      Numbers.push_back(Number);
      for (const Script &File : Own)
        Sourced.insert(File->name());
    }
  llvm::sort(Numbers);
  return Numbers;
}

std::vector<Finding> CheckedJobs::findingsIn(StringRef File) const {
  FindingList Findings(Inputs);
  for (size_t Number : jobsThatCount())
    for (const Finding &Each : States[Number].Report.Findings)
      if (fileOf(Each) == File)
        Findings.add(Each, &Inputs.Jobs[Number]);
  for (const Finding &Each : OfNoJob)
    if (fileOf(Each) == File)
      Findings.add(Each, nullptr);
  return Findings.take();
}

std::vector<CheckedJobs::Entry> CheckedJobs::jobsOf(StringRef File, bool WithIndex, size_t Most) {
  checkSourcingJobs();
  std::vector<Entry> Entries;
  for (size_t Number : jobsThatCount())
    if (Entries.size() < Most && uses(Number, File)) {
      if (WithIndex)
        index(Number);
      Entries.push_back({&Inputs.Jobs[Number], &States[Number].Report, &States[Number].Index});
    }
  return Entries;
}

std::vector<CheckedJobs::Entry> CheckedJobs::allJobs() {
  while (work()) {
  }
  std::vector<Entry> Entries;
  for (size_t Number : jobsThatCount())
    Entries.push_back({&Inputs.Jobs[Number], &States[Number].Report, &States[Number].Index});
  return Entries;
}

} // namespace hivec::assist
